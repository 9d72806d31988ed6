# A zombie's shortest unblocked path, by waves over sets of squares.
#
# Wave n is kept in `reached[n % 3]`. Neighbouring squares differ by at most one wave, so that is enough to
# trace the paths back.

from libc.stdint cimport int16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ..core.bits cimport has, pop
from ..core.board cimport Door
from ..core.grid cimport (
    COMPASS, EAST, NORTH, NORTH_EAST, NORTH_WEST, NOWHERE, OFFSET, SIDES, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST, column,
    opposite, row,
)
from ..core.memory cimport wipe
from ..core.rules cimport Table
from ..kit.engine cimport stage_of
from .geometry cimport flip, holds
from .mission cimport CHARACTERS, LANES, ground_of
from .state cimport State, state_of


cdef struct Pursuit:  # what stays the same while the zombies move and no character falls
    bint ready
    int rows  # a multiple of four, so that the loops are vectorised whole
    uint32_t ways[<int>COMPASS][<int>LANES]
    uint32_t clear[<int>LANES]  # of characters
    uint32_t cut_off[<int>LANES]  # squares that are known to have no path, even through zombies
    uint32_t beside[<int>CHARACTERS + 1][<int>LANES]  # the squares adjacent to each character, and to any


cdef inline void survey(const Table* t, Pursuit* p) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef uint64_t rest = s.shut
    cdef int who, side, square
    cdef Door door
    p.ready, p.rows = True, (stage_of(t).height + 3) & ~3
    memcpy(p.ways, ground_of(t).ways, sizeof(p.ways))
    memset(p.clear, 0xFF, sizeof(p.clear))
    memset(p.cut_off, 0, sizeof(p.cut_off))
    wipe(p.beside, sizeof(p.beside))
    while rest:
        door = stage_of(t).board.door[pop(&rest)]
        if holds(p.ways[door.side], door.square):
            flip(p.ways[door.side], door.square)
            flip(p.ways[opposite(door.side)], door.square + OFFSET[door.side])
    rest = s.standing
    while rest:
        who = pop(&rest)
        flip(p.clear, s.character[who].at)
        for side in range(SIDES):
            if holds(p.ways[side], s.character[who].at):
                square = s.character[who].at + OFFSET[side]
                flip(p.beside[who], square)
                p.beside[<int>CHARACTERS][row(square) + 1] |= <uint32_t>1 << column(square)


cdef inline uint32_t _stepped(const Pursuit* p, const uint32_t* wave, size_t y) noexcept nogil:
    """The squares of a lane that are a step from the wave."""
    cdef uint32_t above = wave[y - 1], here = wave[y], below = wave[y + 1]
    return ((above & p.ways[<int>SOUTH][y - 1]) | (below & p.ways[<int>NORTH][y + 1])
            | ((above & p.ways[<int>SOUTH_EAST][y - 1]) | (here & p.ways[<int>EAST][y])
               | (below & p.ways[<int>NORTH_EAST][y + 1])) << 1
            | ((above & p.ways[<int>SOUTH_WEST][y - 1]) | (here & p.ways[<int>WEST][y])
               | (below & p.ways[<int>NORTH_WEST][y + 1])) >> 1)


cdef inline int _best_step(const Table* t, const uint32_t* steps, int start, int aim) noexcept nogil:
    """Of equally short ways, the free step that ends nearest to the character as the crow flies."""
    cdef int direction, square, dx, dy, best = NOWHERE, least = 1 << 30
    for direction in range(COMPASS):
        square = start + OFFSET[direction]
        if has(ground_of(t).steps[start], direction) and holds(steps, square) and not holds(state_of(t).horde, square):
            dx, dy = column(square) - column(aim), row(square) - row(aim)
            if dx * dx + dy * dy < least:
                best, least = square, dx * dx + dy * dy
    return best


cdef inline bint pursue(const Table* t, Pursuit* p, int start, bint through_zombies, int16_t* toward) noexcept nogil:
    """Whether there is a path. If so, `toward` gets the first step to each nearest character, and else NOWHERE."""
    cdef const State* s = state_of(t)
    cdef uint32_t reached[3][<int>LANES]
    cdef uint32_t waves[2][<int>LANES]
    cdef uint32_t free[<int>LANES]
    cdef uint32_t grown[<int>LANES]
    cdef uint32_t lane, alive = 1, arrived = 0, blocking = 0 if through_zombies else ~<uint32_t>0
    cdef size_t y, rows = p.rows & ~3
    cdef unsigned int who, back, length = 0
    if holds(p.cut_off, start):
        return False
    wipe(reached, sizeof(reached))
    wipe(waves, sizeof(waves))
    for y in range(1, rows + 1):
        free[y] = p.clear[y] & ~(s.horde[y] & blocking)
    free[row(start) + 1] &= ~(<uint32_t>1 << column(start))
    flip(waves[0], start)
    while not arrived:
        if not alive:
            for y in range(1, rows + 1 if through_zombies else 0):
                p.cut_off[y] |= p.clear[y] ^ free[y]
            return False
        alive, length = 0, length + 1
        for y in range(1, rows + 1):
            grown[y] = _stepped(p, waves[0], y)
        for y in range(1, rows + 1):
            lane = waves[0][y] = grown[y] & free[y]
            free[y] ^= lane
            reached[length % 3][y] |= lane
            alive |= lane
            arrived |= lane & p.beside[<int>CHARACTERS][y]
    for who in range(<int>CHARACTERS):
        toward[who], arrived = NOWHERE, 0
        for y in range(1, rows + 1):
            waves[1][y] = waves[0][y] & p.beside[who][y]
            arrived |= waves[1][y]
        if not arrived:
            continue
        for back in range(length - 1, 0, -1):
            for y in range(1, rows + 1):
                grown[y] = _stepped(p, waves[1], y)
            for y in range(1, rows + 1):
                waves[1][y] = grown[y] & reached[back % 3][y]
        toward[who] = _best_step(t, waves[1], start, s.character[who].at)
    return True
