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
from ..engine.state cimport State, state_of


cdef inline Word* _word_of(const Table* t, Pursuit* p, int square) noexcept nogil:
    return &p.word[folded(ground_of(t), square) >> 6]


cdef inline uint64_t _bit_of(const Table* t, int square) noexcept nogil:
    return bit(folded(ground_of(t), square) & 63)


cdef inline int _sides_of(const Table* t, int square) noexcept nogil:
    """Those on which a zombie could stand adjacent to the square."""
    return steps_from(stage_of(t).board, square, state_of(t).shut) & ground_of(t).steps[square] & (bit(SIDES) - 1)


cdef void survey(const Table* t, Pursuit* p) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef uint64_t rest = s.shut
    cdef int index, side, sides, at, square
    cdef Door door
    p.ready, p.words, p.width = True, ground_of(t).fold.words, stage_of(t).width
    for index in range(p.words):
        p.word[index].ways, p.word[index].clear = ground_of(t).ways[index], ~<uint64_t>0
        p.word[index].goal = p.word[index].cut_off = 0
    while rest:
        door = stage_of(t).board.door[pop(&rest)]
        square = door.square + OFFSET[door.side]
        if door.side == NORTH:
            _word_of(t, p, square).ways.south &= ~_bit_of(t, square)
        else:
            _word_of(t, p, square).ways.east &= ~_bit_of(t, square)
    rest = s.standing
    while rest:
        at = s.character[pop(&rest)].at
        sides = _sides_of(t, at)
        _word_of(t, p, at).clear ^= _bit_of(t, at)
        for side in range(SIDES):
            square = at + OFFSET[side] * has(sides, side)
            _word_of(t, p, square).goal |= _bit_of(t, square) * has(sides, side)


cdef inline uint64_t _stepped(const Word* word, uint64_t* from_above) noexcept nogil:
    """The word's squares within a step of the wave. Each word passes `from_above` on to the next."""
    cdef uint64_t here = word[0].wave, below = word[1].wave, arriving = from_above[0]
    cdef uint64_t blocks = (here | below | (here | below) >> 1) & word.ways.block
    blocks |= blocks << 1
    from_above[0] = blocks | (here & word.ways.south)
    return arriving | blocks | (here & word.ways.east) << 1 | (here >> 1 & word.ways.east) | (below & word.ways.south)


cdef inline uint64_t _join_strips(Pursuit* p) noexcept nogil:
    """Put the row that is below each strip after the last word, and return the first word's `from_above`."""
    cdef uint64_t from_above = 0
    p.word[p.words].wave = p.word[0].wave >> (p.width - 1) >> 1  # no one shift can be by 64
    _stepped(&p.word[p.words - 1], &from_above)
    return from_above << (p.width - 1) << 1


cdef inline int _spread(const Table* t, Pursuit* p, int start, bint through_zombies) noexcept nogil:
    """The steps of the shortest path, or 0 if there is none."""
    cdef unsigned int index, y, place, length = 0, words = p.words
    cdef uint64_t from_above, alive = 1, arrived = 0
    cdef Word* word
    for index in range(words):
        word = &p.word[index]
        word.unreached = word.clear
        word.wave = word.reached[0] = word.reached[1] = word.reached[2] = 0
    for y in range(<unsigned int>(0 if through_zombies else stage_of(t).height)):
        place = folded(ground_of(t), y * STRIDE)
        p.word[place >> 6].unreached &= ~(state_of(t).horde[y + 1] << (place & 63))
    word = _word_of(t, p, start)
    word.wave = _bit_of(t, start)
    word.unreached &= ~word.wave
    while alive and not arrived:
        alive, from_above, length = 0, _join_strips(p), length + 1
        for index in range(words):
            word = &p.word[index]
            word.wave = _stepped(word, &from_above) & word.unreached
            word.unreached ^= word.wave
            word.reached[length % 3] |= word.wave
            alive |= word.wave
            arrived |= word.wave & word.goal
    if arrived:
        return length
    for index in range(words if through_zombies else 0):
        p.word[index].cut_off |= p.word[index].clear ^ p.word[index].unreached
    return 0


cdef inline bint _trace_back(const Table* t, Pursuit* p, unsigned int length, int aim) noexcept nogil:
    """Whether the last wave is beside the character on `aim`. If so, `wave` ends as the first steps of those paths."""
    cdef int side, square, sides = _sides_of(t, aim)
    cdef unsigned int index, back, words = p.words
    cdef uint64_t from_above, arrivals = 0
    for side in range(SIDES):
        square = aim + OFFSET[side] * has(sides, side)  # no wave enters `aim` itself
        arrivals |= (_word_of(t, p, square).reached[length % 3] & _bit_of(t, square) != 0) << side
    if not arrivals:
        return False
    for index in range(words):
        p.word[index].wave = 0
    while arrivals:
        square = aim + OFFSET[pop(&arrivals)]
        _word_of(t, p, square).wave |= _bit_of(t, square)
    for back in range(length - 1, 0, -1):
        from_above = _join_strips(p)
        for index in range(words):
            p.word[index].wave = _stepped(&p.word[index], &from_above) & p.word[index].reached[back % 3]
    return True


cdef inline int _best_step(const Table* t, Pursuit* p, int start, int aim) noexcept nogil:
    """Of the first steps, the free one that ends nearest to the character as the crow flies, or NOWHERE."""
    cdef int way, square, dx, dy, rank, none = 1 << 30, best = none, free = free_steps(t, start)
    for way in range(COMPASS):
        square = start + OFFSET[way] * has(free, way)  # `start` itself is no first step
        dx, dy = column(square) - column(aim), row(square) - row(aim)
        rank = (dx * dx + dy * dy) * COMPASS + way
        best = min(best, rank | none * (_word_of(t, p, square).wave & _bit_of(t, square) == 0))
    return NOWHERE if best == none else start + OFFSET[best % COMPASS]


cdef bint pursue(const Table* t, Pursuit* p, int start, bint through_zombies, int16_t* toward) noexcept nogil:
    """Whether there is a path. If so, `toward` gets the first step to each nearest character, and else NOWHERE."""
    cdef const State* s = state_of(t)
    cdef int who, length
    if _word_of(t, p, start).cut_off & _bit_of(t, start):
        return False
    length = _spread(t, p, start, through_zombies)
    for who in range(<int>CHARACTERS if length else 0):
        toward[who] = NOWHERE
        if has(s.standing, who) and _trace_back(t, p, length, s.character[who].at):
            toward[who] = _best_step(t, p, start, s.character[who].at)
    return length != 0
