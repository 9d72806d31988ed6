"""The loop that runs frames until a seat, or chance, must be waited for."""

from libc.stdint cimport uint32_t, uint64_t

from zwar_env.core.bits cimport bit, count_all, lowest, nth
from zwar_env.core.grid cimport DIRECTIONS
from zwar_env.core.rules cimport CHANCE, GAME_OVER, STOP_AT_DICE, STOP_AT_DRAWS, STOP_AT_END, STOP_AT_FORCED
from ..board.target_slots cimport number_targets
from ..enums cimport (
    DIRECTOR, FRAME_KINDS, F_ACTIVATION, F_ALERT, F_ATTACK, F_BLAST, F_CARDS, F_CONTROLLED, F_EVENTS, F_GRAB,
    F_GRAB_ZONES, F_GRAPPLER, F_HERO_MOVE, F_INFECTED_MOVE, F_INFECTION, F_LOOT, F_MOVER, F_PLACE, F_REACTION, F_ROAMER,
    F_ROOMS, F_SEARCH, F_SET_UP, F_SHOT, F_SPAWN, F_STEPS, F_TEST, F_TIE, F_TURN, F_WINDOW, UNDECIDED,
)
from ..rules.attacking.alert cimport run_alert
from ..rules.attacking.attacks cimport run_attack, run_reaction
from ..rules.attacking.explosives cimport run_blast
from ..rules.attacking.shots cimport run_shot
from ..rules.director.direct_control cimport run_controlled
from ..rules.director.director_cards cimport run_loot, run_window
from ..rules.equipment_actions cimport run_cards
from ..rules.hero_move.activation cimport run_activation, run_hero_move
from ..rules.hero_move.doors cimport run_rooms
from ..rules.hero_move.movement cimport run_steps
from ..rules.hero_move.searching cimport run_search
from ..rules.infected_move.grab_zones cimport run_grab_zones
from ..rules.infected_move.grappling cimport run_grab, run_grappler
from ..rules.infected_move.moving cimport run_mover
from ..rules.infected_move.order cimport run_infected_move
from ..rules.infected_move.senses cimport run_tie
from ..rules.infected_spawn.placing cimport run_place
from ..rules.infected_spawn.roamers cimport home_square, run_roamer
from ..rules.infected_spawn.spawning cimport run_spawn
from ..rules.infection_test cimport run_infection, run_test
from ..rules.missions.campaign cimport play_on
from ..rules.missions.set_up cimport run_set_up
from ..rules.turn cimport run_turn
from ..rules.turn_announce cimport run_events
from .actions cimport (
    ACTION_WORDS, ASK_ACTION, ASK_DIRECTOR_CARD, A_AUTO, A_END, A_MOVE, A_PASS, A_STOP, A_TARGET, SLOTS, SLOT_VERBS,
)
from .chance cimport is_draw, own_outcome, take_outcome
from .flow cimport allowed_in, ask, top, within
from .state cimport RUNNING, Frame, State, World

ctypedef void (*Rule)(World* w, Frame* f) noexcept nogil

cdef Rule RULE_OF[<int>FRAME_KINDS]
RULE_OF[<int>F_SET_UP] = run_set_up
RULE_OF[<int>F_TURN] = run_turn
RULE_OF[<int>F_EVENTS] = run_events
RULE_OF[<int>F_HERO_MOVE] = run_hero_move
RULE_OF[<int>F_ACTIVATION] = run_activation
RULE_OF[<int>F_STEPS] = run_steps
RULE_OF[<int>F_GRAB_ZONES] = run_grab_zones
RULE_OF[<int>F_TEST] = run_test
RULE_OF[<int>F_GRAB] = run_grab
RULE_OF[<int>F_ATTACK] = run_attack
RULE_OF[<int>F_SHOT] = run_shot
RULE_OF[<int>F_BLAST] = run_blast
RULE_OF[<int>F_ALERT] = run_alert
RULE_OF[<int>F_REACTION] = run_reaction
RULE_OF[<int>F_GRAPPLER] = run_grappler
RULE_OF[<int>F_CARDS] = run_cards
RULE_OF[<int>F_SEARCH] = run_search
RULE_OF[<int>F_ROOMS] = run_rooms
RULE_OF[<int>F_PLACE] = run_place
RULE_OF[<int>F_INFECTED_MOVE] = run_infected_move
RULE_OF[<int>F_MOVER] = run_mover
RULE_OF[<int>F_CONTROLLED] = run_controlled
RULE_OF[<int>F_TIE] = run_tie
RULE_OF[<int>F_SPAWN] = run_spawn
RULE_OF[<int>F_ROAMER] = run_roamer
RULE_OF[<int>F_INFECTION] = run_infection
RULE_OF[<int>F_LOOT] = run_loot
RULE_OF[<int>F_WINDOW] = run_window


cdef void run_frame(World* w, Frame* f) noexcept nogil:
    RULE_OF[f.kind](w, f)


cdef void _answer(State* s, int action) noexcept nogil:
    s.answer, s.seat = action, RUNNING
    if within(action, A_TARGET, SLOT_VERBS * SLOTS):
        s.answer_verb, s.answer_target = (action - A_TARGET) // SLOTS, s.slot[(action - A_TARGET) % SLOTS]


cdef int _only_action(const State* s) noexcept nogil:
    """The one legal id, or -1 if there are more."""
    return nth(s.legal, ACTION_WORDS, 0) if count_all(s.legal, ACTION_WORDS) == 1 else -1


cdef bint _take_forced(World* w, int stops) noexcept nogil:
    """Answer the decision just asked if it leaves no choice; otherwise make it ready for its seat."""
    cdef State* s = w.state
    cdef int verb, action
    cdef uint32_t offered = 0
    for verb in range(<int>SLOT_VERBS):
        offered |= s.targets[verb]
    if offered:
        number_targets(w)
    action = _only_action(s)
    # A card window always waits: skipping it would betray the hand.
    if action >= 0 and s.decision != ASK_DIRECTOR_CARD and not (
            stops & STOP_AT_FORCED or action == A_END and stops & STOP_AT_END):
        _answer(s, action)
        return True
    if not offered:
        number_targets(w)
    return False


cdef void run_on(World* w, int stops) noexcept nogil:
    cdef State* s = w.state
    while True:
        if s.result != UNDECIDED:
            if not play_on(w):
                ask(w, GAME_OVER, ASK_ACTION, home_square(w, DIRECTOR))
                number_targets(w)
                return
        elif s.seat == RUNNING:
            run_frame(w, top(w))
        elif s.seat == CHANCE:
            if stops and stops & (STOP_AT_DRAWS if is_draw(s) else STOP_AT_DICE):
                return
            take_outcome(w, own_outcome(w))
        elif not _take_forced(w, stops):
            return


cdef void take_action(World* w, int action, int stops) noexcept nogil:
    """Play a legal action, and run on."""
    _answer(w.state, action)
    run_on(w, stops)


cdef int progress_action(const State* s) noexcept nogil:
    """A legal action that brings the turn closer to its end."""
    cdef uint64_t endings = s.legal[0] & (bit(A_END) | bit(A_PASS) | bit(A_AUTO) | bit(A_STOP))
    if endings:
        return lowest(endings)
    # On a spawn point a hero must move first, and every step spends AP or the sprint.
    if allowed_in(s, A_MOVE, 2 * DIRECTIONS):
        return A_MOVE + lowest(allowed_in(s, A_MOVE, 2 * DIRECTIONS))
    return nth(s.legal, ACTION_WORDS, 0)
