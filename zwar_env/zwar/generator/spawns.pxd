# Spawn tables of a given strength.

from ..engine.mission cimport Arrival, Group, SpawnTable
from ..enums cimport DIGGER, FACES, ROAMER, SINKHOLE, ZOMBIE

cdef enum:
    ONE_ROLL = 32  # the most zombies, summed over a die's faces, for which one roll a turn is enough
    POINT_FACES = 6  # those that are shared among the spawn points


cdef inline Arrival roamer() noexcept nogil:
    return Arrival(ROAMER, Group(ZOMBIE, 1))


cdef inline Arrival sinkhole() noexcept nogil:
    return Arrival(SINKHOLE, Group(DIGGER, 1))


cdef inline void fill_spawn_table(SpawnTable* table, int points, int strength, Arrival last) noexcept nogil:
    """The seventh face is a roamer and the eighth is `last`.

    The second die's faces hold `strength` zombies in all, with one fewer on a 1 and one more on an 8.
    """
    cdef int face
    table.rolls = 1 if strength <= ONE_ROLL else 2
    for face in range(POINT_FACES):
        table.where[face] = Arrival(face * points // POINT_FACES, Group(ZOMBIE, 0))
    table.where[FACES - 2], table.where[FACES - 1] = roamer(), last
    for face in range(FACES):
        table.what[face] = Group(ZOMBIE, (strength // table.rolls + face) // FACES)
    if table.what[0].count:
        table.what[0].count -= 1
        table.what[FACES - 1].count += 1
