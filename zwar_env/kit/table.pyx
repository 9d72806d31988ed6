"""A game of the kit as the batch runner sees it."""

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from ..core.portable cimport wipe
from ..core.bits cimport contains, count_all, has, nth
from ..core.geometry.paths cimport free_paths, new_paths
from ..core.grid cimport STRIDE, VIEW, VIEW_AREA, VIEW_RADIUS, column, row
from ..core.rng cimport derive, next_below
from ..core.rules cimport GAME_OVER, MAX_SEATS, STOP_AT_END, Canvas, planes_on
from ..core.widening cimport OVERRUN, widen
from .engine cimport (
    END, FIRST_PLANE, FORFEIT, LEGAL_WORDS, MAX_ACTIONS, MAX_FEATURES, MAX_TALLIES, PADDED_STRIDE, PASS, PASSIVE_BOT,
    PURPOSES, RANDOM_BOT, WAIT, Head, Scratch, Stage, Window, head_of, is_over, padded_index, stage_of, win,
)

cdef enum:
    MAX_ENTITY_BYTES = 4096
    MAP_BYTES = FIRST_PLANE * VIEW_AREA


cdef void* _new_scratch(int squares, size_t budget) noexcept nogil:
    cdef Scratch* scratch = <Scratch*>calloc(1, sizeof(Scratch))
    if scratch != NULL:
        scratch.paths = new_paths(squares, budget)
        if scratch.paths == NULL:
            free(scratch)
            return NULL
    return scratch


cdef void _free_scratch(void* scratch) noexcept nogil:
    if scratch != NULL:
        free_paths((<Scratch*>scratch).paths)
    free(scratch)


cdef void lay_out(const Table* t, unsigned long long seed) noexcept nogil:
    memset(t.state, 0, stage_of(t).engine.state_size)
    head_of(t).seed, head_of(t).turn = seed, 1
    stage_of(t).engine.lay_out(t)


cdef void settle(const Table* t) noexcept nogil:
    """Make the mask, taking every decision that has one legal action."""
    cdef Head* head = head_of(t)
    cdef const Engine* engine = stage_of(t).engine
    while True:
        memset(head.legal, 0, sizeof(head.legal))
        if is_over(t):
            head.seat = GAME_OVER  # whatever the rules asked after the end
            return
        if engine.offer(t) or count_all(head.legal, LEGAL_WORDS) != 1:
            return
        if t.stops & STOP_AT_END and contains(head.legal, END):
            return
        engine.act(t, nth(head.legal, LEGAL_WORDS, 0))


cdef void offer_afresh(const Table* t) noexcept nogil:
    """Make the mask again, if a seat is to act."""
    if head_of(t).seat >= 0:
        memset(head_of(t).legal, 0, sizeof(head_of(t).legal))
        stage_of(t).engine.offer(t)


cdef void _redraw(const Table* t, int seat, uint64_t seed) noexcept nogil:
    cdef Head* head = head_of(t)
    cdef uint64_t stream = derive(seed, PURPOSES)
    head.seed = seed
    memset(head.rolled, 0, sizeof(head.rolled))  # they count secret draws too
    if stage_of(t).engine.redraw != NULL:
        stage_of(t).engine.redraw(t, seat, &stream)
        offer_afresh(t)


cdef void _reset(const Table* t, uint64_t seed) noexcept nogil:
    lay_out(t, seed)
    stage_of(t).engine.begin(t)
    settle(t)


cdef void _step(const Table* t, int action) noexcept nogil:
    stage_of(t).engine.act(t, action)
    settle(t)


cdef int _seat(const void* state) noexcept nogil:
    return (<const Head*>state).seat


cdef int _decision(const void* state) noexcept nogil:
    return (<const Head*>state).decision


cdef const uint64_t* _legal(const void* state) noexcept nogil:
    return (<const Head*>state).legal


cdef int _fallback(const Table* t) noexcept nogil:
    """END and PASS are the lowest ids, and every game bounds its turns."""
    return nth(head_of(t).legal, LEGAL_WORDS, 0)


cdef int _bot(const Table* t, int bot, uint64_t* stream) noexcept nogil:
    cdef const uint64_t* legal = head_of(t).legal
    if bot == RANDOM_BOT:
        return nth(legal, LEGAL_WORDS, next_below(stream, count_all(legal, LEGAL_WORDS)))
    return _fallback(t) if bot == PASSIVE_BOT else stage_of(t).engine.bot(t, bot, stream)


cdef void _forfeit(const Table* t, int seat) noexcept nogil:
    win(t, ~stage_of(t).team[seat], FORFEIT)
    settle(t)


cdef inline Window _view_of_map(const Table* t, int seat, int focus, uint8_t* planes) noexcept nogil:
    """Write the first planes round the focus, and not a byte more."""
    cdef const Stage* stage = stage_of(t)
    cdef Window window = Window(planes, column(focus) - VIEW_RADIUS, row(focus) - VIEW_RADIUS, VIEW, VIEW, VIEW_AREA)
    cdef int plane, line
    cdef const uint8_t* corner
    for plane in range(<int>FIRST_PLANE):
        corner = &stage.padded[plane][padded_index(focus) - VIEW_RADIUS * (PADDED_STRIDE + 1)]
        for line in range(VIEW - 1):  # one vector a row: the next row covers the excess
            memcpy(planes + plane * VIEW_AREA + line * VIEW, corner + line * PADDED_STRIDE, 16)
        memcpy(planes + (plane + 1) * VIEW_AREA - VIEW, corner + (VIEW - 1) * PADDED_STRIDE, VIEW)
    if stage.engine.paint_map != NULL:
        stage.engine.paint_map(t, seat, &window)
    return window


