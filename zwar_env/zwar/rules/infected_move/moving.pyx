"""One infected's turn under the automatic rules."""

from libc.string cimport memset

from zwar_env.core.bits cimport bit, has, lowest, several
from zwar_env.core.geometry.board cimport door_at, neighbour
from zwar_env.core.grid cimport NOWHERE, direction_to
from ...board.figures cimport at_large, breed_of, infected_on, is_free, occupy, vacate
from ...engine.actions cimport ASK_CHASE, ASK_STEP, A_AUTO, A_HERO, A_MOVE
from ...engine.flow cimport allow, allow_each, allow_heroes, ask, finish, push
from ...engine.mission cimport Breed
from ...engine.state cimport Frame, Infected, Mover, State, World
from ...enums cimport DIRECTOR, FRENZY, F_CONTROLLED, F_MOVER, HASTE, NOBODY
from ..attacking.alert cimport earn_shots, take_owed_shots
from ..infected_spawn.placing cimport forget_infected, nearest_free_square
from .grappling cimport grab, heroes_to_grab
from .routes cimport heading_for, meets_closed_door, next_step, steps_towards, straightest
from .senses cimport best_targets, break_tie, director_chooses, face_step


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


cdef void _enter(World* w, int square) noexcept nogil:
    """Step onto a square, or into one that is taken. Alert fire waits for a free one."""
    cdef Mover* mover = &w.state.mover
    cdef Infected* infected = &w.state.unit[mover.unit]
    if not mover.passing:
        vacate(w, infected.at)
    mover.spent += 1
    mover.passing = not is_free(w, square)
    infected.at = square
    w.state.sightlines.known &= ~bit(mover.unit)
    earn_shots(w, square)
    if not mover.passing:
        mover.arriving = False
        occupy(w, square, False)
        take_owed_shots(w, mover.unit)


cdef void advance_mover(World* w, int direction, int goal) noexcept nogil:
    """Spend a movement point on a step, or on the closed door in its way."""
    cdef int square = w.state.unit[w.state.mover.unit].at
    face_step(w, w.state.mover.unit, direction, goal)
    if meets_closed_door(w, square, direction):
        w.state.closed &= ~bit(door_at(w.board, square, direction))
        w.state.mover.spent += 1
    else:
        _enter(w, neighbour(w.board, square, direction))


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
        _enter(w, square)


cdef void _look(World* w, Frame* f) noexcept nogil:
    """Find whom the mover can grab (`count` is then set) or, failing that, its best targets."""
    cdef Mover* mover = &w.state.mover
    cdef int square = w.state.unit[mover.unit].at
    cdef bint sensed
    if not at_large(w, mover.unit):
        end_mover(w)
        return
    if mover.passing and mover.target != NOBODY:  # it is committed until it lands
        f.step = ADVANCE
        return
    f.set = 0 if mover.passing else heroes_to_grab(w, square)
    f.count = f.set != 0
    if not f.set:
        f.set = best_targets(w, mover.unit, square, mover.target if mover.sensed else NOBODY, &sensed)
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


cdef void _advance(World* w, Frame* f) noexcept nogil:
    cdef const Mover* mover = &w.state.mover
    cdef int steps = 0, direction, movement = movement_left(w), square = w.state.unit[mover.unit].at
    f.square = heading_for(w, square, mover.target, mover.charging)
    if movement > 0:
        steps = steps_towards(w, square, f.square, movement, mover.charging, mover.passing)
    if not steps:
        direction = next_step(w, square, f.square)
        if direction >= 0:
            face_step(w, mover.unit, direction, f.square)
        end_mover(w)
    elif several(steps) and director_chooses(w):
        f.step, f.set = STEP_ANSWERED, steps
        ask(w, DIRECTOR, ASK_STEP, square)
        allow_each(w, A_MOVE, steps)
        allow(w, A_AUTO)
    else:
        f.step = LOOK
        advance_mover(w, straightest(w, square, f.square, steps), f.square)


cdef void run_mover(World* w, Frame* f) noexcept nogil:
    """`set` holds the tied heroes or steps, and `square` is where the mover is heading."""
    cdef State* s = w.state
    if f.step == LOOK:
        _look(w, f)
    elif f.step == TARGET_CHOSEN:
        if f.count:
            mover_grabs(w, s.found)
        else:
            s.mover.target = s.found
            _advance(w, f)
    elif f.step == ADVANCE:
        _advance(w, f)
    elif f.step == ARRIVE:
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
