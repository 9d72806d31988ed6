"""Finding routes: on the map as drawn for the level's table, and on the board as it stands for the bots' zombies."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport contains, erase, insert
from zwar_env.core.grid cimport OFFSET, SIDES, opposite
from zwar_env.kit.engine cimport SQUARES, Stage, stage_of
from ..engine.ground cimport is_closed
from ..engine.mission cimport CAR, MAX_HUMANS, ROWS, UNREACHABLE, Ground, ground_of, mission_of, place_of, routes_to
from ..engine.state cimport LIVING, State, state_of
from ..observation.goals cimport prey_of
from ..rules.steps cimport ZOMBIE_CLIMB, is_climb


cdef void fill_routes(const Table* t, const int16_t* goals, int count, int climb, uint8_t* ap) noexcept nogil:
    """By place, the AP to the nearest goal. A route may begin or end in the car, but not cross it."""
    cdef const Stage* stage = stage_of(t)
    cdef const Ground* ground = ground_of(t)
    cdef int16_t queue[SQUARES]  # a ring, in which a square waits at most once
    cdef uint64_t waiting[ROWS]
    cdef int index, square, side, other, total
    cdef unsigned int taken = 0, added = count
    cdef bint ends_in_car = False
    memset(ap, UNREACHABLE, ground.places)
    memset(waiting, 0, sizeof(waiting))
    for index in range(count):
        ap[ground.place[goals[index]]], queue[index] = 0, goals[index]
        ends_in_car |= stage.terrain[goals[index]] == CAR
    while taken < added:
        square = queue[taken % SQUARES]
        taken += 1
        erase(waiting, square)
        for side in range(SIDES if stage.terrain[square] != CAR or ends_in_car else 0):
            if is_closed(t, square, side):
                continue
            other = square + OFFSET[side]
            total = ap[ground.place[square]] + (climb if is_climb(stage, other, opposite(side)) else 1)
            if total < ap[ground.place[other]]:
                ap[ground.place[other]] = total
                if not contains(waiting, other):
                    insert(waiting, other)
                    queue[added % SQUARES] = other
                    added += 1


cdef const uint8_t* routes_to_prey(const Table* t, int square, uint8_t* spare) noexcept nogil:
    """The routes that a zombie there follows: round barricades and through destroyed walls, written into `spare`.

    One that is shut off from every human takes the map as drawn, and so joins the mass at a barricade.
    """
    cdef const State* s = state_of(t)
    cdef int16_t prey[MAX_HUMANS]
    cdef int number, living = 0
    if s.barred or s.breached:
        for number in range(mission_of(t).humans):
            prey[living] = s.human[number].at
            living += s.human[number].fate == LIVING
        fill_routes(t, prey, living, ZOMBIE_CLIMB, spare)
        if spare[place_of(t, square)] != UNREACHABLE:
            return spare
    return routes_to(t, True, prey_of(t, square))
