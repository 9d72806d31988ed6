"""A turn is a combat phase for each player: the AP pool, morale tests or new zombies, and then activations."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, pop
from zwar_env.core.grid cimport NOWHERE
from zwar_env.kit.engine cimport END, PASS, ask, roll, stage_of, tell
from ..engine.mission cimport A_TEST, FIGURES, PRESENT, STATIONARY, STEADY, Dice, Mission
from ..engine.state cimport (
    A_ACTIVATE, A_PLACE, A_STEP, A_TEMPLATE, CONTROLLER, D_ACTION, D_ACTIVATE, D_DEFEND, D_ENTER, D_GO_FIRM, D_MOVE,
    D_TEMPLATE, E_INITIATIVE, E_POOL, FOR_POOLS, State, mission_of, put_on_board, roll_dice, state_of,
)
from .activation cimport activate, finish_action, take_action
from .arrivals cimport draw_arrivals, enter
from .combat.damage cimport reanimate
from .combat.hand_to_hand cimport defend
from .combat.missile_combat cimport shoot
from .morale cimport flee, next_test
from .movement cimport step
from .victory cimport call_time, decided, score_the_objective


cdef void lay_out(const Table* t) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int figure
    for figure in range(FIGURES):
        s.figure[figure] = mission_of(t).figure[figure]
        if s.figure[figure].status == PRESENT:
            put_on_board(t, figure)
    s.open_doors = mission_of(t).open_doors
    s.supplies, s.now.lure = bit(mission_of(t).supplies) - 1, NOWHERE


cdef void _begin_phase(const Table* t, int seat) noexcept nogil:
    cdef State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef bint zombies = seat == CONTROLLER and not m.versus
    cdef uint64_t rest = s.side[seat]
    cdef int figure
    s.phase, s.acted, s.pool = seat, 0, m.pool[seat]
    if not s.pool:
        s.pool = roll_dice(t, FOR_POOLS, Dice(3, 6, 0))
        s.pool = s.pool if zombies else (s.pool + 1) // 2
    tell(t, E_POOL, seat, s.pool, s.head.turn)
    while rest:
        figure = pop(&rest)
        s.figure[figure].pace, s.figure[figure].aided = STATIONARY, False
        if s.figure[figure].owes & A_TEST or s.figure[figure].nerve != STEADY:
            s.untested |= bit(figure)
        else:
            s.figure[figure].owes = 0  # a modifier lapses if armour spared the test
    if zombies:
        draw_arrivals(t)
    else:
        next_test(t)


cdef void begin_turn(const Table* t) noexcept nogil:
    cdef int die, first = 0
    if mission_of(t).initiative:
        die = roll(t, FOR_POOLS, 20)
        first = die > 10
        tell(t, E_INITIATIVE, first, die, 0)
    state_of(t).second = False
    _begin_phase(t, first)


cdef void _end_phase(const Table* t) noexcept nogil:
    cdef State* s = state_of(t)
    cdef uint64_t rest = s.side[s.phase]
    cdef int figure
    while rest:
        figure = pop(&rest)
        s.figure[figure].dodged = s.figure[figure].may_leave = False
        if s.figure[figure].infection == 1:
            reanimate(t, figure)
        elif s.figure[figure].infection:
            s.figure[figure].infection -= 1
    if decided(t):
        return
    if not s.second:
        s.second = True
        _begin_phase(t, 1 - s.phase)
        return
    s.noises = 0
    if mission_of(t).versus:
        score_the_objective(t)
    if s.head.turn == stage_of(t).turn_limit:
        call_time(t)
        return
    s.head.turn += 1
    begin_turn(t)


cdef void act(const Table* t, int action) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int decision = s.head.decision
    if decision == D_ACTION:
        if action == END:
            ask(t, s.phase, D_ACTIVATE)
        else:
            take_action(t, action)
    elif decision == D_MOVE:
        if action == PASS or not step(t, action - A_STEP):
            finish_action(t)
    elif decision == D_GO_FIRM:
        if action == PASS or not step(t, action - A_STEP):
            next_test(t)
    elif decision == D_ACTIVATE:
        if action == END:
            _end_phase(t)
        else:
            activate(t, action - A_ACTIVATE)
    elif decision == D_DEFEND:
        defend(t, action)
        finish_action(t)
    elif decision == D_TEMPLATE:
        shoot(t, action - A_TEMPLATE)
        finish_action(t)
    elif decision == D_ENTER:
        enter(t, s.place[action - A_PLACE])
    else:
        flee(t, s.place[action - A_PLACE])
