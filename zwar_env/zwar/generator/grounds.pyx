"""A finished map, and the choice of places on it."""

from libc.string cimport memset

from zwar_env.core.bits cimport bit, count as count_bits, has, nth
from zwar_env.core.geometry.board cimport MAX_DOORS
from zwar_env.core.grid cimport SIDES
from ..engine.mission cimport Placement
from ..enums cimport NO_SPAWN
from .blueprint cimport ITEMS, Item, square_of
from .dice cimport below, between, draw_order
from .floor cimport STREET, build_floor, image_of, zone_at
from .shapes cimport beyond, centre, distance, length_from, only, part, spot_in, spots
from .streets cimport MOST_STREETS, append

cdef enum:
    UPSTAIRS_DOORS = MAX_DOORS // 5
    LONGEST_STOREY = 19
    TRIES = 30  # to find a free square
    FAR_APART = 1 << 20

cdef int[ITEMS] ITEM_WEIGHTS = [3, 2, 2, 2, 2, 1, 1, 1]  # in the order of mapping.ITEMS


cdef bint lay_grounds(Grounds* grounds, int floors, bint mirrored) noexcept nogil:
    """Begin a level afresh, with its map."""
    cdef int width = grounds.terms.width, height = grounds.terms.height, number, index, rooms = 0
    cdef int doors = MAX_DOORS - UPSTAIRS_DOORS * (floors - 1)
    cdef Rect area = Rect(0, 0, width, height, 0)
    cdef Floor* floor
    memset(grounds.blueprint, 0, sizeof(Blueprint))
    memset(grounds.taken, 0, floors * sizeof(grounds.taken[0]))
    grounds.blueprint.width, grounds.blueprint.height, grounds.blueprint.floors = width, height, floors
    grounds.mirrored = mirrored
    for number in range(floors):
        floor = &grounds.floor[number]
        if number:
            _narrow(grounds, &area.x, &area.width)
            _narrow(grounds, &area.y, &area.height)
            area.floor, doors = number, UPSTAIRS_DOORS
        build_floor(floor, grounds.dice, width, height, area, doors, mirrored)
        if number and not _add_stairs(grounds, floor - 1, floor):
            return False
        for index in range(floor.lots):
            grounds.room[rooms] = &floor.lot[index]
            rooms += floor.lot[index].roofed
    grounds.free_rooms = bit(rooms) - 1
    return True


cdef void _narrow(Grounds* grounds, int* start, int* length) noexcept nogil:
    """From one span of a storey to that of the storey above."""
    cdef int wanted = between(grounds.dice, 12, LONGEST_STOREY - 1)
    cdef int cut = max(0, length[0] - wanted) // 2 * 2
    start[0] += cut // 2 if grounds.mirrored else between(grounds.dice, 0, cut)
    length[0] -= cut


cdef inline bint _is_taken(const Grounds* grounds, Spot spot) noexcept nogil:
    return has(grounds.taken[spot.floor][spot.y], spot.x)


cdef inline void _mark(uint64_t* rows, Spot spot) noexcept nogil:
    rows[spot.y] |= bit(spot.x)


cdef void _mark_doorways(const Floor* floor, uint64_t* rows) noexcept nogil:
    cdef int index
    for index in range(floor.doors):
        _mark(rows, floor.door[index].at)
        _mark(rows, beyond(floor.door[index].at, floor.door[index].side))


cdef bint _is_by_wall(const Floor* floor, Spot spot) noexcept nogil:
    cdef int side
    for side in range(SIDES):
        if zone_at(floor, beyond(spot, side)) != STREET:
            return True
    return False


cdef bint _add_stairs(Grounds* grounds, const Floor* lower, const Floor* upper) noexcept nogil:
    """Two staircases against a wall, at the same place on both floors, and as far apart as may be."""
    cdef uint64_t doorways[MAX_HEIGHT]
    cdef Spot feet[LONGEST_STOREY * LONGEST_STOREY]
    cdef Spot foot, first, second
    cdef int hall, index, count = 0
    memset(doorways, 0, sizeof(doorways))
    _mark_doorways(lower, doorways)
    _mark_doorways(upper, doorways)
    for hall in range(upper.streets.count):
        for index in range(spots(upper.streets.at[hall])):
            foot = spot_in(upper.streets.at[hall], index)
            foot.floor -= 1
            if (zone_at(lower, foot) == STREET and not has(doorways[foot.y], foot.x)
                    and not _is_taken(grounds, foot) and _is_by_wall(upper, foot)):
                feet[count] = foot
                count += 1
    if count < 2:
        return False
    first = second = feet[below(grounds.dice, count)]
    for index in range(count):
        if distance(first, feet[index]) > distance(first, second):
            second = feet[index]
    _add_staircase(grounds, first)
    _add_staircase(grounds, image_of(lower, first) if grounds.mirrored else second)
    return True


