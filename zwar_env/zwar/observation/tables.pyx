"""The shape of the entity view's tables, and the labels of their ids and flags."""

from ..enums import codes

__all__ = ["LABELS", "STRUCT"]

cdef Entities blank
STRUCT = blank
LABELS = {
    enum.__name__[1:].lower(): tuple(codes(enum, enum.__name__[1:].upper()))
    for enum in (_Pose, _Bond, _Mark, _Copy, _Progress, _Way, _Doorway, _Watch, _Test, _Deck, _Ground)
}