cdef inline int _describe(const Table* t, int seat, void* entities) noexcept nogil:
    wipe(entities, stage_of(t).engine.entity_bytes)
    return stage_of(t).engine.describe(t, seat, entities)


cdef int _write_features(const Table* t, int seat, float* features) noexcept nogil:
    """Returns the focus."""
    cdef uint8_t entities[MAX_ENTITY_BYTES + OVERRUN]
    cdef int focus = _describe(t, seat, entities)
    widen(stage_of(t).recipe, entities, features)
    if stage_of(t).engine.refine != NULL:
        stage_of(t).engine.refine(t, seat, entities, features)
    return focus


cdef void _observe_entities(const Table* t, int seat, void* entities) noexcept nogil:
    _view_of_map(t, seat, _describe(t, seat, entities), <uint8_t*>entities + stage_of(t).engine.entity_bytes)


cdef void _observe(const Table* t, int seat, uint8_t* planes, float* features) noexcept nogil:
    cdef const Engine* engine = stage_of(t).engine
    cdef Window window = _view_of_map(t, seat, _write_features(t, seat, features), planes)
    memset(planes + MAP_BYTES, 0, engine.planes * VIEW_AREA - MAP_BYTES)
    engine.paint(t, seat, &window)


cdef void _observe_board(const Table* t, int seat, Canvas canvas, uint8_t* planes) noexcept nogil:
    cdef const Stage* stage = stage_of(t)
    cdef const Engine* engine = stage.engine
    cdef int plane, line, index, area = canvas.height * canvas.width
    cdef Window window = Window(planes, 0, 0, canvas.width, canvas.height, area)
    cdef float features[MAX_FEATURES]
    memset(planes, 0, planes_on(canvas, engine.planes, stage.recipe.features) * area)
    for plane in range(<int>FIRST_PLANE):
        for line in range(stage.height):
            memcpy(planes + plane * area + line * canvas.width, &stage.padded[plane][padded_index(line * STRIDE)],
                   stage.width)
    if engine.paint_map != NULL:
        engine.paint_map(t, seat, &window)
    engine.paint(t, seat, &window)
    _write_features(t, seat, features)
    for index in range(stage.recipe.features):
        planes[engine.planes * area + index] = <uint8_t>(features[index] * 127 + <float>127.5)


cdef float _reward(const Table* t, int seat) noexcept nogil:
    return head_of(t).payoff[seat]


cdef float _potential(const Table* t, int seat) noexcept nogil:
    return 0 if is_over(t) else stage_of(t).engine.potential(t, seat)


cdef void _tally(const Table* t, int32_t* counts) noexcept nogil:
    counts[0], counts[1] = head_of(t).turn, head_of(t).cause
    memcpy(counts + 2, head_of(t).tally, stage_of(t).engine.tallies * sizeof(int32_t))


cdef void _seat_tally(const Table* t, int seat, int32_t* counts) noexcept nogil:
    counts[0] = counts[1] = 0
    memcpy(counts + 2, head_of(t).seat_tally[seat], stage_of(t).engine.tallies * sizeof(int32_t))


cdef const char* _fault(const Table* t) noexcept nogil:
    cdef const Head* head = head_of(t)
    cdef const Stage* stage = stage_of(t)
    cdef int index, seat, offered = count_all(head.legal, LEGAL_WORDS)
    if not (0 <= head.cause < stage.engine.causes and 0 <= head.decision < stage.engine.decisions):
        return "the cause or the decision is unknown"
    if not 1 <= head.turn <= stage.turn_limit:
        return "the turn is out of range"
    if is_over(t) != (head.seat == GAME_OVER) or (is_over(t) and offered):
        return "the game is both over and in play"
    for index in range(MAX_SEATS):
        if not -is_over(t) <= head.payoff[index] <= is_over(t):
            return "a payoff is out of range"
    for index in range(MAX_TALLIES):
        if not 0 <= head.tally[index] < 1 << 30:
            return "a count is out of range"
        for seat in range(MAX_SEATS):
            if not -(1 << 30) < head.seat_tally[seat][index] < 1 << 30:
                return "a count is out of range"
    if not is_over(t):
        if not (0 <= head.seat < MAX_SEATS and has(stage.team[head.seat], head.seat)):
            return "the seat to act is not in the game"
        if (not offered or contains(head.legal, WAIT)
                or nth(head.legal, LEGAL_WORDS, offered - 1) >= stage.engine.actions):
            return "the mask is empty, or holds an id that is none"
    return stage.engine.fault(t)


cdef int fill_rules(Rules* rules, const Engine* engine) except -1:
    if not (PASS < engine.actions <= MAX_ACTIONS and 0 < engine.entity_bytes <= MAX_ENTITY_BYTES
            and engine.planes > FIRST_PLANE and engine.seats <= MAX_SEATS and engine.tallies <= MAX_TALLIES):
        raise ValueError("the game's actions, entities, planes, seats or tallies are outside the kit's limits")
    rules.state_size, rules.actions, rules.wait_action = engine.state_size, engine.actions, WAIT
    rules.seats, rules.planes, rules.entity_bytes = engine.seats, engine.planes, engine.entity_bytes + MAP_BYTES
    rules.counts = 2 + engine.tallies
    rules.new_scratch, rules.free_scratch = _new_scratch, _free_scratch
    rules.reset, rules.step, rules.forfeit = _reset, _step, _forfeit
    rules.redraw, rules.seat_tally = _redraw, _seat_tally
    rules.seat, rules.legal, rules.fallback, rules.bot = _seat, _legal, _fallback, _bot
    rules.decision, rules.observe_entities = _decision, _observe_entities
    rules.observe, rules.observe_board, rules.named_planes = _observe, _observe_board, engine.planes
    rules.reward, rules.potential, rules.tally, rules.fault = _reward, _potential, _tally, _fault
    return 0
