"""The six phases of a turn."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport lowest
from zwar_env.core.grid cimport NOWHERE
from ..board.figures cimport heroes_in_play, in_play, occupy
from ..engine.actions cimport ASK_INITIATIVE, A_FIRST, A_SECOND
from ..engine.flow cimport allow, ask_hero, push
from ..engine.state cimport Frame, Hero, State, World
from ..enums cimport (
    AGENT_Z, COOP, END_PHASE, F_EVENTS, F_HERO_MOVE, F_INFECTED_MOVE, F_INFECTION, F_LOOT, F_SPAWN, HERO_MOVE,
    HERO_MOVE_WINDOW, INFECTED_MOVE, INFECTED_MOVE_WINDOW, INFECTED_SPAWN, INFECTION_TEST, IN_PLAY, NOBODY, PLAIN_DICE,
    WAITING,
)
from .agent_z.roll_offs cimport roll_off
from .director.director_cards cimport open_window
from .end_phase cimport end_phase
from .infected_spawn.placing cimport nearest_free_square
from .infection_test cimport refresh_ap
from .missions.goals cimport update_goals


cdef void enter_board(World* w, int hero) noexcept nogil:
    """Bring on an Agent whose turn to enter has come, as near to their start as there is room."""
    cdef Hero* agent = &w.state.hero[hero]
    cdef int square
    if agent.status == WAITING and w.mission.role[agent.role].enters <= max(1, <int>w.state.turn):
        square = nearest_free_square(w, agent.at)
        if square != NOWHERE:
            agent.at, agent.status = square, IN_PLAY
            occupy(w, square, agent.prone)


cdef void _announce(World* w) noexcept nogil:
    cdef State* s = w.state
    cdef int hero
    cdef uint64_t heroes
    s.turn += 1
    s.phase, s.keyed_rolls = HERO_MOVE, 0
    s.may_play[0] = s.may_play[1] = True
    for hero in range(w.mission.heroes):
        enter_board(w, hero)
        if in_play(w, hero):
            refresh_ap(w, hero)
    heroes = heroes_in_play(w)
    update_goals(w)
    if w.mission.events:
        push(w, F_EVENTS, lowest(heroes) if heroes else 0)


cdef void _initiative(World* w, Frame* f) noexcept nogil:
    if w.mission.mode != AGENT_Z or heroes_in_play(w) != 3:
        f.step, w.state.first = LOOT, w.mission.mode == AGENT_Z and in_play(w, 1)
        return
    f.hero = roll_off(w, f, PLAIN_DICE)
    if f.hero != NOBODY:
        f.step = ORDER_CHOSEN
        ask_hero(w, f.hero, ASK_INITIATIVE)
        allow(w, A_FIRST)
        allow(w, A_SECOND)


cdef void _begin_phase(World* w, int phase) noexcept nogil:
    w.state.phase, w.state.automatic = phase, False


cdef void run_turn(World* w, Frame* f) noexcept nogil:
    """The bottom frame of a game in play; `hero` won the initiative."""
    cdef State* s = w.state
    cdef int step = f.step
    if step == INITIATIVE:
        _initiative(w, f)
        return
    f.step = ANNOUNCE if step == END else step + 1
    if step == ANNOUNCE:
        _announce(w)
    elif step == ORDER_CHOSEN:
        s.first = f.hero if s.answer == A_FIRST else 1 - f.hero
    elif step == LOOT:
        if w.mission.mode != COOP:
            push(w, F_LOOT, 0)
    elif step == HERO_CARDS:
        open_window(w, HERO_MOVE_WINDOW)
    elif step == HEROES:
        push(w, F_HERO_MOVE, NOBODY)
    elif step == INFECTED_CARDS:
        _begin_phase(w, INFECTED_MOVE)
        open_window(w, INFECTED_MOVE_WINDOW)
    elif step == INFECTED:
        push(w, F_INFECTED_MOVE, NOBODY)
    elif step == SPAWN:
        _begin_phase(w, INFECTED_SPAWN)
        push(w, F_SPAWN, NOBODY)
    elif step == INFECTION:
        _begin_phase(w, INFECTION_TEST)
        push(w, F_INFECTION, 0)
    else:
        _begin_phase(w, END_PHASE)
        end_phase(w)
