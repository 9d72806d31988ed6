"""A zombie's shortest unblocked path.

Waves of squares spread from the zombie until one is beside a character, and the paths are then traced back. The
sets of squares are folded: see `Fold` in mission.pxd.
"""

from libc.stdint cimport int16_t, uint64_t

from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.geometry.board cimport Door, steps_from
from zwar_env.core.grid cimport COMPASS, NORTH, NOWHERE, OFFSET, SIDES, STRIDE, column, row
from zwar_env.kit.engine cimport stage_of
from ..engine.geometry cimport free_steps
from ..engine.mission cimport CHARACTERS, folded, ground_of
from ..engine.pairs cimport Pair, half_at, pair_of
from ..engine.state cimport State, state_of


cdef inline uint64_t* _half_of(Pair* first, int place) noexcept nogil:
    """Where a set keeps a bit, given the set's member of the first `Word`."""
    return half_at(<Pair*>(<char*>first + (place >> 7) * sizeof(Word)), place)


cdef inline bint _holds(const Table* t, Pair* first, int square) noexcept nogil:
    cdef int place = folded(ground_of(t), square)
    return has(_half_of(first, place)[0], place & 63)


cdef inline void _add(const Table* t, Pair* first, int square) noexcept nogil:
    cdef int place = folded(ground_of(t), square)
    _half_of(first, place)[0] |= bit(place & 63)


cdef inline void _remove(const Table* t, Pair* first, int square) noexcept nogil:
    cdef int place = folded(ground_of(t), square)
    _half_of(first, place)[0] &= ~bit(place & 63)


cdef inline int _sides_of(const Table* t, int square) noexcept nogil:
    """Those on which a zombie could stand adjacent to the square."""
    return steps_from(stage_of(t).board, square, state_of(t).shut) & ground_of(t).steps[square] & (bit(SIDES) - 1)


cdef void survey(const Table* t, Pursuit* p) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef uint64_t sides, rest = s.shut
    cdef int index, at
    cdef Door door
    p.ready, p.words, p.width = True, ground_of(t).fold.words, stage_of(t).width
    for index in range(p.words):
        p.word[index].ways = ground_of(t).ways[index]
        p.word[index].clear = pair_of(~<uint64_t>0, ~<uint64_t>0)
        p.word[index].goal = p.word[index].cut_off = pair_of(0, 0)
    while rest:
        door = stage_of(t).board.door[pop(&rest)]
        _remove(t, &p.word[0].ways.south if door.side == NORTH else &p.word[0].ways.east,
                door.square + OFFSET[door.side])
    rest = s.standing
    while rest:
        at = s.character[pop(&rest)].at
        _remove(t, &p.word[0].clear, at)
        sides = _sides_of(t, at)
        while sides:
            _add(t, &p.word[0].goal, at + OFFSET[pop(&sides)])


cdef inline uint64_t _stepped(const Word* word, int half, Pair* from_above) noexcept nogil:
    """A half's squares within a step of the wave. Each word passes `from_above` on to the next."""
    cdef uint64_t here = word[0].wave.half[half], below = word[1].wave.half[half], arriving = from_above.half[half]
    cdef uint64_t east = word.ways.east.half[half], south = word.ways.south.half[half]
    cdef uint64_t blocks = (here | below | (here | below) >> 1) & word.ways.block.half[half]
    blocks |= blocks << 1
    from_above.half[half] = blocks | (here & south)
    return arriving | blocks | (here & east) << 1 | (here >> 1 & east) | (below & south)


cdef inline Pair _join_strips(Pursuit* p, unsigned int words) noexcept nogil:
    """Put the row that is below each strip after the last word, and return the first word's `from_above`."""
    cdef Pair from_above = pair_of(0, 0), first = p.word[0].wave
    cdef int half
    p.word[words].wave = pair_of(first.half[1], first.half[0] >> (p.width - 1) >> 1)  # no one shift can be by 64
    for half in range(2):
        _stepped(&p.word[words - 1], half, &from_above)
    return pair_of(from_above.half[1] << (p.width - 1) << 1, from_above.half[0])