cdef void _add_staircase(Grounds* grounds, Spot foot) noexcept nogil:
    grounds.blueprint.foot[grounds.blueprint.staircases] = square_of(grounds.blueprint, foot)
    grounds.blueprint.staircases += 1
    _mark(grounds.taken[foot.floor], foot)
    _mark(grounds.taken[foot.floor + 1], foot)


cdef bint find_street_ends(const Grounds* grounds, int depth, Rects* ends) noexcept nogil:
    """The last `depth` rows of each street that runs off the map, where all of them are free."""
    cdef const Floor* ground = &grounds.floor[0]
    cdef int number, side, index
    cdef Rect street, end
    cdef Spot outside
    ends.count = 0
    for number in range(ground.streets.count):
        street = ground.streets.at[number]
        for side in range(SIDES):
            outside, end = beyond(centre(part(street, side, 0, 1)), side), part(street, side, 0, depth)
            if (0 <= outside.x < ground.width and 0 <= outside.y < ground.height) or length_from(street, side + 1) > 3:
                continue
            for index in range(spots(end)):
                if _is_taken(grounds, spot_in(end, index)):
                    break
            else:
                append(ends, end)
    return ends.count > 0


cdef void take(Grounds* grounds, Rect area) noexcept nogil:
    cdef int index
    for index in range(spots(area)):
        _mark(grounds.taken[area.floor], spot_in(area, index))
        if grounds.mirrored:
            _mark(grounds.taken[area.floor], image_of(grounds.floor, spot_in(area, index)))


cdef const Lot* take_room(Grounds* grounds, uint64_t choices) noexcept nogil:
    choices &= grounds.free_rooms
    if not choices:
        return NULL
    cdef int room = nth(&choices, 1, below(grounds.dice, count_bits(choices)))
    grounds.free_rooms &= ~bit(room)
    return grounds.room[room]


cdef int _nearest(Spot spot, const Spot* others, int count) noexcept nogil:
    cdef int index, least = FAR_APART
    for index in range(count):
        least = min(least, distance(spot, others[index]))
    return least


cdef bint take_square(
    Grounds* grounds, const Rect* areas, int count, const Spot* avoided, int avoid, int reach, Spot* spot
) noexcept nogil:
    """A square of any of `count` areas, at least `reach` from each of the first `avoid` of `avoided`."""
    cdef Rect area
    cdef int _try
    for _try in range(TRIES if count else 0):
        area = areas[below(grounds.dice, count)]
        spot.x = area.x + below(grounds.dice, area.width)
        spot.y = area.y + below(grounds.dice, area.height)
        spot.floor = area.floor
        if grounds.mirrored and not distance(spot[0], image_of(grounds.floor, spot[0])):
            continue
        if not _is_taken(grounds, spot[0]) and _nearest(spot[0], avoided, avoid) >= reach:
            take(grounds, only(spot[0]))
            return True
    return False


