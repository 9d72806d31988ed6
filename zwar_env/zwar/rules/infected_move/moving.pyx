"""One infected's turn under the automatic rules."""

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport bit, has, lowest, several
from zwar_env.core.geometry.board cimport door_at, neighbour
from zwar_env.core.grid cimport NOWHERE, direction_to
from ...board.figures cimport at_large, breed_of, infected_on, is_active, is_free, occupy, vacate
from ...engine.actions cimport ASK_CHASE, ASK_STEP, A_AUTO, A_HERO, A_MOVE
from ...engine.flow cimport allow, allow_each, allow_heroes, ask, finish, push
from ...engine.mission cimport Breed
from ...engine.state cimport RUNNING, Frame, Infected, Mover, State, World
from ...enums cimport DIRECTOR, FRENZY, F_CONTROLLED, F_MOVER, HASTE, MAX_HEROES, NOBODY
from ..attacking.alert cimport earn_shots, take_owed_shots
from ..infected_spawn.placing cimport forget_infected, nearest_free_square
from .grappling cimport grab, heroes_to_grab
from .hunting cimport ONES, at_most, nearnesses, route_of, start_hunt, weigh_heroes
from .routes cimport free_steps, heading_for, meets_closed_door, passing_steps, shorter_steps, straightest
from .senses cimport Hunt, break_tie, director_chooses, face_step


cdef void start_mover(World* w, int unit, bint arriving) noexcept nogil:
    cdef int controller = w.state.unit[unit].controller
    w.state.mover = Mover(unit, NOBODY, 0, w.state.effect[<int>FRENZY] != 0, arriving, arriving, False)
    if controller != NOBODY:
        w.state.mover.charging = True
        push(w, F_CONTROLLED, controller)
    else:
        push(w, F_MOVER, NOBODY).step = ARRIVE if arriving else LOOK


cdef void end_mover(World* w) noexcept nogil:
    cdef State* s = w.state
    if s.mover.passing:  # only an arrival that could not enter: it is lost
        forget_infected(w, s.mover.unit)
        memset(s.owed_shots, 0, sizeof(s.owed_shots))
    s.mover = Mover(NOBODY, NOBODY, 0, False, False, False, False)
    finish(w)


cdef int movement_left(const World* w) noexcept nogil:
    cdef const Mover* mover = &w.state.mover
    cdef const Breed* breed = breed_of(w, mover.unit)
    return (breed.charge if mover.charging else breed.move) + w.state.effect[<int>HASTE] - mover.spent


cdef inline void _enter(World* w, int square, bint watched) noexcept nogil:
    """Step onto a square, or into one that is taken. Alert fire waits for a free one."""
    cdef Mover* mover = &w.state.mover
    cdef Infected* infected = &w.state.unit[mover.unit]
    cdef int hero, owed = 0
    if not mover.passing:
        vacate(w, infected.at)
    mover.spent += 1
    mover.passing = not is_free(w, square)
    infected.at = square
    w.state.sightlines.known &= ~bit(mover.unit)
    if watched:
        earn_shots(w, square)
    if not mover.passing:
        mover.arriving = False
        occupy(w, square, False)
        for hero in range(MAX_HEROES):
            owed |= w.state.owed_shots[hero]
        if owed:
            take_owed_shots(w, mover.unit)


cdef inline void _take_step(World* w, int direction, int goal, bint watched) noexcept nogil:
    cdef int square = w.state.unit[w.state.mover.unit].at
    face_step(w, w.state.mover.unit, direction, goal)
    if meets_closed_door(w, square, direction):
        w.state.closed &= ~bit(door_at(w.board, square, direction))
        w.state.mover.spent += 1
    else:
        _enter(w, neighbour(w.board, square, direction), watched)


cdef void advance_mover(World* w, int direction, int goal) noexcept nogil:
    """Spend a movement point on a step, or on the closed door in its way."""
    _take_step(w, direction, goal, True)


cdef void mover_grabs(World* w, int hero) noexcept nogil:
    cdef int unit = w.state.mover.unit, square = w.state.hero[hero].at
    cdef int direction = direction_to(w.state.unit[unit].at, square)
    if direction >= 0:
        face_step(w, unit, direction, square)
    end_mover(w)
    grab(w, hero, unit)


cdef void _arrive(World* w, Frame* f) noexcept nogil:
    cdef int unit = w.state.mover.unit, square = w.state.unit[unit].at
    w.state.on_board &= ~bit(unit)  # lest it find itself there
    if not is_free(w, square) and infected_on(w, square) == NOBODY:
        square = nearest_free_square(w, square)
    w.state.on_board |= bit(unit)
    if square == NOWHERE:
        end_mover(w)
    else:
        f.step = LOOK
        _enter(w, square, True)


