"""The zombie player's turn: its order, the zombies' moves and charges, and the cards."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, contains, erase, has, insert, lowest, pop
from zwar_env.core.grid cimport NOWHERE, OFFSET, SIDES, span
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport END, allow, allow_each, ask, tell
from ..engine.ground cimport gate_at, reaches, round_about
from ..engine.mission cimport BATTER, DIRECTOR, HORDE, LURCH, MAX_CARDS, MAX_ZOMBIES, Card, Mission, mission_of
from ..engine.state cimport (
    A_BITE, A_CARD, A_MOVE, A_ROUSE, A_SQUARE, D_PART, D_PLACE, D_ZOMBIE, E_CARD, E_PLACED, E_SHAMBLED, KILLED, LIVING,
    NOBODY, OOPS, RECENT_AP, ZOMBIE_AP, State, Zombie, add_zombie, among, state_of,
)
from ..observation.focus cimport focus_of, square_from
from .attacks cimport bite
from .barricades cimport press_barricades, tear_down
from .placing cimport ask_for_place, has_room, offer_parts, offer_places, raise_dead
from .steps cimport offer_steps, step_cost


cdef void start_zombies(const Table* t) noexcept nogil:
    cdef State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef uint64_t rest = s.present
    cdef int number
    while rest:
        number = pop(&rest)
        s.zombie[number].ap = RECENT_AP if has(s.recent, number) else ZOMBIE_AP
    s.ready, s.active, s.played, s.switched, s.declined = s.present, NOBODY, 0, False, 0
    for number in range(m.humans):
        s.human[number].ap = 0
        if s.human[number].fate == KILLED:
            raise_dead(t, number)
    press_barricades(t)
    s.to_place, s.opened = m.spawns if s.opened else m.opening, True
    if not ask_director(t):
        ask(t, DIRECTOR, D_ZOMBIE)  # with no zombie there may still be a card to play


cdef bint ask_director(const Table* t) noexcept nogil:
    """Ask for a place, or for the active zombie or else the first that is ready. False if there is none."""
    cdef State* s = state_of(t)
    if s.to_place and has_room(t, s.zombie_limit) and ask_for_place(t):
        return True
    s.to_place = 0
    if s.active == NOBODY or not has(s.ready, s.active):
        s.active = lowest(s.ready) if s.ready else NOBODY
    s.head.decision, s.head.seat = D_ZOMBIE, DIRECTOR
    return s.active != NOBODY


cdef int victims(const Table* t, int square) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef uint64_t near = 0
    cdef int number, found = 0
    if not (round_about(s.crowd, square) | contains(mission_of(t).round_car, square)):
        return 0
    for number in range(mission_of(t).humans):
        near |= ((s.human[number].fate == LIVING) & ((span(square, s.human[number].at) == 1)
                                                     | s.human[number].aboard)) << number
    while near:
        number = pop(&near)
        found |= reaches(t, square, &s.human[number]) << number
    return found


cdef bint may_play(const Table* t, const Card* card) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef int side, gate
    if card.effect == HORDE:
        return has_room(t, s.zombie_limit + card.amount)
    if card.effect == LURCH:
        return s.active != NOBODY and not s.charging
    if card.effect != BATTER:
        return True
    for side in range(SIDES if s.barred and s.active != NOBODY else 0):
        gate = gate_at(t, s.zombie[s.active].at, side)
        if gate >= 0 and has(s.barred, gate):
            return True
    return False


cdef bint offer_director(const Table* t) noexcept nogil:
    """True while a card could be in question, so that being asked says nothing of the hand."""
    cdef const State* s = state_of(t)
    cdef const Zombie* zombie
    cdef uint64_t rest, held = 0
    cdef int card
    if s.head.decision == D_PART:
        offer_parts(t)
        return False
    if s.head.decision == D_PLACE:
        offer_places(t)
        return False
    if s.active != NOBODY:
        zombie = &s.zombie[s.active]
        offer_steps(t, True, zombie.at, zombie.ap)
        if s.foothold != NOWHERE:
            return False
        allow_each(t, A_BITE, victims(t, zombie.at))
        if not (s.switched or s.charging):
            allow_each(t, A_ROUSE, s.ready & ~bit(s.active))
    allow(t, END)
    if s.played:
        return False
    for card in range(MAX_CARDS):
        held |= (s.hand[card] != 0) << card
    rest = held
    while rest:
        card = pop(&rest)
        if may_play(t, &mission_of(t).card[card]):
            allow(t, A_CARD + card)
    return held != 0


cdef void play_card(const Table* t, int kind) noexcept nogil:
    """Those that last for the turn are read through `in_force`."""
    cdef State* s = state_of(t)
    cdef Card card = mission_of(t).card[kind]
    cdef int side
    s.hand[kind] -= 1
    s.played = 1 + kind
    tell(t, E_CARD, kind, 0, 0)
    if card.effect == HORDE:
        s.zombie_limit, s.to_place = min(<int>MAX_ZOMBIES, s.zombie_limit + card.amount), card.amount
    elif card.effect == LURCH:
        s.zombie[s.active].ap += card.amount
    for side in range(SIDES if card.effect == BATTER else 0):
        tear_down(t, s.zombie[s.active].at, side, card.amount > 1)


cdef void shamble(const Table* t, int side) noexcept nogil:
    cdef State* s = state_of(t)
    cdef Zombie* zombie = &s.zombie[s.active]
    cdef int square = zombie.at + OFFSET[side]
    tell(t, E_SHAMBLED, zombie.at, square, 0)
    if s.foothold == NOWHERE:
        erase(s.horde, zombie.at)
        s.foothold = zombie.at
    if not contains(s.horde, square):
        insert(s.horde, square)
        s.foothold = NOWHERE
    zombie.ap -= step_cost(t, True, zombie.at, side)
    zombie.at = square
    s.charging = not zombie.ap and victims(t, square) != 0


cdef void act_director(const Table* t, int action) noexcept nogil:
    cdef State* s = state_of(t)
    cdef Zombie* zombie
    cdef int square
    s.switched = among(action, A_ROUSE, MAX_ZOMBIES)
    if s.switched:
        s.active = action - A_ROUSE
    elif action >= A_SQUARE:
        square = square_from(focus_of(t), action)
        add_zombie(s, square, False)
        s.to_place -= 1
        tell(t, E_PLACED, square, 0, 0)
    elif action >= A_CARD:
        play_card(t, action - A_CARD)
    elif s.active != NOBODY:
        zombie = &s.zombie[s.active]
        if among(action, A_MOVE, SIDES):
            shamble(t, action - A_MOVE)
        elif action == END or bite(t, zombie.at, action - A_BITE) == OOPS or s.charging:
            zombie.ap = s.charging = 0
        else:
            zombie.ap -= 1
        if not (zombie.ap or s.charging):
            s.ready &= ~bit(s.active)