cdef bint place_spawn_points(Grounds* grounds, int count, const Spot* start, int starts) noexcept nogil:
    """Corners of streets, each as far as may be from the heroes and from those before it; then their images."""
    cdef const Rects* streets = &grounds.floor[0].streets
    cdef Blueprint* blueprint = grounds.blueprint
    cdef int order[4 * MOST_STREETS]
    cdef int room[4 * MOST_STREETS]  # round each corner; 0 where no point may be
    cdef Spot corners[4 * MOST_STREETS]
    cdef int index, number, best, total = 4 * streets.count
    cdef Rect street
    cdef Spot point, image
    draw_order(grounds.dice, order, total)
    for index in range(total):
        street = streets.at[order[index] // 4]
        corners[index].x = street.x + has(order[index], 1) * (street.width - 1)
        corners[index].y = street.y + has(order[index], 0) * (street.height - 1)
        corners[index].floor = 0
        room[index] = _nearest(corners[index], start, starts)
        if room[index] < 5 or _is_taken(grounds, corners[index]):
            room[index] = 0
    for number in range(count):
        best = 0
        for index in range(total):
            best = index if room[index] > room[best] else best
        if not room[best]:
            return False
        point = corners[best]
        image = image_of(grounds.floor, point) if grounds.mirrored else point
        take(grounds, only(point))
        blueprint.spawn_point[number] = square_of(blueprint, point)
        if grounds.mirrored:
            blueprint.spawn_point[count + number] = square_of(blueprint, image)
        for index in range(total):
            room[index] = min(room[index], distance(corners[index], point), distance(corners[index], image))
    blueprint.spawn_points = count << grounds.mirrored
    return True


cdef bint place_infected(Grounds* grounds, int count, const Spot* start, int starts, int breed) noexcept nogil:
    """In the streets, out of reach of the heroes' first squares. On a mirrored map each has an image."""
    cdef Blueprint* blueprint = grounds.blueprint
    cdef Rects streets
    cdef Spot spot
    cdef int number, index, facing, _piece, _half
    streets.count = 0
    for number in range(blueprint.floors):
        for index in range(grounds.floor[number].streets.count):
            append(&streets, grounds.floor[number].streets.at[index])
    for _piece in range(count):
        if not take_square(grounds, streets.at, streets.count, start, starts, 6, &spot):
            return False
        facing = below(grounds.dice, SIDES)
        for _half in range(1 + grounds.mirrored):
            blueprint.placement[blueprint.placements] = Placement(square_of(blueprint, spot), breed, facing, False)
            blueprint.placements += 1
            spot, facing = image_of(grounds.floor, spot), facing ^ 2
    return True


cdef int _draw_item(Dice* dice) noexcept nogil:
    cdef int kind, total = 0
    for kind in range(ITEMS):
        total += ITEM_WEIGHTS[kind]
    total, kind = below(dice, total), 0
    while total >= ITEM_WEIGHTS[kind]:
        total -= ITEM_WEIGHTS[kind]
        kind += 1
    return kind


cdef bint place_items(Grounds* grounds, int count) noexcept nogil:
    cdef Blueprint* blueprint = grounds.blueprint
    cdef Rects areas
    cdef Spot spot
    cdef int number, index, kind, _piece, _half
    areas.count = 0
    for index in range(grounds.floor[0].streets.count):
        append(&areas, grounds.floor[0].streets.at[index])
    for number in range(blueprint.floors):
        for index in range(grounds.floor[number].lots):
            append(&areas, grounds.floor[number].lot[index].area)
    for _piece in range(count):
        kind = _draw_item(grounds.dice)
        if not take_square(grounds, areas.at, areas.count, NULL, 0, 0, &spot):
            return False
        for _half in range(1 + grounds.mirrored):
            blueprint.item[blueprint.items] = Item(square_of(blueprint, spot), kind)
            blueprint.items += 1
            spot = image_of(grounds.floor, spot)
    return True


cdef Aim* add_aim(Grounds* grounds, int kind, int subject, int variant) noexcept nogil:
    cdef Aim* aim = &grounds.blueprint.aim[grounds.blueprint.aims]
    grounds.blueprint.aims += 1
    aim.goal.kind, aim.goal.needs, aim.goal.breed = kind, -1, -1
    aim.subject, aim.variant = subject, variant
    return aim


cdef Aim* add_room_aim(Grounds* grounds, int kind, int subject, int variant, Spot spot) noexcept nogil:
    cdef Aim* aim = add_aim(grounds, kind, subject, variant)
    aim.place, aim.whole_room = only(spot), True
    return aim


cdef Incident* add_incident(Grounds* grounds, int turn, int after) noexcept nogil:
    """An event of a turn or, with 0 for that, of the goals `after`. It has no effect yet."""
    cdef Incident* incident = &grounds.blueprint.incident[grounds.blueprint.incidents]
    grounds.blueprint.incidents += 1
    incident.event.turn, incident.event.after = turn, after
    incident.event.spawn_table, incident.event.arrival.point = -1, NO_SPAWN
    return incident
