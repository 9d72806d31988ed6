"""The names of the map's kinds, and of the engine's planes, action ids, decisions and counts."""

from ..core.ruleset import Seat
from ..kit.layout import make_ruleset
from ..kit.site import Kind, Legend
from .level import LIMITS, STRUCT
from .observation.blocks import BLOCKS
from .observation.tables import DECISIONS, TABLES

LEGEND = Legend(
    {
        ".": Kind("yard", "#55604f"),
        "b": Kind("bush", "#2f5d34"),
        "r": Kind("floor", "#8a7a62"),
        "f": Kind("furniture", "#5e4630"),
        "s": Kind("shed", "#77736b"),
        "c": Kind("car", "#3c5f94"),
    },
    {"D": Kind("door", "#b9853f"), "W": Kind("window", "#8fc6de")},
)
VIEW = 13  # the side of the local view
DIRECTOR = Seat(LIMITS["humans"], "director", "director_0", "director")
SIDE_VERBS = ("move", "barricade", "unbarricade", "breach")
HUMAN_VERBS = ("activate", "lift", "give", "heal", "help", "bite")
ZOMBIE_VERBS = ("attack", "rouse")
PLAIN_VERBS = ("aim", "search", "throw", "discard", "board", "start", "sacrifice", "reroll")

RULESET = make_ruleset(
    "plague",
    rules_version=2,
    legend=LEGEND,
    further_edges=["barricade", "double barricade", "destroyed wall"],
    planes={"human": 5, "zombie": 2, "mark": 3, "place": 16, "work": 12},
    struct=STRUCT,
    tables=TABLES,
    blocks=BLOCKS,
    actions={
        **dict.fromkeys(SIDE_VERBS, 4),
        "leave": LIMITS["car_doors"],
        **dict.fromkeys(HUMAN_VERBS, LIMITS["humans"]),
        **dict.fromkeys(ZOMBIE_VERBS, LIMITS["zombies"]),
        "item": LIMITS["items"],
        "card": LIMITS["cards"],
        "part": LIMITS["parts"],
        **dict.fromkeys(PLAIN_VERBS, 1),
        "square": VIEW * VIEW,
    },
    pointers={
        **dict.fromkeys(SIDE_VERBS, "directions"),
        **dict.fromkeys(HUMAN_VERBS, "humans"),
        **dict.fromkeys(ZOMBIE_VERBS, "zombies"),
        "item": "items",
        "card": "cards",
        "part": "parts",
        "leave": "car_doors",
        "square": "squares",
    },
    decisions=DECISIONS,
    bots=["scripted", "scripted-barricade"],
    counts=["kills", "wounds", "deaths", "searches", "barricades", "survivors"],
    causes=["car", "barricades", "all-dead", "turn-limit"],
    die_sides=6,
)
