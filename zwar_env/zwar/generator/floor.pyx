"""One floor: streets, yards, rooms and doors, all connected, and its drawing."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from zwar_env.core.bits cimport bit, count, has, lowest
from zwar_env.core.grid cimport DX, DY, EAST, NORTH, SIDES, SOUTH, WEST, opposite
from .blueprint cimport line_length
from .dice cimport below, between, chance, draw_order
from .shapes cimport beyond, length_from, part, rest
from .streets cimport MOST_PLOTS, append, cut_lots, cut_streets

cdef enum:
    LONGEST_SIDE = 12  # of a lot: the doors of the largest floor allow a `longest` of 9
    MOST_WAYS = SIDES * LONGEST_SIDE
    OUTSIDE = 63  # the streets, in a set of lots

cdef enum:  # the chances of each use of a lot, beside one of an open yard and one of a solid
    ROOM_SHARES = 16
    FENCE_SHARES = 2


cdef struct Way:  # a place for a door
    int8_t to  # a lot, or OUTSIDE
    int8_t x, y, side


cdef struct Ways:  # out of one lot
    int count
    uint64_t neighbours, joined  # lots
    Way at[MOST_WAYS]


cdef void build_floor(
    Floor* floor, Dice* dice, int width, int height, Rect area, int most_doors, bint mirrored
) noexcept nogil:
    """Build within `area`, with at most `most_doors` doors. A `mirrored` floor is the same turned round."""
    cdef Rects blocks
    cdef int order[MOST_PLOTS]
    cdef int index
    floor.width, floor.height, floor.area = width, height, area
    floor.streets.count = floor.solids.count = floor.lots = floor.doors = floor.spare_doors = blocks.count = 0
    memset(floor.zones, SOLID, width * height)
    _fill(floor, area, STREET)
    # Lots grow with the floor, so that a large one stays within the board's doors.
    cdef int longest = between(dice, 5, 6)
    while longest * longest * most_doors < area.width * area.height:
        longest += 1
    if mirrored:
        most_doors //= 2
    _lay_streets(floor, dice, mirrored, between(dice, longest + 4, 2 * longest + 2), &blocks)
    draw_order(dice, order, blocks.count)
    for index in range(blocks.count):
        _build_block(floor, dice, blocks.at[order[index]], longest, most_doors * 4 // 5)
    _hang_doors(floor, dice, most_doors)
    if mirrored:
        _mirror(floor)


cdef void _fill(Floor* floor, Rect area, int zone) noexcept nogil:
    cdef int y
    for y in range(area.y, area.y + area.height):
        memset(&floor.zones[y * floor.width + area.x], zone, area.width)


cdef void _block_off(Floor* floor, Rect area) noexcept nogil:
    _fill(floor, area, SOLID)
    append(&floor.solids, area)


cdef void _lay_streets(Floor* floor, Dice* dice, bint mirrored, int longest, Rects* blocks) noexcept nogil:
    cdef Rect area = floor.area
    cdef int side, fronts = 0, half = area.height // 2 - 1
    if mirrored:
        append(&floor.streets, part(area, NORTH, half, area.height - 2 * half))
        cut_streets(dice, part(area, NORTH, 0, half), 1 << SOUTH, longest, &floor.streets, blocks)
        return
    for side in range(SIDES):  # a street along the edge makes loops
        if length_from(area, side) >= 16 and not area.floor and chance(dice, 30):
            fronts |= 1 << side
            append(&floor.streets, part(area, side, 0, 2))
            area = rest(area, side, 2)
    # With no length allowed the first cut is always made, and it joins streets along opposite edges.
    if fronts == 1 << NORTH | 1 << SOUTH or fronts == 1 << EAST | 1 << WEST:
        longest = min(longest, length_from(area, lowest(fronts) + 1) - 1)
    cut_streets(dice, area, fronts, longest, &floor.streets, blocks)


cdef void _build_block(Floor* floor, Dice* dice, Rect block, int longest, int most_lots) noexcept nogil:
    cdef Rects plots
    cdef Rect plot
    cdef Lot* lot
    cdef int order[MOST_PLOTS]
    cdef int index, use, walled = ROOM_SHARES + (0 if block.floor else FENCE_SHARES)
    plots.count = 0
    cut_lots(dice, block, longest, &plots)
    if plots.count <= 4 and not block.floor and chance(dice, 15):
        for index in range(plots.count):
            _clutter(floor, dice, plots.at[index])
        return
    draw_order(dice, order, plots.count)
    for index in range(plots.count):
        plot, use = plots.at[order[index]], below(dice, walled + 2)
        if (use == walled or floor.lots >= most_lots) and _opens_on_street(floor, plot):
            _clutter(floor, dice, plot)
        elif use >= walled or floor.lots >= most_lots:
            _block_off(floor, plot)
        else:
            _fill(floor, plot, floor.lots)
            lot = &floor.lot[floor.lots]
            lot.area, lot.roofed, lot.doors = plot, use < ROOM_SHARES, 0
            floor.lots += 1


cdef bint _opens_on_street(const Floor* floor, Rect plot) noexcept nogil:
    cdef int index, across, down
    cdef Rect street
    for index in range(floor.streets.count):
        street = floor.streets.at[index]
        across = min(plot.x + plot.width, street.x + street.width) - max(plot.x, street.x)
        down = min(plot.y + plot.height, street.y + street.height) - max(plot.y, street.y)
        if min(across, down) == 0 and max(across, down) > 0:
            return True
    return False


cdef void _clutter(Floor* floor, Dice* dice, Rect yard) noexcept nogil:
    """Put a wreck or a kiosk in an open yard, with a way all round it."""
    cdef Rect wreck = yard
    if min(yard.width, yard.height) >= 4 and chance(dice, 70):
        wreck.width = between(dice, 1, min(3, yard.width - 3))
        wreck.height = between(dice, 1, min(3, yard.height - 3))
        wreck.x += between(dice, 1, yard.width - wreck.width - 1)
        wreck.y += between(dice, 1, yard.height - wreck.height - 1)
        _block_off(floor, wreck)


cdef void _find_ways(const Floor* floor, Dice* dice, Rect area, Ways* ways) noexcept nogil:
    """A place for a door to each neighbour on each side, shuffled."""
    cdef Way found[MOST_WAYS]
    cdef int order[MOST_WAYS]
    cdef int zones[LONGEST_SIDE]
    cdef int run[LONGEST_SIDE]  # the squares of the side that face one zone
    cdef int side, first, index, length, zone, size, place
    cdef Rect edge
    ways.count = ways.neighbours = ways.joined = 0
    for side in range(SIDES):
        edge, length = part(area, side, 0, 1), length_from(area, side + 1)
        for index in range(length):
            zones[index] = zone_at(floor, beyond(_along(edge, side, index), side))
        for first in range(length):
            zone, size = zones[first], 0
            if zone == SOLID:
                continue
            for index in range(first, length):
                run[size] = index
                size += zones[index] == zone
                zones[index] = SOLID if zones[index] == zone else zones[index]
            place = run[1 + below(dice, size - 2)] if size > 2 else run[below(dice, size)]
            zone = OUTSIDE if zone == STREET else zone
            found[ways.count] = Way(zone, _along(edge, side, place).x, _along(edge, side, place).y, side)
            ways.neighbours |= bit(zone)
            ways.count += 1
    draw_order(dice, order, ways.count)
    for index in range(ways.count):
        ways.at[index] = found[order[index]]


cdef inline Spot _along(Rect edge, int side, int index) noexcept nogil:
    return Spot(edge.x, edge.y + index, edge.floor) if side & 1 else Spot(edge.x + index, edge.y, edge.floor)


cdef Doorway _hang(Floor* floor, Ways* ways, int number, uint64_t wanted) noexcept nogil:
    """Hang a door at the first of a lot's ways to any of `wanted`, and strike that way out."""
    cdef Ways* own = &ways[number]
    cdef int index = 0, later
    while not has(wanted, own.at[index].to):
        index += 1
    cdef Way way = own.at[index]
    cdef Doorway door
    door.at, door.side = Spot(way.x, way.y, floor.area.floor), way.side
    own.count -= 1
    for later in range(index, own.count):
        own.at[later] = own.at[later + 1]
    floor.door[floor.doors] = door
    floor.doors += 1
    _count_door(&floor.lot[number], door)
    if way.to != OUTSIDE:
        _count_door(&floor.lot[way.to], door)
        own.joined |= bit(way.to)
        ways[way.to].joined |= bit(number)
    return door


