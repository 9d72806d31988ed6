"""The skirmish's views, actions, decisions and counts, as the interfaces see them."""

from ..kit.layout import make_ruleset
from .level import BLANK_ENTITIES, LIMITS
from .observation.blocks import BLOCKS
from .observation.columns import TABLES
from .text.words import BY_COMPASS, BY_SIDE, BY_TARGET, DEMANDS, LEGEND, PLAIN

_BY_FIGURE = (*BY_TARGET, "activate")
RULESET = make_ruleset(
    "skirmish",
    rules_version=2,
    legend=LEGEND,
    planes={"figure": 4, "prone": 1, "noise": 2, "item": 3},
    struct=BLANK_ENTITIES,
    tables=TABLES,
    blocks=BLOCKS,
    actions={
        **dict.fromkeys(BY_COMPASS, 8),
        **dict.fromkeys(BY_SIDE, 4),
        **dict.fromkeys(_BY_FIGURE, LIMITS["figures"]),
        "aid": LIMITS["survivors"],
        "place": LIMITS["places"],
        "template": LIMITS["template"],
        **dict.fromkeys(PLAIN, 1),
    },
    pointers={
        **dict.fromkeys((*BY_COMPASS, *BY_SIDE), "directions"),
        **dict.fromkeys(_BY_FIGURE, "figures"),
        "aid": "survivors",
        "place": "places",
        "template": "places",
    },
    decisions=list(DEMANDS),
    bots=["scripted"],
    counts=[
        *("shots", "blows", "kills", "wounds", "infections", "casualties"),
        *("failed_tests", "mishaps", "supplies", "escapes"),
    ],
    causes=["escape", "held-out", "overrun", "turn-limit", "wiped-out", "points"],
    die_sides=20,
)
