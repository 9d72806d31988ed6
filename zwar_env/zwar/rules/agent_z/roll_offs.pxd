# Agent Z: each Agent rolls a die, and equal dice are rolled again.

from ...engine.flow cimport roll
from ...engine.state cimport Frame, World
from ...enums cimport NOBODY


cdef inline int roll_off(World* w, Frame* f, int stream) noexcept nogil:
    """Call until it returns the winner, in place of NOBODY. It keeps its progress in `count` and `value`."""
    cdef int die = w.state.answer
    if f.count == 2 and die != f.value:
        f.count = 0
        return die > f.value
    if f.count == 1:
        f.value = die
    f.count = 2 if f.count == 1 else 1
    roll(w, stream, 0)
    return NOBODY