cdef inline void _count_door(Lot* lot, Doorway door) noexcept nogil:
    if not lot.doors:
        lot.first_door = door
    lot.doors += 1


cdef void _hang_doors(Floor* floor, Dice* dice, int most_doors) noexcept nogil:
    """Join every lot to the streets, directly or through others, and then add some short cuts."""
    cdef Ways ways[MOST_LOTS]
    cdef uint64_t unjoined, before = 0, reached = bit(OUTSIDE)
    cdef int number, index, kept = 0
    cdef bint by_front
    for number in range(floor.lots):
        _find_ways(floor, dice, floor.lot[number].area, &ways[number])
    while before != reached:
        before = reached
        for number in range(floor.lots):
            if not has(reached, number) and ways[number].neighbours & reached:
                by_front = has(ways[number].neighbours, OUTSIDE) and chance(dice, 70)
                _hang(floor, ways, number, bit(OUTSIDE) if by_front else reached)
                reached |= bit(number)
    for number in range(floor.lots):
        if not has(reached, number):
            _block_off(floor, floor.lot[number].area)
        elif count(reached) + floor.spare_doors <= most_doors and chance(dice, 40):
            unjoined = 0
            for index in range(ways[number].count):
                unjoined |= bit(ways[number].at[index].to) & ~ways[number].joined
            if unjoined:
                floor.spare_door[floor.spare_doors] = _hang(floor, ways, number, unjoined)
                floor.spare_doors += 1
    for number in range(floor.lots):
        if has(reached, number):
            floor.lot[kept] = floor.lot[number]
            kept += 1
    floor.lots = kept


