"""The names of the planes and features."""

from zwar_env.core.grid cimport DIRECTIONS, SIDES
from ..engine.actions cimport DECISIONS, OPTIONS, SLOTS
from ..engine.mission cimport CARD_KINDS, MAX_BREEDS, MAX_DIRECTOR_CARDS, MAX_GOALS, MAX_HEROES, STAGES

from zwar_env.core.ruleset import Layout
from ..engine.actions import BLOCKS, DECISION_NAMES
from ..enums import EFFECT_NAMES, PERK_NAMES


def _names(members):
    return [member.name.partition("_")[2].lower() for member in members if not member.name.endswith("_WIDTH")]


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
        actions=BLOCKS,
    )
