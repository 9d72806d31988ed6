"""The names of the terrain, planes, features and action ids, in the engine's order."""

from ..kit.layout import make_ruleset
from ..kit.site import Kind, Legend
from .level import LIMITS

LEGEND = Legend(
    terrain={
        ".": Kind("floor", "#5b6068"),
        "r": Kind("rough", "#6f6248"),
        "o": Kind("obstacle", "#8a5a33"),
        "x": Kind("exit", "#3f8f5a"),
    },
    edges={"D": Kind("door", "#c8893a"), "d": Kind("open door", "#7d6a4c")},
)
PACES = ("stationary", "walking", "running", "searching")
PHASES = ("initiative", "player-start", "player-action", "zombie-action", "zombie-final", "spawning")
DEMANDS = {
    "activate": "must choose who is activated next",
    "declare": "must declare an activation",
    "action": "must choose an action",
    "gear": "must choose the gear to pass",
    "search": "must choose a square to search",
    "spread": "must choose the next target of spread fire",
    "throw": "must choose the grenade's target square",
    "cover": "must use the covering token, or pass",
    "order": "must choose whether the characters go first or second",
    "chase": "must choose whom the zombie moves towards",
    "victim": "must choose whom the zombie attacks",
    "push": "must choose where to be pushed",
}

_CHARACTERS, _WEAPONS, _ZOMBIES = LIMITS["characters"], LIMITS["weapons"], LIMITS["zombies"]
_GAME = [
    *("asked", "round", "rounds_left", "second_turn", "escape", "needed", "spare", "initiative", "spawns"),
    *("spawns_next", "to_spawn", "pogs_left", "walking", "running", "points", "attacked", "struggled"),
    *("modifier", "spread_dice", "route", "locked", "health", "ammo", "target", "threat", "lasting_stuns"),
    *(f"decision_{name}" for name in DEMANDS),
    *(f"phase_{name.replace('-', '_')}" for name in PHASES),
    *("finds_ammo", *(f"finds_{weapon}" for weapon in range(1, _WEAPONS)), "finds_nothing"),
]
_WAY = ["free", "gain", "cost", "zone", "faced", "turn_gain", "door", "threat"]
_CHARACTER = [
    *("standing", "self", "dx", "dy", "facing_x", "facing_y", "health", "ammo", "locked", "covering"),
    *("unactivated", "active", "lead", *(f"carried_{weapon}" for weapon in range(1, _WEAPONS))),
]
_WEAPON = ["carried", "readied", "kind", "hit", "h2h", "point_blank", "range_modifier", "rate_of_fire"]
_ZOMBIE = [
    *("near", "dx", "dy", "kind", "moves", "hits_left", "stunned", "turn", "locking", "in_front", "odds"),
    *("endangers", "spread_cost"),
]

RULESET = make_ruleset(
    "squad",
    rules_version=2,
    legend=LEGEND,
    planes={"character": 2, "zombie": 4, "site": 2, "throw": 12},
    blocks={
        "game": (1, _GAME),
        "directions": (8, _WAY),
        "characters": (_CHARACTERS, _CHARACTER),
        "weapons": (_WEAPONS, _WEAPON),
        "zombies": (_ZOMBIES, _ZOMBIE),
        "spawn_points": (LIMITS["points"], ["near", "dx", "dy", "queued"]),
    },
    actions={
        **{"activate": _CHARACTERS, "declare": len(PACES), "move": 8, "face": 4, "open": 4, "close": 4},
        **{"ready": _WEAPONS, "give": _CHARACTERS, "gear": _WEAPONS, "search": 5, "break": 1},
        **{"fire": _ZOMBIES, "spread": _ZOMBIES, "melee": _ZOMBIES, "throw": 4, "call": _CHARACTERS},
        **{"order": 2, "choose": _CHARACTERS, "push": 8, "square": 169},
    },
    scores={
        **dict.fromkeys(("move", "face", "open", "close", "throw", "push"), "directions"),
        **dict.fromkeys(("activate", "give", "call", "choose"), "characters"),
        **dict.fromkeys(("ready", "gear"), "weapons"),
        **dict.fromkeys(("fire", "spread", "melee"), "zombies"),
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
