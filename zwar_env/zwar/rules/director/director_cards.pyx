"""Director cards, and the loot that blocks them. Agents play both as a director and heroes do."""

from libc.stdint cimport uint32_t, uint64_t

from zwar_env.core.bits cimport bit, pop
from ...board.figures cimport heroes_in_play, in_play
from ...engine.actions cimport (
    ASK_CONTROL, ASK_DIRECTOR_CARD, ASK_LOOT, ASK_VICTIM, A_DIRECTOR_CARD, A_HERO, A_LOOT, A_PASS, PICK,
)
from ...engine.flow cimport allow, allow_heroes, ask, ask_hero, finish, hero_in_place, push
from ...engine.mission cimport DirectorCard
from ...engine.state cimport Frame, Hero, State, World
from ...enums cimport (
    AGENT_Z, DIRECTOR, DIRECTOR_GAME, DIRECT_CONTROL, F_WINDOW, HORDE, LURKER, NOBODY, PANIC, RISE, STUMBLE,
)
from ..end_phase cimport stand_infected_up
from ..infected_spawn.roamers cimport home_square, place_roamer


cdef int hand_of(const World* w, int seat) noexcept nogil:
    """The hand that a seat holds, or -1."""
    if w.mission.mode == AGENT_Z:
        return seat
    return 0 if seat == DIRECTOR else -1


cdef int opposing_hand(const World* w, int seat) noexcept nogil:
    if w.mission.mode == AGENT_Z:
        return 1 - seat
    return -1 if seat == DIRECTOR else 0


cdef bint _could_play(const World* w, int hand) noexcept nogil:
    """This depends on nothing secret, since being asked is seen by all."""
    return w.state.hand_size[hand] and w.state.may_play[hand]


cdef int _cheapest_loot(const World* w, int hero) noexcept nogil:
    """Loot differs only in XP, so the cheapest is the one to play; -1 with none."""
    cdef int find, best = -1
    for find in range(w.mission.finds):
        if w.state.hero[hero].loot[find] and (
                best < 0 or w.mission.find[find].value < w.mission.find[best].value):
            best = find
    return best


cdef void run_loot(World* w, Frame* f) noexcept nogil:
    """Each hero from `hero` on may play loot to stop the other side's cards this turn."""
    cdef State* s = w.state
    if f.step == ANSWERED:
        if s.answer == A_LOOT:
            s.hero[f.hero].loot[_cheapest_loot(w, f.hero)] -= 1
            s.may_play[opposing_hand(w, f.hero)] = False
        f.hero += 1
    while f.hero < w.mission.heroes:
        if in_play(w, f.hero) and _could_play(w, opposing_hand(w, f.hero)) and _cheapest_loot(w, f.hero) >= 0:
            f.step = ANSWERED
            ask_hero(w, f.hero, ASK_LOOT)
            allow(w, A_LOOT)
            allow(w, A_PASS)
            return
        f.hero += 1
    finish(w)


cdef void open_window(World* w, int window) noexcept nogil:
    """Ask each seat that holds cards, even if it can only pass."""
    if w.mission.mode == AGENT_Z:
        push(w, F_WINDOW, 1 - w.state.first).verb = window
        push(w, F_WINDOW, w.state.first).verb = window
    elif w.mission.mode == DIRECTOR_GAME:
        push(w, F_WINDOW, DIRECTOR).verb = window


cdef uint32_t _uncontrolled(const World* w) noexcept nogil:
    cdef uint64_t rest = w.state.on_board, found = 0
    cdef int unit
    while rest:
        unit = pop(&rest)
        if w.state.unit[unit].controller == NOBODY and w.state.unit[unit].holder == NOBODY:
            found |= bit(unit)
    return found


cdef uint64_t _victims(const World* w, int seat) noexcept nogil:
    return heroes_in_play(w) & ~bit(seat)


cdef bint _has_target(const World* w, int seat, int effect) noexcept nogil:
    if effect == DIRECT_CONTROL:
        return _uncontrolled(w) != 0
    return _victims(w, seat) != 0 or effect != STUMBLE and effect != PANIC


cdef void offer_director_cards(World* w, int seat, int window) noexcept nogil:
    cdef int index
    cdef const DirectorCard* card
    ask(w, seat, ASK_DIRECTOR_CARD, home_square(w, seat))
    allow(w, A_PASS)
    for index in range(w.mission.director_cards):
        card = &w.mission.director_card[index]
        if (w.state.hand[hand_of(w, seat)][index] and card.window == window
                and _has_target(w, seat, card.effect)):
            allow(w, A_DIRECTOR_CARD + index)


cdef void _play(World* w, Frame* f) noexcept nogil:
    cdef State* s = w.state
    cdef int hand = hand_of(w, f.hero)
    cdef const DirectorCard* card = &w.mission.director_card[f.value]
    s.hand[hand][f.value] -= 1
    s.hand_size[hand] -= 1
    s.played[f.value] += 1
    s.may_play[hand] = False
    f.step = TARGETED
    if card.effect == DIRECT_CONTROL:
        ask(w, f.hero, ASK_CONTROL, home_square(w, f.hero))
        s.targets[<int>PICK] = _uncontrolled(w)
    elif card.effect == STUMBLE or card.effect == PANIC:
        ask(w, f.hero, ASK_VICTIM, home_square(w, f.hero))
        allow_heroes(w, A_HERO, _victims(w, f.hero))
    elif card.effect == LURKER:
        f.step, f.count = ROAMERS, card.amount
    else:
        if card.effect == RISE:
            stand_infected_up(w)
        elif card.effect == HORDE:
            s.extra_rolls += card.amount
        else:
            s.effect[card.effect] = max(<int>s.effect[card.effect], <int>card.amount, 1)
        finish(w)


cdef void _hit_target(World* w, const Frame* f) noexcept nogil:
    cdef State* s = w.state
    cdef const DirectorCard* card = &w.mission.director_card[f.value]
    cdef Hero* victim
    if card.effect == DIRECT_CONTROL:
        s.unit[s.answer_target].controller = f.hero
        return
    victim = &s.hero[hero_in_place(w, f.hero, s.answer - A_HERO)]
    if card.effect == PANIC:
        victim.penalty = card.amount
    else:
        victim.extra_ap -= card.amount
        victim.ap = max(0, victim.ap - card.amount)


cdef void run_window(World* w, Frame* f) noexcept nogil:
    """The seat `hero` may play a card, `value`, in the window `verb`; `count` roamers are left to place."""
    if f.step == OFFER and _could_play(w, hand_of(w, f.hero)):
        f.step = ANSWERED
        offer_director_cards(w, f.hero, f.verb)
    elif f.step == ANSWERED and w.state.answer != A_PASS:
        f.value = w.state.answer - A_DIRECTOR_CARD
        _play(w, f)
    elif f.step == ROAMERS and f.count:
        f.count -= 1
        place_roamer(w, f.hero)
    else:
        if f.step == TARGETED:
            _hit_target(w, f)
        finish(w)
