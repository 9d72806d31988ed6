# The odds of an attack, before any perk changes a die.

from ..engine.state cimport Shot
from ..enums cimport FACES
from ..rules.attacking.shots cimport bonus_of


cdef inline int faces_from(const Shot* shot, int die, int total) noexcept nogil:
    """How many faces of a die make at least this total."""
    return min(max(0, FACES + 1 + bonus_of(shot, die) - total), <int>FACES)


cdef inline int kill_percent(const Shot* shot) noexcept nogil:
    """The chance that any die kills."""
    cdef int die, misses = shot.dice != 0
    for die in range(3):
        misses *= FACES - (faces_from(shot, die, shot.odds[die].kill) if die < shot.dice else 0)
    return (100 * (512 - misses) + 256) >> 9