cdef inline Rect _turned(const Floor* floor, Rect area) noexcept nogil:
    area.x, area.y = floor.width - area.x - area.width, floor.height - area.y - area.height
    return area


cdef inline Doorway _turned_door(const Floor* floor, Doorway door) noexcept nogil:
    door.at = image_of(floor, door.at)
    door.side = opposite(door.side)
    return door


cdef void _mirror(Floor* floor) noexcept nogil:
    cdef int index, squares = floor.width * floor.height, streets = floor.streets.count, solids = floor.solids.count
    cdef Lot lot
    for index in range(squares // 2):
        floor.zones[squares - 1 - index] = floor.zones[index]
    for index in range(1, streets):
        append(&floor.streets, _turned(floor, floor.streets.at[index]))
    for index in range(solids):
        append(&floor.solids, _turned(floor, floor.solids.at[index]))
    for index in range(floor.lots):
        lot = floor.lot[index]
        lot.area = _turned(floor, lot.area)
        lot.first_door = _turned_door(floor, lot.first_door)
        floor.lot[floor.lots + index] = lot
    for index in range(floor.doors):
        floor.door[floor.doors + index] = _turned_door(floor, floor.door[index])
    floor.lots *= 2
    floor.doors *= 2


cdef void _box(char* drawing, int pitch, Rect area, char mark) noexcept nogil:
    cdef char* line = drawing + 2 * area.y * pitch + 2 * area.x
    cdef int x, _y
    for x in range(area.width):
        line[2 * x + 1] = line[2 * area.height * pitch + 2 * x + 1] = c"-"
    line += pitch
    for _y in range(area.height):
        for x in range(area.width):
            line[2 * x + 1] = mark
        line[0] = line[2 * area.width] = c"|"
        line += 2 * pitch


cdef void draw_floor(const Floor* floor, char* drawing) noexcept nogil:
    cdef int index, pitch = line_length(floor.width)
    cdef Doorway door
    memset(drawing, c" ", 2 * pitch)
    for index in range(floor.width + 1):
        drawing[2 * index] = c"+"
    drawing[pitch - 1] = drawing[2 * pitch - 1] = c"\n"
    for index in range(2, 2 * floor.height + 1):
        memcpy(drawing + index * pitch, drawing + (index & 1) * pitch, pitch)
    _box(drawing, pitch, Rect(0, 0, floor.width, floor.height, 0), c"#" if floor.area.floor else c".")
    if floor.area.floor:
        _box(drawing, pitch, floor.area, c".")
    for index in range(floor.solids.count):
        _box(drawing, pitch, floor.solids.at[index], c"#")
    for index in range(floor.lots):
        _box(drawing, pitch, floor.lot[index].area, c"r" if floor.lot[index].roofed else c".")
    for index in range(floor.doors):
        door = floor.door[index]
        drawing[(2 * door.at.y + 1 + DY[door.side]) * pitch + 2 * door.at.x + 1 + DX[door.side]] = c"D"
