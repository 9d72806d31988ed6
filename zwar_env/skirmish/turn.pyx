"""A turn is a combat phase for each player: the AP pool, morale tests or new zombies, and then activations."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from ..core.bits cimport bit, contains, lowest, pop
from ..core.board cimport door_at
from ..core.grid cimport NOWHERE, OFFSET
from ..kit.engine cimport END, PASS, ask, roll, stage_of, tell
from .action_points cimport HALF_CIRCLE, cost_of, eighths_between, heading_of
from .damage cimport reanimate
from .ground cimport combatants
from .hand_to_hand cimport defend, strike
from .missile_combat cimport fire, shoot, spot, throw_grenade
from .mission cimport (
    A_TEST, FIGURES, FIRST_AID, LOUD, MOVING, PRESENT, RAGER, RUNNING, STATIONARY, STEADY,
    SURVIVORS, UNARMED, WINDOW, ZED, Dice, Figure, Mission,
)
from .modifiers cimport in_hand, passes
from .morale cimport test_morale
from .movement cimport inches_of, move_to
from .noise cimport lure_of, make_noise, senses_prey
from .state cimport (
    A_ACTIVATE, A_AID, A_AIM, A_CLIMB, A_CLOSE, A_CRAWL, A_DIVE, A_FIRE, A_MELEE, A_NOISE, A_OPEN, A_PLACE, A_PRONE,
    A_PUNCH, A_RELOAD, A_RUN, A_SPOT, A_STAND, A_STEP, A_STOP, A_TEMPLATE, A_THROW, A_TURN, CONTROLLER, D_ACTION,
    D_ACTIVATE, D_DEFEND, D_ENTER, D_GO_FIRM, D_MOVE, D_TEMPLATE, E_AIDS, E_AIMS, E_CLOSES, E_DIE, E_ENTERS,
    E_GOES_PRONE, E_HALF_THROUGH, E_INFECTED, E_INITIATIVE, E_OPENS, E_POOL, E_RELOADS, E_RETRIEVES, E_STANDS, E_STOPS,
    E_TURNS, FOR_ARRIVALS, FOR_COMBAT, FOR_POOLS, NOBODY, Activation, State, active, everyone, is_zombie, mission_of,
    profile_of, put_on_board, roll_dice, state_of,
)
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


cdef inline void _attend_to(const Table* t, int figure) noexcept nogil:
    memset(&state_of(t).now, 0, sizeof(Activation))
    state_of(t).now.figure, state_of(t).now.lure = figure, NOWHERE


cdef void _next_test(const Table* t) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int decision
    while not decided(t):
        if not s.untested:
            ask(t, s.phase, D_ACTIVATE)
            return
        _attend_to(t, lowest(s.untested))
        s.untested &= s.untested - 1
        decision = test_morale(t)
        if decision >= 0:
            ask(t, s.phase, decision)
            return


cdef inline uint64_t _spare_zombies(const Table* t) noexcept nogil:
    return (bit(FIGURES) - bit(SURVIVORS)) & ~everyone(t)


cdef void _next_arrival(const Table* t) noexcept nogil:
    """A zombie that has no free entry point or no miniature is lost."""
    cdef State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef int entry, die
    s.choices = 0
    for entry in range(m.entries if s.arrivals and _spare_zombies(t) else 0):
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


cdef void _enter(const Table* t, int square) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int zombie = lowest(_spare_zombies(t))
    cdef Figure* f = &s.figure[zombie]
    memset(f, 0, sizeof(Figure))
    f.at, f.dropped_at, f.threat = square, NOWHERE, NOBODY
    f.status, f.seat, f.profile = PRESENT, CONTROLLER, s.arriving
    put_on_board(t, zombie)
    tell(t, E_ENTERS, zombie, s.arriving, square)
    s.arrivals -= 1
    _next_arrival(t)


cdef void _begin_phase(const Table* t, int seat) noexcept nogil:
    cdef State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef bint zombies = seat == CONTROLLER and not m.versus
    cdef uint64_t rest = s.side[seat]
    cdef int figure, marker, die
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
    if not zombies:
        _next_test(t)
        return
    s.arrivals = m.reinforcements
    for marker in range(s.noises if m.entries else 0):
        die = roll(t, FOR_ARRIVALS, 20)
        tell(t, E_DIE, die, 20, 0)
        s.arrivals += die <= m.draws_on[s.volume[marker]]
    _next_arrival(t)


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


cdef void _carry_on(const Table* t) noexcept nogil:
    """An action is whole."""
    cdef State* s = state_of(t)
    s.now.aim = s.now.inches = 0
    if decided(t):
        return
    if active(t).status != PRESENT:
        ask(t, s.phase, D_ACTIVATE)
        return
    if is_zombie(active(t)) and not s.now.hunting:
        s.now.hunting = senses_prey(t, s.now.figure)
    ask(t, s.phase, D_ACTION)


cdef void _step(const Table* t, int direction, int decision) noexcept nogil:
    """One inch. A move may bend freely. It ends in hand-to-hand combat, unless the figure is leaving one."""
    cdef State* s = state_of(t)
    cdef Figure* f = active(t)
    cdef bint held
    f.facing, s.now.inches = direction, s.now.inches - 1
    move_to(t, s.now.figure, f.at + OFFSET[direction])
    held = combatants(t, f) != 0
    f.may_leave &= held
    if s.now.inches and f.status == PRESENT and (f.may_leave or not held):
        if is_zombie(f) and not s.now.hunting:
            s.now.hunting = senses_prey(t, s.now.figure)
        ask(t, s.phase, decision)
    elif decision == D_GO_FIRM:
        _next_test(t)
    else:
        _carry_on(t)


cdef void _move(const Table* t, int action, int direction) noexcept nogil:
    cdef State* s = state_of(t)
    cdef Figure* f = active(t)
    if action >= A_CLIMB and is_zombie(f) and stage_of(t).edge[f.at][direction] == WINDOW and f.window != 1 + direction:
        f.window, f.window_turn = 1 + direction, s.head.turn
        tell(t, E_HALF_THROUGH, s.now.figure, 0, 0)
        _carry_on(t)
        return
    s.now.aim, s.now.inches, f.pace = 0, 1, MOVING
    if action < A_CRAWL:
        s.now.inches = inches_of(t, f, action >= A_RUN)
        if action >= A_RUN or (f.profile == RAGER and s.now.inches > 1):
            f.pace = RUNNING
    elif A_DIVE <= action < A_TURN:
        f.prone = True
        tell(t, E_GOES_PRONE, s.now.figure, 0, 0)
    _step(t, direction, D_MOVE)


cdef void _first_aid(const Table* t, int patient) noexcept nogil:
    cdef Figure* f = &state_of(t).figure[patient]
    f.aided = True
    tell(t, E_AIDS, state_of(t).now.figure, patient, 0)
    if passes(t, FOR_COMBAT, profile_of(t, active(t)).skill[<int>FIRST_AID]):
        f.infection += 1
        tell(t, E_INFECTED, patient, f.infection, 0)


cdef void _small_action(const Table* t, int action) noexcept nogil:
    cdef Figure* f = active(t)
    cdef int event = E_RETRIEVES
    if action == A_NOISE:
        make_noise(t, f, LOUD)
        return
    if action == A_STOP:
        f.pace, event = STATIONARY, E_STOPS
    elif action == A_PRONE:
        f.pace, f.prone, event = STATIONARY, True, E_GOES_PRONE
    elif action == A_STAND:
        f.prone, event = False, E_STANDS
    elif action == A_RELOAD:
        f.loaded, event = True, E_RELOADS
    else:
        f.dropped_at = NOWHERE
    tell(t, event, state_of(t).now.figure, 0, 0)


cdef void _take_action(const Table* t, int action) noexcept nogil:
    cdef State* s = state_of(t)
    cdef Figure* f = active(t)
    cdef int cost = cost_of(t, action), heading = heading_of(t, action), target = (action - A_FIRE) % FIGURES
    s.pool, s.now.spent = s.pool - cost, s.now.spent + cost
    if heading >= 0:
        s.now.turned += eighths_between(f.facing, heading)
        s.now.turned -= HALF_CIRCLE if s.now.turned > HALF_CIRCLE else 0  # paid for
        f.facing = heading
    if A_TURN <= action < A_STEP:
        tell(t, E_TURNS, s.now.figure, heading, 0)
        return
    if action == A_AIM:
        s.now.aim += 1
        tell(t, E_AIMS, s.now.figure, 2 * s.now.aim, 0)
        return
    if action < A_OPEN:
        _move(t, action, heading)
        return
    if action < A_FIRE:
        s.open_doors ^= bit(door_at(stage_of(t).board, f.at, heading))
        tell(t, E_OPENS if action < A_CLOSE else E_CLOSES, s.now.figure, heading, 0)
    elif action < A_THROW:
        if fire(t, target):
            ask(t, s.phase, D_TEMPLATE)
            return
    elif action < A_MELEE:
        throw_grenade(t, target)
    elif action < A_SPOT:
        if strike(t, target, in_hand(f) if action < A_PUNCH else UNARMED):
            ask(t, 1 - s.phase, D_DEFEND)
            return
    elif action < A_ACTIVATE:
        spot(t, target)
    elif action < A_PLACE:
        _first_aid(t, action - A_AID)
    else:
        _small_action(t, action)
    _carry_on(t)


cdef void _activate(const Table* t, int figure) noexcept nogil:
    cdef State* s = state_of(t)
    _attend_to(t, figure)
    s.acted |= bit(figure)
    if is_zombie(active(t)):
        s.now.lure = lure_of(t, active(t).at)
    _carry_on(t)


cdef void _flee(const Table* t, int square) noexcept nogil:
    cdef Figure* f = active(t)
    if square != f.at:
        f.prone, f.pace, f.may_leave = False, MOVING, False
        move_to(t, state_of(t).now.figure, square)
    _next_test(t)


cdef void act(const Table* t, int action) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int decision = s.head.decision
    if decision == D_ACTION:
        if action == END:
            ask(t, s.phase, D_ACTIVATE)
        else:
            _take_action(t, action)
    elif decision == D_MOVE or decision == D_GO_FIRM:
        if action != PASS:
            _step(t, action - A_STEP, decision)
        elif decision == D_MOVE:
            _carry_on(t)
        else:
            _next_test(t)
    elif decision == D_ACTIVATE:
        if action == END:
            _end_phase(t)
        else:
            _activate(t, action - A_ACTIVATE)
    elif decision == D_DEFEND:
        defend(t, action)
        _carry_on(t)
    elif decision == D_TEMPLATE:
        shoot(t, action - A_TEMPLATE)
        _carry_on(t)
    elif decision == D_ENTER:
        _enter(t, s.place[action - A_PLACE])
    else:
        _flee(t, s.place[action - A_PLACE])
