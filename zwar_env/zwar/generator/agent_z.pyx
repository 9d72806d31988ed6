"""Agent Z missions. At normal difficulty the spawn tables have the odds of the printed ones."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, count
from ..engine.mission cimport Arrival, Group, SpawnTable
from ..enums cimport BY_OBJECTIVES, DIGGER, EXIT_GOAL, FACES, TASK_GOAL, ZOMBIE
from .blueprint cimport OBJECTIVE, SECURITY, WAY_OUT, Blueprint, Incident, Item, square_of
from .dice cimport below
from .floor cimport Lot, image_of
from .grounds cimport (
    add_aim, add_incident, add_room_aim, find_street_ends, place_infected, place_items, place_spawn_points, take,
    take_room, take_square,
)
from .shapes cimport Rect, Spot, centre, distance, only, spot_in, spots
from .spawns cimport fill_spawn_table, roamer, sinkhole
from .streets cimport Rects

cdef enum:
    A, B, C, D, E, F  # spawn points

cdef enum:
    MAGNUM = 2  # of mapping.ITEMS
    OBJECTIVES = 3  # on each half of the map


cdef bint plan_duel(Grounds* grounds) noexcept nogil:
    """A deathmatch or a race for objectives. All of it is mirrored, so that neither start is the better."""
    cdef Blueprint* blueprint = grounds.blueprint
    cdef SpawnTable* table = &blueprint.spawn_table[0]
    cdef Rects ends
    cdef Spot starts[2]
    cdef int face, tenths = grounds.terms.difficulty // 10
    if not find_street_ends(grounds, 1, &ends):
        return False
    cdef Rect end = ends.at[below(grounds.dice, ends.count)]
    starts[0] = spot_in(end, spots(end) // 2)
    starts[1] = image_of(grounds.floor, starts[0])
    take(grounds, only(starts[0]))
    if blueprint.victory == BY_OBJECTIVES and not _add_objectives(grounds):
        return False
    if not place_spawn_points(grounds, 3, starts, 2):
        return False
    blueprint.spawn_tables = 1
    fill_spawn_table(table, blueprint.spawn_points, 2 + tenths, sinkhole() if blueprint.aims else roamer())
    for face in range(FACES if tenths == 5 else 0):
        table.what[face].count = face // 3
    return _set_out(grounds, starts) and place_items(grounds, 2 + blueprint.width * blueprint.height // 1000)


cdef bint _add_objectives(Grounds* grounds) noexcept nogil:
    cdef Spot places[OBJECTIVES]
    cdef const Lot* room
    cdef uint64_t northern = 0
    cdef int index
    for index in range(count(grounds.free_rooms)):
        northern |= <uint64_t>(grounds.room[index].area.y < grounds.blueprint.height // 2) << index
    for index in range(OBJECTIVES):
        room = take_room(grounds, northern)
        if room == NULL:
            return False
        places[index] = centre(room.area)
        add_room_aim(grounds, TASK_GOAL, OBJECTIVE, index, places[index])
    for index in range(OBJECTIVES):
        add_room_aim(grounds, TASK_GOAL, OBJECTIVE, OBJECTIVES + index, image_of(grounds.floor, places[index]))
    return True


cdef bint plan_chase(Grounds* grounds) noexcept nogil:
    """Hunter and prey: a task in the security room opens the blast door, and the exit is behind it."""
    cdef Blueprint* blueprint = grounds.blueprint
    cdef Rects ends
    cdef Spot starts[2]
    cdef Spot magnum
    cdef const Lot* security = NULL
    cdef const Lot* bunker = NULL
    cdef int few = 1 + grounds.terms.difficulty // 70
    cdef int more = few + (grounds.terms.difficulty >= 30)
    if not find_street_ends(grounds, 1, &ends):
        return False
    starts[0] = starts[1] = spot_in(ends.at[below(grounds.dice, ends.count)], 0)
    take(grounds, only(starts[0]))
    _find_escape_route(grounds, starts[0], &security, &bunker)
    if security == NULL:
        return False
    cdef Rect way_out = only(_furthest_in(bunker.area, bunker.first_door.at))
    take(grounds, way_out)
    if not (take_square(grounds, &security.area, 1, NULL, 0, 0, &magnum) and place_spawn_points(grounds, 6, starts, 1)):
        return False
    blueprint.items, blueprint.item[0] = 1, Item(square_of(blueprint, magnum), MAGNUM)
    add_room_aim(grounds, TASK_GOAL, SECURITY, 0, centre(security.area))
    add_aim(grounds, EXIT_GOAL, WAY_OUT, 0).place = way_out
    cdef Incident* incident = add_incident(grounds, 0, bit(0))
    incident.event.opens = incident.event.spawn_table = blueprint.has_sealed = 1
    incident.door = blueprint.sealed = bunker.first_door
    blueprint.spawn_tables = 2
    _bring(&blueprint.spawn_table[0], 0, Group(ZOMBIE, few), A, B, C)
    _bring(&blueprint.spawn_table[0], 3, Group(ZOMBIE, more), A, B, C)
    _bring(&blueprint.spawn_table[1], 0, Group(ZOMBIE, more), D, E, F)
    _bring(&blueprint.spawn_table[1], 3, Group(DIGGER, 1), A, C, F)
    return _set_out(grounds, starts)


cdef void _bring(SpawnTable* table, int face, Group group, int first, int second, int third) noexcept nogil:
    """Three faces bring a group, each to its point. The last two of the die are roamers."""
    cdef Arrival* faces = &table.where[face]
    table.rolls = 1
    faces[0].point, faces[1].point, faces[2].point = first, second, third
    faces[0].group = faces[1].group = faces[2].group = group
    table.where[FACES - 2] = table.where[FACES - 1] = roamer()


cdef Spot _furthest_in(Rect area, Spot start) noexcept nogil:
    cdef int index, best = 0
    for index in range(spots(area)):
        if distance(start, spot_in(area, index)) > distance(start, spot_in(area, best)):
            best = index
    return spot_in(area, best)


cdef void _find_escape_route(
    const Grounds* grounds, Spot start, const Lot** security, const Lot** bunker
) noexcept nogil:
    """The security room and the exit's room, if any. An unarmed prey must not have to turn back on the hunter."""
    cdef int one, other, onward, cost, least = 0, rooms = count(grounds.free_rooms)
    cdef Spot first, second
    for one in range(rooms):
        first = grounds.room[one].first_door.at
        for other in range(rooms if distance(start, first) >= 7 else 0):
            second = grounds.room[other].first_door.at
            onward = distance(start, second) - distance(start, first)
            cost = 4 * distance(first, second) - 2 * onward + distance(start, first)
            if grounds.room[other].doors == 1 and onward > 0 and (security[0] == NULL or cost < least):
                security[0], bunker[0], least = grounds.room[one], grounds.room[other], cost


cdef bint _set_out(Grounds* grounds, const Spot* starts) noexcept nogil:
    """What all Agent Z levels have: the two roles' starts, the turn limit and the first infected."""
    cdef Blueprint* blueprint = grounds.blueprint
    blueprint.starts = 2
    blueprint.start[0], blueprint.start[1] = square_of(blueprint, starts[0]), square_of(blueprint, starts[1])
    blueprint.turn_limit = max(40, blueprint.width + blueprint.height - 8)
    return place_infected(grounds, 1 + grounds.terms.difficulty // 50, starts, 2, ZOMBIE)
