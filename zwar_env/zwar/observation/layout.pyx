"""The names of all that the views hold, and of the blocks of action ids."""

from zwar_env.core.grid cimport SIDES
from ..engine.actions cimport ACTIONS, A_TARGET, DECISIONS, SLOTS, SLOT_VERBS
from ..enums cimport CARD_KINDS, MAX_BREEDS, STAGES

from zwar_env.core.entities import entities_of
from zwar_env.core.ruleset import Layout
from zwar_env.core.scales import name_features
from ..engine import actions
from . import columns, scales, tables


def _names(members):
    return [member.name.partition("_")[2].lower() for member in members]


def _action_blocks():
    names = {start: name[2:].lower().replace("_", "-") for name, start in vars(actions).items() if name[:2] == "A_"}
    names |= {A_TARGET + verb * SLOTS: actions.VERB_NAMES[verb] for verb in range(<int>SLOT_VERBS)}
    starts = sorted(names)
    return {names[start]: range(start, end) for start, end in zip(starts, [*starts[1:], ACTIONS])}


def _describe():
    ids = _action_blocks()
    entities = entities_of(tables.STRUCT, columns.TABLES, ids, columns.POINTERS)
    features, blocks = name_features(entities, scales.BLOCKS)
    assert len(features) == FEATURES
    highs = (1, 1, 1, 1, 2, 1, 3, 4, 4, CARD_KINDS + 1, 4, MAX_BREEDS, SIDES, 1)
    return Layout(
        entities=entities,
        planes=tuple(_names(_Plane)),
        plane_highs=highs,
        features=features,
        board_planes=tuple(_names(_Plane) + _names(_BoardPlane)),
        board_plane_highs=(*highs, 1, SLOTS, DECISIONS, BOARD_TURNS_HIGH, BOARD_AP_HIGH, STAGES + 1),
        blocks=blocks,
        actions=ids,
    )


LAYOUT = _describe()
