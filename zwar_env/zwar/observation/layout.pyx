"""The names of the planes, features and blocks of action ids."""

from zwar_env.core.grid cimport DIRECTIONS, SIDES
from ..engine.actions cimport (
    ACTIONS, AIM, A_ALERT, A_AUTO, A_CARD, A_CLOSE, A_CRAWL, A_DETONATE, A_DIRECTOR_CARD, A_DIVE, A_END, A_FACE,
    A_FIRST, A_GIVE, A_HERO, A_KICK, A_KNOCK, A_LEAVE, A_LOOT, A_MOVE, A_OFFHAND, A_OPEN, A_OPTION, A_PAIR, A_PASS,
    A_PERK, A_SEARCH, A_SECOND, A_SHIELD, A_SPRINT, A_SQUARE, A_STAND, A_STOP, A_SUPPORT, A_SWEEP, A_TAKE, A_TARGET,
    A_TASK, A_UNEQUIP, A_WAIT, A_WITHDRAW, DECISIONS, EXECUTE, FIRE, OPTIONS, PICK, SLOTS, STRIKE, VOLLEY,
)
from ..engine.mission cimport CARD_KINDS, LASTING_EFFECTS, MAX_BREEDS, MAX_DIRECTOR_CARDS, MAX_GOALS, MAX_HEROES, STAGES

from zwar_env.core.ruleset import Layout
from ..scenario import PERK_NAMES

# In the order of their enums.
DECISION_NAMES = (
    "activate", "action", "sprint", "combined", "attack", "alert", "reaction", "reroll", "convert", "redraw",
    "card", "copy", "grappler", "area", "place", "perk", "role", "initiative", "loot", "director-card",
    "victim", "control", "order", "chase", "step", "controlled", "drop-off",
)
EFFECT_NAMES = ("darkness", "sturdy", "frenzy", "haste", "grip", "fangs", "fever")
assert len(DECISION_NAMES) == DECISIONS and len(EFFECT_NAMES) == LASTING_EFFECTS


def _names(members):
    return [member.name.partition("_")[2].lower() for member in members]


def _action_blocks():
    singles = {
        "wait": A_WAIT, "end": A_END, "pass": A_PASS, "auto": A_AUTO, "sprint": A_SPRINT, "stop": A_STOP,
        "stand": A_STAND, "search": A_SEARCH, "task": A_TASK, "leave": A_LEAVE, "offhand": A_OFFHAND,
        "pair": A_PAIR, "unequip": A_UNEQUIP, "detonate": A_DETONATE, "kick": A_KICK, "first": A_FIRST,
        "second": A_SECOND, "loot": A_LOOT,
    }
    verbs = {"fire": FIRE, "aim": AIM, "volley": VOLLEY, "melee": STRIKE, "execute": EXECUTE, "pick": PICK}
    starts = singles | {
        "move": A_MOVE, "crawl": A_CRAWL, "withdraw": A_WITHDRAW, "sweep": A_SWEEP, "dive": A_DIVE,
        "open": A_OPEN, "close": A_CLOSE, "knock": A_KNOCK, "alert": A_ALERT, "shield": A_SHIELD,
        "face": A_FACE, "hero": A_HERO, "give": A_GIVE, "take": A_TAKE, "support": A_SUPPORT, "card": A_CARD,
        "perk": A_PERK, "director-card": A_DIRECTOR_CARD, "option": A_OPTION,
    } | {name: A_TARGET + verb * SLOTS for name, verb in verbs.items()} | {"square": A_SQUARE}
    ends = [*list(starts.values())[1:], ACTIONS]
    return {name: range(start, end) for (name, start), end in zip(starts.items(), ends)}


def describe_layout():
    """The layout of the observations and the action ids."""
    runs = (
        ("game", AT_GAME, 1, _names(_Game)),
        ("decision", AT_DECISION, 1, DECISION_NAMES),
        ("miniatures", AT_MINIATURES, 1, range(MAX_BREEDS)),
        ("effects", AT_EFFECTS, 1, EFFECT_NAMES),
        ("options", AT_OPTIONS, 1, range(OPTIONS)),
        ("hand", AT_HAND, 1, range(MAX_DIRECTOR_CARDS)),
        ("played", AT_PLAYED, 1, range(MAX_DIRECTOR_CARDS)),
        ("perks", AT_PERKS, 1, PERK_NAMES),
        ("directions", AT_DIRECTIONS, DIRECTIONS, _names(_Direction)),
        ("goals", AT_GOALS, MAX_GOALS, _names(_Goal)),
        ("heroes", AT_HEROES, MAX_HEROES, _names(_Hero) + [f"card_{kind}" for kind in range(CARD_KINDS)]),
        ("slots", AT_SLOTS, SLOTS, _names(_Slot)),
    )
    features = []
    for block, start, rows, names in runs:
        assert start == len(features)
        features += [
            f"{block}.{name}" if rows == 1 else f"{block}.{line}.{name}" for line in range(rows) for name in names
        ]
    highs = (1, 1, 1, 1, 2, 1, 3, 4, 4, CARD_KINDS + 1, 4, MAX_BREEDS, SIDES, 1)
    return Layout(
        planes=tuple(_names(_Plane)),
        plane_highs=highs,
        features=tuple(features),
        board_planes=tuple(_names(_Plane) + _names(_BoardPlane)),
        board_plane_highs=(*highs, 1, SLOTS, DECISIONS, BOARD_TURNS_HIGH, BOARD_AP_HIGH, STAGES + 1),
        blocks={block: (start, rows, len(names)) for block, start, rows, names in runs},
        actions=_action_blocks(),
    )
