"""The set-up, and the order of a turn: the zombie player, and then the humans."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from zwar_env.core.bits cimport has
from zwar_env.core.grid cimport NOWHERE
from zwar_env.core.rng cimport next_below
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport Head, ask, byte, draw, head_of, is_over, stage_of, tell, win
from ..engine.mission cimport CAR, DIRECTOR, MAX_CARDS, MAX_ITEMS, MAX_ZOMBIES, Character, Mission, mission_of
from ..engine.state cimport (
    A_PART, BY_BARRICADES, D_HUMAN, D_PART, D_PLACE, D_ZOMBIE, E_HOUSE_HELD, E_OUT_OF_TIME, E_TURN, FOR_HAND,
    FOR_SET_UP, NOBODY, OUT_OF_TIME, T_DEATHS, Human, State, add_zombie, cards_in_hand, find_crowd, is_zombie_turn,
    state_of, take_stock,
)
from .humans cimport act_human, offer_human, start_humans
from .order cimport ask_human
from .victory cimport house_is_held, humans_win
from .zombies cimport act_director, ask_director, offer_director, start_zombies


cdef void set_up(const Table* t) noexcept nogil:
    cdef State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef const Character* character
    cdef Human* human
    cdef int number, spare = 0
    for number in range(m.humans):
        human = &s.human[number]
        character = &m.character[number]
        human.at, human.lives, human.searched = character.at, character.lives, character.searched
        if human.at == NOWHERE:  # until `begin` draws one
            human.at = m.start[spare]
            spare += 1
        human.aboard = stage_of(t).terrain[human.at] == CAR
        memcpy(human.held, character.held, MAX_ITEMS)
        take_stock(t, number, human)
    for number in range(m.zombies):
        add_zombie(s, m.zombie_at[number], has(m.recent, number))
    memcpy(s.deck, m.deck, MAX_ITEMS)
    memcpy(s.cards, m.cards, MAX_CARDS)
    memcpy(s.hand, m.hand, MAX_CARDS)
    s.barred, s.doubled, s.zombie_limit = m.barred, m.doubled, m.zombie_limit
    s.active, s.carried, s.foothold = NOBODY, NOBODY, NOWHERE
    find_crowd(t, s.crowd)
    ask(t, DIRECTOR, D_ZOMBIE)


cdef void begin(const Table* t) noexcept nogil:
    cdef State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef byte untaken[MAX_ZOMBIES]
    cdef int number, drawn, _card
    memset(untaken, 1, sizeof(untaken))
    for number in range(m.humans):
        if m.character[number].at == NOWHERE:
            drawn = draw(t, FOR_SET_UP, untaken, m.starts)
            untaken[drawn], s.human[number].at = 0, m.start[drawn]
    find_crowd(t, s.crowd)
    for _card in range(m.hand_size):
        drawn = draw(t, FOR_HAND, s.cards, MAX_CARDS)
        s.cards[drawn] -= 1
        s.hand[drawn] += 1
    if m.humans_first:
        start_humans(t)
        go_on(t)
    else:
        start_zombies(t)


cdef void go_on(const Table* t) noexcept nogil:
    """To the next decision. The zombie player's turn always begins with one."""
    cdef Head* head = head_of(t)
    if is_zombie_turn(state_of(t)):
        if ask_director(t):
            return
        start_humans(t)
    if ask_human(t):
        return
    if head.turn == stage_of(t).turn_limit:
        head.decision, state_of(t).active = D_ZOMBIE, NOBODY
        tell(t, E_OUT_OF_TIME, 0, 0, 0)
        win(t, 1 << DIRECTOR, OUT_OF_TIME)
        return
    head.turn += 1
    tell(t, E_TURN, head.turn, 0, 0)
    start_zombies(t)


cdef bint offer(const Table* t) noexcept nogil:
    if is_zombie_turn(state_of(t)):
        return offer_director(t)
    offer_human(t)
    return False


cdef void act(const Table* t, int action) noexcept nogil:
    cdef State* s = state_of(t)
    if s.head.decision == D_PART:
        s.part, s.head.decision = action - A_PART, D_PLACE
        return
    cdef bint earned = not (is_zombie_turn(s) or house_is_held(t))
    if is_zombie_turn(s):
        act_director(t, action)
    else:
        act_human(t, action)
    if is_over(t):
        return
    # A human's action must complete this victory, and never the death of one who was shut out. Until somebody has
    # died, a house that is held otherwise was set up so.
    if ((earned or not s.head.tally[<int>T_DEATHS]) and house_is_held(t) and s.foothold == NOWHERE
            and s.head.decision in (D_HUMAN, D_ZOMBIE)):
        humans_win(t, BY_BARRICADES, E_HOUSE_HELD)
    else:
        go_on(t)


cdef void redraw(const Table* t, int seat, uint64_t* stream) noexcept nogil:
    """Deal the zombie player a hand of the same size from all the cards not yet played."""
    cdef State* s = state_of(t)
    cdef int card, rank, _dealt, left = 0, held = cards_in_hand(s)
    if seat == DIRECTOR:
        return
    for card in range(MAX_CARDS):
        s.cards[card] += s.hand[card]
        s.hand[card] = 0
        left += s.cards[card]
    for _dealt in range(held):
        card, rank = 0, next_below(stream, left)
        while rank >= s.cards[card]:
            rank -= s.cards[card]
            card += 1
        s.cards[card] -= 1
        s.hand[card] += 1
        left -= 1
