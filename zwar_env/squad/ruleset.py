"""The names of the terrain, planes and action ids, in the engine's order."""

from ..kit.layout import make_ruleset
from ..kit.site import Kind, Legend
from .level import LIMITS, STRUCT
from .names import DEMANDS, PACES
from .observation.columns import TABLES
from .observation.features import BLOCKS

LEGEND = Legend(
    terrain={
        ".": Kind("floor", "#5b6068"),
        "r": Kind("rough", "#6f6248"),
        "o": Kind("obstacle", "#8a5a33"),
        "x": Kind("exit", "#3f8f5a"),
    },
    edges={"D": Kind("door", "#c8893a"), "d": Kind("open door", "#7d6a4c")},
)

_CHARACTERS, _WEAPONS, _ZOMBIES = LIMITS["characters"], LIMITS["weapons"], LIMITS["zombies"]

RULESET = make_ruleset(
    "squad",
    rules_version=2,
    legend=LEGEND,
    planes={"character": 2, "zombie": 4, "site": 2, "throw": 12},
    struct=STRUCT,
    tables=TABLES,
    blocks=BLOCKS,
    actions={
        **{"activate": _CHARACTERS, "declare": len(PACES), "move": 8, "face": 4, "open": 4, "close": 4},
        **{"ready": _WEAPONS, "give": _CHARACTERS, "gear": _WEAPONS, "search": 5, "break": 1},
        **{"fire": _ZOMBIES, "spread": _ZOMBIES, "melee": _ZOMBIES, "throw": 4, "call": _CHARACTERS},
        **{"order": 2, "choose": _CHARACTERS, "push": 8, "square": 169},
    },
    pointers={
        **dict.fromkeys(("move", "face", "open", "close", "throw", "push"), "directions"),
        **dict.fromkeys(("activate", "give", "call", "choose"), "characters"),
        **dict.fromkeys(("ready", "gear"), "weapons"),
        **dict.fromkeys(("fire", "spread", "melee"), "zombies"),
        "break": "game",
        "square": "throws",
    },
    decisions=list(DEMANDS),
    bots=["scripted"],
    counts=[
        *("kills", "stuns", "wounds", "friendly_fire", "deaths", "escapes", "locks", "ammo_lost"),
        *("grenades", "searches", "spawns"),
    ],
    causes=["escape", "held-out", "overrun", "turn-limit"],
    die_sides=12,
)
