"""A turn is a combat phase for each player: the AP pool, morale tests or new zombies, and then activations."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, contains, lowest, pop
from zwar_env.core.grid cimport NOWHERE
from zwar_env.kit.engine cimport END, PASS, ask, end_drawn, roll, stage_of, tell, win
from ..engine.mission cimport A_TEST, EXIT, FIGURES, PRESENT, RAGER, SEATS, STATIONARY, STEADY, ZED, Dice, Mission
from ..engine.state cimport (
    A_ACTIVATE, A_PLACE, A_STEP, A_TEMPLATE, CONTROLLER, D_ACTION, D_ACTIVATE, D_DEFEND, D_ENTER, D_GO_FIRM, D_MOVE,
    D_TEMPLATE, E_DIE, E_ENTERS, E_HOLDS, E_INITIATIVE, E_POOL, FOR_ARRIVALS, FOR_POOLS, HELD_OUT, HEROES, ON_POINTS,
    OUT_OF_TIME, State, everyone, figure_of, mission_of, put_on_board, raise_zombie, roll_dice, spare_zombies, state_of,
)
from .activation cimport activate, finish_action, take_action
from .combat.damage cimport reanimate
from .combat.hand_to_hand cimport defend
from .combat.missile_combat cimport shoot
from .morale cimport flee, next_test
from .movement cimport step
from .victory cimport decided


cdef void lay_out(const Table* t) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int figure
    for figure in range(FIGURES):
        s.figure[figure] = mission_of(t).figure[figure]
        if s.figure[figure].status == PRESENT:
            put_on_board(t, figure)
    s.open_doors = mission_of(t).open_doors
    s.supplies, s.now.lure = bit(mission_of(t).supplies) - 1, NOWHERE


cdef void _next_arrival(const Table* t) noexcept nogil:
    """A zombie that has no free entry point or no miniature is lost."""
    cdef State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef int entry, die
    s.choices = 0
    for entry in range(m.entries if s.arrivals and spare_zombies(t) else 0):
        if not contains(s.occupied, m.entry[entry]):
            s.place[s.choices] = m.entry[entry]
            s.choices += 1
    if not s.choices:
        s.arrivals = 0
        ask(t, s.phase, D_ACTIVATE)
        return
    s.arriving = ZED
    if m.ragers_on:
        die = roll(t, FOR_ARRIVALS, 20)
        tell(t, E_DIE, die, 20, 0)
        s.arriving = RAGER if die <= m.ragers_on else ZED
    ask(t, s.phase, D_ENTER)


cdef void draw_arrivals(const Table* t) noexcept nogil:
    """The mission's reinforcements, and those that the noise markers bring. All of this is designed."""
    cdef State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef int marker, die
    s.arrivals = m.reinforcements
    for marker in range(s.noises if m.entries else 0):
        die = roll(t, FOR_ARRIVALS, 20)
        tell(t, E_DIE, die, 20, 0)
        s.arrivals += die <= m.draws_on[s.volume[marker]]
    _next_arrival(t)


cdef void enter(const Table* t, int square) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int zombie = lowest(spare_zombies(t))
    raise_zombie(t, zombie, s.arriving, square)
    tell(t, E_ENTERS, zombie, s.arriving, square)
    s.arrivals -= 1
    _next_arrival(t)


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


cdef void score_the_objective(const Table* t) noexcept nogil:
    cdef uint64_t figures = everyone(t)
    cdef int figure, seat, holders = 0
    while figures:
        figure = pop(&figures)
        holders |= (stage_of(t).terrain[figure_of(t, figure).at] == EXIT) << figure_of(t, figure).seat
    for seat in range(SEATS):
        if holders == 1 << seat:
            state_of(t).score[seat] += mission_of(t).hold_points
            tell(t, E_HOLDS, seat, mission_of(t).hold_points, 0)


cdef void call_time(const Table* t) noexcept nogil:
    """Who wins when the turns run out, which is designed."""
    cdef const State* s = state_of(t)
    if not mission_of(t).versus:
        if mission_of(t).exits or s.supplies:
            win(t, 1 << CONTROLLER, OUT_OF_TIME)
        else:
            win(t, 1 << HEROES, HELD_OUT)
    elif s.score[0] == s.score[1]:
        end_drawn(t, ON_POINTS)
    else:
        win(t, 1 if s.score[0] > s.score[1] else 2, ON_POINTS)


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