cdef inline void _look(World* w, Frame* f, Hunt* hunt) noexcept nogil:
    """Find whom the mover can grab (`count` is then set) or, failing that, its best targets."""
    cdef Mover* mover = &w.state.mover
    cdef int square = w.state.unit[mover.unit].at
    cdef bint sensed = False, hunting = hunt.detectable and is_active(w, square)
    cdef uint64_t near = 0
    if not at_large(w, mover.unit):
        end_mover(w)
        return
    if mover.passing and mover.target != NOBODY:  # it is committed until it lands
        f.step = ADVANCE
        return
    if hunting:
        near = nearnesses(w, hunt, square)
    f.set = heroes_to_grab(w, square) if at_most(near, ONES) and not mover.passing else 0
    f.count = f.set != 0
    if not f.set:
        if hunting:
            f.set = weigh_heroes(w, hunt, mover.unit, square, near, mover.target if mover.sensed else NOBODY, &sensed)
        mover.sensed = sensed
        mover.charging |= sensed
    if not f.set or mover.passing and not mover.charging:
        end_mover(w)
        return
    f.step = TARGET_CHOSEN
    if mover.target != NOBODY and has(f.set, mover.target):
        w.state.found = mover.target
    elif several(f.set) and (f.count or movement_left(w) > 0):
        f.step = CHOOSE_TARGET
    else:
        w.state.found = lowest(f.set)  # with no movement left only its facing is at stake


cdef inline void _advance(World* w, Frame* f, const Hunt* hunt) noexcept nogil:
    cdef const Mover* mover = &w.state.mover
    cdef int shorter, free, steps = 0, movement = movement_left(w), square = w.state.unit[mover.unit].at
    cdef const uint16_t* route
    f.square = w.state.hero[mover.target].at
    if w.board.staircases:
        f.square = heading_for(w, square, mover.target, mover.charging)
    route = route_of(w, hunt, f.square)
    shorter = shorter_steps(w, route, square, w.state.sealed)
    free = free_steps(w, square, shorter)
    if movement > 0:
        steps = 0 if mover.passing else free
        if not steps and mover.charging:
            steps = passing_steps(w, route, square, f.square, movement)
    if not steps:
        if shorter:
            face_step(w, mover.unit, straightest(w, square, f.square, free or shorter), f.square)
        end_mover(w)
    elif director_chooses(w) and several(steps):
        f.step, f.set = STEP_ANSWERED, steps
        ask(w, DIRECTOR, ASK_STEP, square)
        allow_each(w, A_MOVE, steps)
        allow(w, A_AUTO)
    else:
        f.step = LOOK
        _take_step(w, straightest(w, square, f.square, steps), f.square, hunt.watched)


cdef void _settle(World* w, Frame* f) noexcept nogil:
    """The steps that are seldom taken: an arrival, a tie, and the director's answers."""
    cdef State* s = w.state
    if f.step == ARRIVE:
        _arrive(w, f)
    elif f.step == CHOOSE_TARGET:
        if director_chooses(w):
            f.step = TARGET_ANSWERED
            ask(w, DIRECTOR, ASK_CHASE, s.unit[s.mover.unit].at)
            allow_heroes(w, A_HERO, f.set)
            allow(w, A_AUTO)
        else:
            f.step = TARGET_CHOSEN
            break_tie(w, f.set)
    elif s.answer == A_AUTO:
        s.automatic = True
        f.step = CHOOSE_TARGET if f.step == TARGET_ANSWERED else ADVANCE
    elif f.step == TARGET_ANSWERED:
        f.step, s.found = TARGET_CHOSEN, s.answer - A_HERO
    else:
        f.step = LOOK
        advance_mover(w, s.answer - A_MOVE, f.square)


cdef void drive_mover(World* w, Frame* f, Hunt* hunt) noexcept nogil:
    """Run the mover's frame until it ends, or waits for another frame or a seat."""
    cdef State* s = w.state
    cdef int depth = s.depth
    while s.depth == depth and f.kind == F_MOVER and s.seat == RUNNING:
        if f.step == LOOK:
            _look(w, f, hunt)
        if f.step == TARGET_CHOSEN and f.count:
            mover_grabs(w, s.found)
        elif f.step == TARGET_CHOSEN or f.step == ADVANCE:
            if f.step == TARGET_CHOSEN:
                s.mover.target = s.found
            _advance(w, f, hunt)
        elif s.depth == depth:
            _settle(w, f)


cdef void run_mover(World* w, Frame* f) noexcept nogil:
    """`set` holds the tied heroes or steps, and `square` is where the mover is heading."""
    cdef Hunt hunt
    start_hunt(w, &hunt)
    drive_mover(w, f, &hunt)