cdef inline int _spread(const Table* t, Pursuit* p, unsigned int words, int start, bint through_zombies) noexcept nogil:
    """The steps of the shortest path, or 0 if there is none."""
    cdef unsigned int index, y, place, length = 0, third = 0
    cdef int half
    cdef uint64_t wave, alive, arrived
    cdef Pair from_above
    cdef Word* word
    for index in range(words):
        word = &p.word[index]
        word.unreached = word.clear
        word.wave = word.reached[0] = word.reached[1] = word.reached[2] = pair_of(0, 0)
    for y in range(<unsigned int>(0 if through_zombies else stage_of(t).height)):
        place = folded(ground_of(t), y * STRIDE)
        _half_of(&p.word[0].unreached, place)[0] &= ~(state_of(t).horde[y + 1] << (place & 63))
    _add(t, &p.word[0].wave, start)
    _remove(t, &p.word[0].unreached, start)
    while True:
        length, third = length + 1, 0 if third == 2 else third + 1
        alive = arrived = 0
        from_above = _join_strips(p, words)
        for index in range(words):
            word = &p.word[index]
            for half in range(2):
                wave = word.wave.half[half] = _stepped(word, half, &from_above) & word.unreached.half[half]
                word.unreached.half[half] ^= wave
                word.reached[third].half[half] |= wave
                alive |= wave
                arrived |= wave & word.goal.half[half]
        if arrived:
            return length
        if not alive:
            break
    for index in range(words if through_zombies else 0):
        word = &p.word[index]
        for half in range(2):
            word.cut_off.half[half] |= word.clear.half[half] ^ word.unreached.half[half]
    return 0


cdef inline bint _trace_back(const Table* t, Pursuit* p, unsigned int words, unsigned int length,
                             int aim) noexcept nogil:
    """Whether the last wave is beside the character on `aim`. If so, `wave` ends as the first steps of those paths."""
    cdef int half, side, sides = _sides_of(t, aim)
    cdef Word* word
    cdef unsigned int index, _back, third = length % 3
    cdef uint64_t arrivals = 0
    cdef Pair from_above
    for side in range(SIDES):  # no wave enters `aim` itself
        arrivals |= _holds(t, &p.word[0].reached[third], aim + OFFSET[side] * has(sides, side)) << side
    if not arrivals:
        return False
    for index in range(words):
        p.word[index].wave = pair_of(0, 0)
    while arrivals:
        _add(t, &p.word[0].wave, aim + OFFSET[pop(&arrivals)])
    for _back in range(length - 1):
        third = third - 1 if third else 2
        from_above = _join_strips(p, words)
        for index in range(words):
            word = &p.word[index]
            for half in range(2):
                word.wave.half[half] = _stepped(word, half, &from_above) & word.reached[third].half[half]
    return True


cdef inline int _best_step(const Table* t, Pursuit* p, int start, int aim) noexcept nogil:
    """Of the first steps, the free one that ends nearest to the character as the crow flies, or NOWHERE."""
    cdef int way, square, dx, dy, rank, none = 1 << 30, best = none, free = free_steps(t, start)
    for way in range(COMPASS):
        square = start + OFFSET[way] * has(free, way)  # `start` itself is no first step
        dx, dy = column(square) - column(aim), row(square) - row(aim)
        rank = (dx * dx + dy * dy) * COMPASS + way
        best = min(best, rank | none * (not _holds(t, &p.word[0].wave, square)))
    return NOWHERE if best == none else start + OFFSET[best % COMPASS]


cdef inline bint _pursue(const Table* t, Pursuit* p, unsigned int words, int start, bint through_zombies,
                         int16_t* toward) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef int who, length = _spread(t, p, words, start, through_zombies)
    for who in range(<int>CHARACTERS if length else 0):
        toward[who] = NOWHERE
        if has(s.standing, who) and _trace_back(t, p, words, length, s.character[who].at):
            toward[who] = _best_step(t, p, start, s.character[who].at)
    return length != 0


cdef bint pursue(const Table* t, Pursuit* p, int start, bint through_zombies, int16_t* toward) noexcept nogil:
    """Whether there is a path. If so, `toward` gets the first step to each nearest character, and else NOWHERE."""
    if _holds(t, &p.word[0].cut_off, start):
        return False
    if p.words == 2:  # a map of the usual size, whose loops are so unrolled
        return _pursue(t, p, 2, start, through_zombies, toward)
    return _pursue(t, p, p.words, start, through_zombies, toward)
