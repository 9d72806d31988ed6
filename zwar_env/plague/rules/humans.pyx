"""The humans' actions: AP, movement, carrying the wounded, and getting in and out of the car."""

from zwar_env.core.bits cimport bit, contains
from zwar_env.core.grid cimport NOWHERE, OFFSET, SIDES
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport END, PASS, WALL, allow, allow_each, stage_of, tell
from ..engine.ground cimport is_vacant, next_to, swarm
from ..engine.mission cimport CAR_DOORS, DREAD, HANDS, MAX_HUMANS, Mission, mission_of
from ..engine.state cimport (
    A_ACTIVATE, A_AIM, A_BARRICADE, A_BOARD, A_BREACH, A_DISCARD, A_HELP, A_ITEM, A_LEAVE, A_LIFT, A_MOVE, A_REROLL,
    A_SACRIFICE, A_SEARCH, A_START, A_UNBARRICADE, D_HUMAN, D_ITEM, D_REROLL, D_TARGET, E_AIMED, E_BOARDED, E_LEFT,
    E_LIFTED, E_MOVED, E_PUT_DOWN, E_SACRIFICED, E_STOPPED, LIVES, LIVING, NOBODY, SUCCESS, Human, State, actor, among,
    find_crowd, full_ap, in_force, is_barricading, state_of,
)
from ..observation.focus cimport allow_square, square_from
from .attacks cimport bite
from .barricades cimport drop_idle_work, leave_work, may_work, work_of, work_on
from .items cimport choose_item, items_for, offer_stuff, offer_targets, search, settle_roll, use_item
from .order cimport has_a_say, may_sacrifice
from .steps cimport offer_steps, step_cost
from .victory cimport CAR_AP, may_start, start_car, unsearched


cdef void start_humans(const Table* t) noexcept nogil:
    cdef State* s = state_of(t)
    cdef Human* human
    cdef int number, dread = in_force(t, DREAD)
    drop_idle_work(t)
    for number in range(mission_of(t).humans):
        human = &s.human[number]
        human.ap = max(0, full_ap(human) - human.overload - (dread if dread and swarm(t, human) else 0))
        human.ended = human.stopped = human.aimed = human.rerolled = False
    s.head.decision, s.active, s.ready = D_HUMAN, NOBODY, 0
    s.switched = s.tried_car = s.declined = 0


