"""What a seat is asked, worked out again from the position.

The rules carry out any action of the mask unchecked, so a saved mask is never taken on trust. The top frame is
put back, on a copy, to the step at which it asks.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

from zwar_env.core.bits cimport nth, pop
from zwar_env.core.geometry.board cimport neighbour, ways_from
from zwar_env.core.geometry.view cimport area_of
from zwar_env.core.grid cimport DIRECTIONS
from zwar_env.zwar.rules.attacking cimport shots
from zwar_env.zwar.rules.director cimport director_cards
from zwar_env.zwar.rules.infected_move cimport moving
from zwar_env.zwar.rules.infected_spawn cimport placing
from zwar_env.zwar.rules.missions cimport set_up
from ..board.figures cimport is_active
from ..board.target_slots cimport number_targets
from ..engine.actions cimport (
    ACTION_WORDS, ASK_DROP_OFF, ASK_STEP, A_AUTO, A_DIRECTOR_CARD, A_MOVE, A_PASS, A_SQUARE, A_WAIT, PICK,
)
from ..engine.flow cimport allow, allow_each, allowed_in, ask, top
from ..engine.loop cimport run_frame
from ..engine.state cimport RUNNING, Frame, State
from ..enums cimport DIRECTOR, F_ACTIVATION, F_MOVER, F_PLACE, F_SEARCH, F_SET_UP, F_SHOT, F_SPAWN, F_TURN, F_WINDOW
from ..rules.director.director_cards cimport hand_of
from ..rules.hero_move.ap_table cimport ask_for_action
from ..rules.infected_spawn.roamers cimport home_square


cdef void _run_from(World* w, Frame* f, int step, int answer) noexcept nogil:
    f.step, w.state.answer = step, answer
    run_frame(w, f)


cdef void _ask_for_step(World* w) noexcept nogil:
    """Other rules may have found other ways, so any that can be walked will do."""
    cdef const State* s = w.state
    cdef int direction, square = s.unit[s.mover.unit].at
    cdef uint64_t rest = allowed_in(s, A_MOVE, DIRECTIONS) & ways_from(w.board, square, s.sealed), steps = 0
    while rest:
        direction = pop(&rest)
        steps |= <uint64_t>is_active(w, neighbour(w.board, square, direction)) << direction
    ask(w, DIRECTOR, ASK_STEP, square)
    if steps:
        allow_each(w, A_MOVE, steps)
        allow(w, A_AUTO)


cdef void _ask_for_drop_off(World* w) noexcept nogil:
    """Likewise any infected on the board."""
    cdef uint32_t units = w.state.targets[<int>PICK] & w.state.on_board
    ask(w, DIRECTOR, ASK_DROP_OFF, home_square(w, DIRECTOR))
    w.state.targets[<int>PICK] = units
    allow(w, A_PASS)


cdef void _play_card_again(World* w, Frame* f) noexcept nogil:
    cdef int hand = hand_of(w, f.hero)
    w.state.hand[hand][f.value] += 1
    w.state.hand_size[hand] += 1
    w.state.played[f.value] -= 1
    _run_from(w, f, director_cards.ANSWERED, A_DIRECTOR_CARD + f.value)


cdef void _ask_again(World* w, Frame* f, const State* stored) noexcept nogil:
    cdef int kind = f.kind, step = f.step
    if kind == F_ACTIVATION:
        ask_for_action(w, f.hero)
    elif kind == F_TURN or kind == F_SET_UP and step == set_up.ROLE_CHOSEN:
        f.count = 2  # the second die of a roll-off, which `hero` won
        _run_from(w, f, step - 1, f.value + (1 if f.hero else -1))
    elif kind == F_MOVER and step == moving.STEP_ANSWERED:
        _ask_for_step(w)
    elif kind == F_SPAWN:
        _ask_for_drop_off(w)
    elif kind == F_WINDOW and step == director_cards.TARGETED:
        _play_card_again(w, f)
    elif kind == F_PLACE:
        _run_from(w, f, placing.BEGIN, 0)
        if step == placing.SQUARE_CHOSEN and memcmp(w.state.legal, stored.legal, sizeof(stored.legal)):
            _run_from(w, f, placing.AREA_CHOSEN, A_SQUARE + area_of(w.board, f.square))  # an area was chosen first
    elif kind == F_SHOT:
        _run_from(w, f, shots.REVIEW, 0)
    else:  # every other frame asks at the step before; a search reads its card, and a test a failed roll
        _run_from(w, f, step - 1, f.value if kind == F_SEARCH else 0)


cdef bint _asks_the_same(const State* s, const State* other) noexcept nogil:
    return (s.decision == other.decision and s.focus == other.focus
            and s.slots == other.slots and s.options == other.options
            and not memcmp(s.legal, other.legal, sizeof(s.legal))
            and not memcmp(s.targets, other.targets, sizeof(s.targets))
            and not memcmp(s.slot, other.slot, s.slots) and not memcmp(s.option, other.option, s.options)
            and not memcmp(s.slot_square, other.slot_square, s.slots * sizeof(s.slot_square[0])))


cdef const char* prompt_fault(const World* w, bint renew) noexcept nogil:
    """For a game that waits for a seat, and has no other fault. With `renew` the mask becomes today's."""
    cdef State* s = w.state
    cdef State trial
    cdef World again = w[0]
    memcpy(&trial, s, sizeof(State))
    again.state, trial.seat = &trial, RUNNING
    _ask_again(&again, top(&again), s)
    if trial.seat != s.seat or trial.depth != s.depth or memcmp(trial.frame, s.frame, sizeof(s.frame)):
        return "the seat to act has nothing to decide"
    number_targets(&again)
    if nth(trial.legal, ACTION_WORDS, 0) <= A_WAIT:
        return "the seat to act has no legal action"
    if renew:
        trial.answer = s.answer
        s[0] = trial
    elif not _asks_the_same(s, &trial):
        return "the mask is not that of the position"
    return NULL
