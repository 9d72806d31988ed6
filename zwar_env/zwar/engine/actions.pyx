"""The names of the blocks of action ids, of the attacks and of the decisions."""

from itertools import pairwise

from ..enums import codes

__all__ = ["BLOCKS", "DECISION_NAMES", "VERB_NAMES"]

DECISION_NAMES = tuple(codes(_Decision, "ASK", <int>DECISIONS))
VERB_NAMES = tuple(codes(_Verb))[:THROW + 1]


def _blocks():
    # Cython makes a global of each member of an unnamed `cpdef enum`.
    starts = {start: name[2:].lower().replace("_", "-") for name, start in globals().items() if name.startswith("A_")}
    starts |= {A_TARGET + verb * SLOTS: VERB_NAMES[verb] for verb in range(<int>SLOT_VERBS)}
    return {starts[start]: range(start, end) for start, end in pairwise([*sorted(starts), ACTIONS])}


BLOCKS = _blocks()
