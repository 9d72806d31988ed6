"""The rules of Chase. Each side takes two steps a turn. The hound holds a secret card, a lunge or a blank."""

from libc.stdint cimport int16_t, uint8_t, uint64_t

from zwar_env.core.features cimport clipped, put_large, small, squashed
from zwar_env.core.grid cimport DX, DY, OFFSET, SIDES, column, row
from zwar_env.core.rng cimport next_below
from zwar_env.core.rules cimport Rules, Table
from zwar_env.kit.engine cimport (
    END, FIRST_ACTION, FIRST_CAUSE, FIRST_PLANE, WALL, Engine, Head, Window, allow, ask, blocks_apart, byte, count_one,
    draw, head_of, mark, on_map, roll, stage_of, tell, win,
)
from zwar_env.kit.level cimport KitLevel
from zwar_env.kit.table cimport fill_rules

cdef enum:  # seats, and the figures that they move
    RUNNER, HOUND, SEATS

cdef enum:  # in the order of the ruleset's names, as are the next three
    A_MOVE = FIRST_ACTION
    A_BITE = A_MOVE + SIDES
    A_LUNGE, ACTIONS

cdef enum:
    ESCAPED = FIRST_CAUSE
    BITTEN, TIME, CAUSES

cdef enum:
    MOVED, BIT, LUNGED  # events

cdef enum:
    BLANK, LUNGE, SPENT  # the card

cdef enum:
    STEPS = 2
    PLANES = FIRST_PLANE + 1
    DEALING = 0  # the purposes of chance
    BITING = 1


cdef struct Mission:
    int16_t start[<int>SEATS]
    int16_t exit


cdef struct State:
    Head head
    int16_t at[<int>SEATS]
    uint8_t steps, card


cdef struct GameRow:  # the tables of the entity view, which levels.py describes
    small steps, turns_left, turns_left_hundreds, card, x, y, rival_dx, rival_dy


cdef struct DirectionRow:
    small gain, rival_distance


cdef struct Entities:
    GameRow game
    DirectionRow directions[SIDES]


cdef Entities blank
STRUCT = blank


cdef inline State* state_of(const Table* t) noexcept nogil:
    return <State*>t.state


cdef inline const Mission* mission_of(const Table* t) noexcept nogil:
    return <const Mission*>stage_of(t).mission


cdef void lay_out(const Table* t) noexcept nogil:
    cdef int seat
    for seat in range(<int>SEATS):
        state_of(t).at[seat] = mission_of(t).start[seat]


cdef void start_turn(const Table* t, int seat) noexcept nogil:
    state_of(t).steps = STEPS
    ask(t, seat, 0)


cdef void begin(const Table* t) noexcept nogil:
    cdef byte copies[2]
    copies[<int>BLANK] = copies[<int>LUNGE] = 1
    state_of(t).card = draw(t, DEALING, copies, 2)
    start_turn(t, RUNNER)


