"""The names of the planes, features and blocks of action ids."""

from zwar_env.core.grid cimport DIRECTIONS, SIDES
from ..engine.actions cimport ACTIONS, A_TARGET, DECISIONS, OPTIONS, SLOTS, SLOT_VERBS
from ..enums cimport STAGES

from zwar_env.core.ruleset import Layout
from .. import enums
from ..engine import actions


def _names(members):
    return [member.name.partition("_")[2].lower() for member in members if not member.name.endswith("_WIDTH")]


def _action_blocks():
    names = {start: name[2:].lower().replace("_", "-") for name, start in vars(actions).items() if name[:2] == "A_"}
    names |= {A_TARGET + verb * SLOTS: actions.VERB_NAMES[verb] for verb in range(<int>SLOT_VERBS)}
    starts = sorted(names)
    return {names[start]: range(start, end) for start, end in zip(starts, [*starts[1:], ACTIONS])}


def describe_layout():
    """The layout of the observations and the action ids."""
    runs = (
        ("game", AT_GAME, 1, _names(_Game)),
        ("decision", AT_DECISION, 1, actions.DECISION_NAMES),
        ("miniatures", AT_MINIATURES, 1, range(MAX_BREEDS)),
        ("effects", AT_EFFECTS, 1, enums.EFFECT_NAMES),
        ("options", AT_OPTIONS, 1, range(OPTIONS)),
        ("hand", AT_HAND, 1, range(MAX_DIRECTOR_CARDS)),
        ("played", AT_PLAYED, 1, range(MAX_DIRECTOR_CARDS)),
        ("perks", AT_PERKS, 1, enums.PERK_NAMES),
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
