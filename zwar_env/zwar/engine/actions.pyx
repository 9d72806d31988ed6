"""The names of the decisions and the attacks. Cython adds each A_ constant, from which the layout names the blocks."""

from ..enums import codes

__all__ = ["DECISION_NAMES", "VERB_NAMES"]

DECISION_NAMES = tuple(codes(_Decision, "ASK", <int>DECISIONS))
VERB_NAMES = tuple(codes(_Verb))[:THROW + 1]
