"""The conditions of victory."""

from zwar_env.core.bits cimport bit
from ...board.figures cimport heroes_in_play
from ...engine.mission cimport Mission
from ...engine.state cimport Hero, World
from ...enums cimport (
    AGENT_WINS, AGENT_Z, BY_DEATHMATCH, BY_ESCAPE, BY_GOALS, BY_OBJECTIVES, CAUSE_ESCAPE, CAUSE_FORFEIT, CAUSE_GOALS,
    CAUSE_OBJECTIVES, CAUSE_TURN_LIMIT, DEAD, DIRECTOR, DRAW, HEROES_WIN, INFECTED_WIN, LEFT, NOBODY, NO_CAUSE,
    UNDECIDED,
)


cdef void _end_game(World* w, int result, int cause) noexcept nogil:
    if w.state.result == UNDECIDED:
        w.state.result, w.state.cause = result, cause


cdef bint is_dead(const World* w, int hero) noexcept nogil:
    return w.state.hero[hero].status >= DEAD


cdef int prey_of(const World* w) noexcept nogil:
    """The Agent whose role is the prey, or NOBODY."""
    cdef int hero
    for hero in range(w.mission.roles):
        if w.state.hero[hero].role >= 0 and w.mission.role[w.state.hero[hero].role].prey:
            return hero
    return NOBODY


cdef int _by_score(const World* w) noexcept nogil:
    cdef int lead = w.state.hero[0].score - w.state.hero[1].score
    return DRAW if lead == 0 else AGENT_WINS + (lead < 0)


cdef void _judge_objectives(World* w, int death) noexcept nogil:
    cdef const Hero* agent = w.state.hero
    cdef int hero, own, other
    cdef int unclaimed = w.mission.goals - agent[0].score - agent[1].score
    cdef int cause = death if death != NO_CAUSE else <int>CAUSE_OBJECTIVES
    for hero in range(2):
        own, other = agent[hero].score, agent[1 - hero].score
        if own > other and (2 * own > w.mission.goals or is_dead(w, 1 - hero)
                            or is_dead(w, hero) and other + unclaimed <= own):
            _end_game(w, AGENT_WINS + hero, cause)
    if unclaimed == 0 or is_dead(w, 0) and is_dead(w, 1):
        _end_game(w, _by_score(w), cause)


cdef void judge(World* w, int death) noexcept nogil:
    """End the game if it is decided. `death` is the cause of a death that has just happened, if any."""
    cdef const Mission* m = w.mission
    cdef int hero, dead = 0, prey
    for hero in range(m.heroes):
        dead += is_dead(w, hero)
    if m.victory == BY_GOALS:
        # With nobody left on the board, an exit's object stays behind.
        if dead >= m.fatal_deaths or death != NO_CAUSE and not heroes_in_play(w):
            _end_game(w, INFECTED_WIN, death)
        elif m.goals and w.state.goals_done == bit(m.goals) - 1:
            _end_game(w, HEROES_WIN, CAUSE_GOALS)
    elif m.victory == BY_DEATHMATCH:
        if dead:
            _end_game(w, DRAW if dead == 2 else AGENT_WINS + is_dead(w, 0), death)
    elif m.victory == BY_OBJECTIVES:
        _judge_objectives(w, death)
    else:
        prey = prey_of(w)
        if is_dead(w, prey):
            _end_game(w, AGENT_WINS + 1 - prey, w.state.hero[prey].cause)
        elif w.state.hero[prey].status == LEFT:
            _end_game(w, AGENT_WINS + prey, CAUSE_ESCAPE)


cdef void run_out_of_turns(World* w) noexcept nogil:
    cdef int victory = w.mission.victory
    if victory == BY_GOALS:
        _end_game(w, INFECTED_WIN, CAUSE_TURN_LIMIT)
    elif victory == BY_ESCAPE:
        _end_game(w, AGENT_WINS + 1 - prey_of(w), CAUSE_TURN_LIMIT)
    else:
        _end_game(w, _by_score(w) if victory == BY_OBJECTIVES else DRAW, CAUSE_TURN_LIMIT)


cdef void concede(World* w, int seat) noexcept nogil:
    if w.mission.mode == AGENT_Z:
        _end_game(w, AGENT_WINS + 1 - seat, CAUSE_FORFEIT)
    else:
        _end_game(w, HEROES_WIN if seat == DIRECTOR else INFECTED_WIN, CAUSE_FORFEIT)


cdef int payoff(const World* w, int seat) noexcept nogil:
    cdef int result = w.state.result
    if result == UNDECIDED or result == DRAW:
        return 0
    if result >= AGENT_WINS:
        return 1 if result - AGENT_WINS == seat else -1
    return 1 if (result == INFECTED_WIN) == (seat == DIRECTOR) else -1