cdef bint offer(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef int side, seat = s.head.seat, square = s.at[seat]
    allow(t, END)
    for side in range(SIDES if s.steps else 0):
        if stage_of(t).edge[square][side] == WALL:
            continue
        if square + OFFSET[side] != s.at[1 - seat]:
            allow(t, A_MOVE + side)
        elif seat == HOUND:
            allow(t, A_BITE)
    if seat == HOUND and s.card == LUNGE:
        allow(t, A_LUNGE)
    return False


cdef void act(const Table* t, int action) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int die, seat = s.head.seat
    if action == A_LUNGE:
        s.card, s.steps = SPENT, s.steps + 1
        tell(t, LUNGED, 0, 0, 0)
    elif action == A_BITE:
        die, s.steps = roll(t, BITING, 6), s.steps - 1
        count_one(t, 0)
        tell(t, BIT, die, 0, 0)
        if die >= 5:
            win(t, 1 << HOUND, BITTEN)
    elif action != END:
        s.at[seat], s.steps = s.at[seat] + OFFSET[action - A_MOVE], s.steps - 1
        tell(t, MOVED, seat, s.at[seat], 0)
        if s.at[<int>RUNNER] == mission_of(t).exit:
            win(t, 1 << RUNNER, ESCAPED)
    if action != END and s.steps:
        return
    # The turn ends with the last step, so that no seat is asked only because of the card that it holds.
    if seat == RUNNER:
        start_turn(t, HOUND)
    elif not s.head.cause and s.head.turn == stage_of(t).turn_limit:
        win(t, 1 << HOUND, TIME)
    elif not s.head.cause:
        s.head.turn += 1
        start_turn(t, RUNNER)


cdef int gain(const Table* t, int seat, int side) noexcept nogil:
    """1 if a step that way leads nearer to the seat's aim, and -1 if not."""
    cdef const State* s = state_of(t)
    cdef int aim = mission_of(t).exit if seat == RUNNER else s.at[<int>RUNNER], square = s.at[seat]
    return 1 if (column(aim) - column(square)) * DX[side] + (row(aim) - row(square)) * DY[side] > 0 else -1


cdef int bot(const Table* t, int style, uint64_t* stream) noexcept nogil:
    cdef uint64_t legal = head_of(t).legal[0]
    cdef int turn, side, first = next_below(stream, SIDES)
    if legal >> A_BITE:
        return A_BITE if legal >> A_BITE & 1 else A_LUNGE
    for turn in range(2 * SIDES):
        side = (first + turn) % SIDES
        if legal >> (A_MOVE + side) & 1 and (turn >= SIDES or gain(t, head_of(t).seat, side) > 0):
            return A_MOVE + side
    return END


cdef int describe(const Table* t, int seat, void* entities) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef Entities* out = <Entities*>entities
    cdef int side, own = s.at[seat], rival = s.at[1 - seat]
    out.game.steps, out.game.x, out.game.y = s.steps, column(own), row(own)
    out.game.rival_dx, out.game.rival_dy = column(rival) - column(own), row(rival) - row(own)
    out.game.card = 1 + s.card if seat == HOUND or s.card == SPENT else 0
    put_large(&out.game.turns_left, stage_of(t).turn_limit - s.head.turn)
    for side in range(SIDES):
        out.directions[side].gain = gain(t, seat, side)
        out.directions[side].rival_distance = clipped(blocks_apart(own + OFFSET[side], rival))
    return own


cdef void paint(const Table* t, int seat, const Window* window) noexcept nogil:
    cdef int figure
    for figure in range(<int>SEATS):
        mark(window, FIRST_PLANE, state_of(t).at[figure], 1 + figure)


cdef float potential(const Table* t, int seat) noexcept nogil:
    return (2 * seat - 1) * squashed(blocks_apart(state_of(t).at[<int>RUNNER], mission_of(t).exit))


cdef void redraw(const Table* t, int seat, uint64_t* stream) noexcept nogil:
    if seat == RUNNER and state_of(t).card != SPENT:
        state_of(t).card = next_below(stream, 2)


cdef const char* fault(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    if not (on_map(stage_of(t), s.at[0]) and on_map(stage_of(t), s.at[1])) or s.at[0] == s.at[1]:
        return "a figure is off the map, or on the other"
    if s.steps > STEPS + 1 or s.card > SPENT:
        return "the steps or the card are out of range"
    return NULL


cdef Engine ENGINE = Engine(
    state_size=sizeof(State), actions=ACTIONS, seats=SEATS, planes=PLANES, entity_bytes=sizeof(Entities), tallies=1,
    decisions=1, causes=CAUSES, lay_out=lay_out, begin=begin, act=act, offer=offer, bot=bot, describe=describe,
    refine=NULL, paint_map=NULL, paint=paint, potential=potential, redraw=redraw, fault=fault,
)
cdef Rules RULES
fill_rules(&RULES, &ENGINE)


cdef class ChaseLevel(KitLevel):
    cdef Mission mission

    def __cinit__(self, scenario, ruleset):
        self.mission = scenario.mission
        self.set_stage(scenario, ruleset, &RULES, &ENGINE, &self.mission)

    cdef object state_fields(self, const void* state):
        return (<State*>state)[0]

    cdef int fill_state(self, void* state, fields) except -1:
        (<State*>state)[0] = fields
        return 0