cdef void offer_on_foot(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef const Human* human = actor(t)
    cdef const Human* other
    cdef int number, job, side, wounded = 0
    cdef bint beside
    if not human.stopped:
        offer_steps(t, False, human.at, human.ap)
    for side in range(SIDES):
        if stage_of(t).edge[human.at][side] > WALL:
            for job in range(A_BARRICADE + side, A_BREACH, 4):
                if may_work(t, human.at, job):
                    allow(t, job)
    for number in range(m.humans):
        other = &s.human[number]
        beside = (other.fate == LIVING) & (not other.aboard) & next_to(t, human.at, other.at)
        wounded |= (beside & (other.lives < LIVES)) << number
        if beside & is_barricading(other.job) and may_work(t, other.at, other.job):
            allow(t, A_HELP + number)
    allow_each(t, A_LIFT, wounded if s.carried == NOBODY else 0)
    if human.sacrificed or (s.carried != NOBODY and s.human[s.carried].sacrificed):
        return
    if human.ap >= CAR_AP and not human.stopped and door_of_car(t) >= 0 and not unsearched(t):
        allow(t, A_BOARD)


cdef int door_of_car(const Table* t) noexcept nogil:
    """The door at which the active human stands, or -1."""
    cdef int door
    for door in range(mission_of(t).car_doors):
        if mission_of(t).car_door[door] == actor(t).at:
            return door
    return -1


cdef void offer_action(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef const Human* human = actor(t)
    cdef int number
    if s.foothold != NOWHERE:
        offer_steps(t, False, human.at, human.ap)
        return
    allow(t, END)
    for number in range(m.humans if s.carried == NOBODY and not s.switched else 0):
        if number != s.active and has_a_say(t, number):
            allow(t, A_ACTIVATE + number)
    if may_sacrifice(t, human):
        allow(t, A_SACRIFICE)
    if not human.lives:
        return
    if human.overload:
        allow(t, A_DISCARD)
    if human.ap:
        offer_stuff(t)
    if human.aboard:
        if may_start(t):
            allow(t, A_START)
        for number in range(m.car_doors if human.ap >= CAR_AP else 0):
            if is_vacant(t, m.car_door[number]):
                allow(t, A_LEAVE + number)
    elif human.ap:
        offer_on_foot(t)


cdef void offer_human(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef int index
    if s.head.decision == D_HUMAN:
        offer_action(t)
    elif s.head.decision == D_ITEM:
        allow_each(t, A_ITEM, items_for(t, s.pending))
    elif s.head.decision == D_TARGET:
        offer_targets(t)
    elif s.head.decision == D_REROLL:
        allow(t, PASS)
        allow(t, A_REROLL)
    else:
        for index in range(s.visited):
            if is_vacant(t, s.trail[index]):
                allow_square(t, actor(t).at, s.trail[index])


cdef void put(const Table* t, int square) noexcept nogil:
    """The active human, with whoever is carried."""
    cdef State* s = state_of(t)
    actor(t).at = square
    if s.carried != NOBODY:
        s.human[s.carried].at = square


cdef void walk(const Table* t, int side) noexcept nogil:
    cdef State* s = state_of(t)
    cdef Human* human = actor(t)
    cdef int square = human.at + OFFSET[side], origin = human.at if s.foothold == NOWHERE else s.foothold
    if contains(s.horde, square) and bite(t, square, s.active) == SUCCESS:
        human.ap, human.stopped, s.foothold = max(0, human.ap - 1), True, NOWHERE
        put(t, origin)
        tell(t, E_STOPPED, s.active, origin, 0)
        return
    human.ap -= step_cost(t, False, human.at, side)
    s.foothold = NOWHERE if is_vacant(t, square) else origin
    put(t, square)
    tell(t, E_MOVED, s.active, square, 0)
    if s.carried != NOBODY:
        s.trail[s.visited] = square
        s.visited += 1


cdef void lift(const Table* t, int wounded) noexcept nogil:
    cdef State* s = state_of(t)
    actor(t).ap -= 1
    s.trail[0], s.trail[1], s.visited = s.human[wounded].at, actor(t).at, 2
    tell(t, E_LIFTED, s.active, wounded, 0)
    leave_work(t, wounded)
    s.carried, s.human[wounded].at = wounded, actor(t).at


cdef void board(const Table* t) noexcept nogil:
    cdef State* s = state_of(t)
    put(t, mission_of(t).car_seat[door_of_car(t)])
    actor(t).ap -= CAR_AP
    actor(t).aboard = True
    tell(t, E_BOARDED, s.active, 0, 0)
    if s.carried != NOBODY:
        s.human[s.carried].aboard = True
        tell(t, E_BOARDED, s.carried, 0, 0)
    s.carried, s.visited = NOBODY, 0


cdef void take_action(const Table* t, int action) noexcept nogil:
    cdef State* s = state_of(t)
    cdef Human* human = actor(t)
    s.declined = s.declined | bit(s.active) if action == END else 0
    if human.job and action != END and work_of(t, s.active, action) != work_of(t, s.active, human.job):
        leave_work(t, s.active)
    if action == END:
        human.ap, human.ended = 0, True
    elif among(action, A_MOVE, SIDES):
        walk(t, action - A_MOVE)
    elif among(action, A_UNBARRICADE, SIDES):
        human.job, human.tool = action, HANDS
        work_on(t, s.active)
    elif among(action, A_HELP, MAX_HUMANS):
        work_on(t, action - A_HELP)
    elif among(action, A_LIFT, MAX_HUMANS):
        lift(t, action - A_LIFT)
    elif among(action, A_LEAVE, CAR_DOORS):
        human.ap, human.aboard = human.ap - CAR_AP, False
        put(t, mission_of(t).car_door[action - A_LEAVE])
        tell(t, E_LEFT, s.active, human.at, 0)
    elif action == A_AIM:
        human.ap, human.aimed = human.ap - 1, True
        tell(t, E_AIMED, s.active, 0, 0)
    elif action == A_SEARCH:
        search(t)
    elif action == A_BOARD:
        board(t)
    elif action == A_START:
        start_car(t)
    elif action == A_SACRIFICE:
        human.sacrificed = True
        tell(t, E_SACRIFICED, s.active, 0, 0)
    else:
        s.pending, s.head.decision = action, D_ITEM


cdef void act_human(const Table* t, int action) noexcept nogil:
    cdef State* s = state_of(t)
    s.switched = among(action, A_ACTIVATE, MAX_HUMANS)
    if s.switched:
        s.active = action - A_ACTIVATE
        return
    if s.head.decision == D_HUMAN:
        take_action(t, action)
    elif s.head.decision == D_ITEM:
        choose_item(t, action - A_ITEM)
    elif s.head.decision == D_TARGET:
        s.target = square_from(actor(t).at, action)
        use_item(t)
    elif s.head.decision == D_REROLL:
        settle_roll(t, action == A_REROLL)
    else:
        s.human[s.carried].at = square_from(actor(t).at, action)
        tell(t, E_PUT_DOWN, s.active, s.carried, s.human[s.carried].at)
        s.carried, s.visited, s.head.decision = NOBODY, 0, D_HUMAN
    if s.head.decision == D_HUMAN:
        find_crowd(t, s.crowd)
        actor(t).aimed = action == A_AIM  # an aim serves only the very next action
        s.pending = s.target = s.item = s.result = 0
