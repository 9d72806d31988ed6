"""Dice and card draws. A card comes from those that remain, so no deck has a hidden order."""

from libc.stdint cimport uint64_t

from zwar_env.core.rng cimport below, derive, next_below
from ..enums cimport DIRECTOR_CARD_DRAW, FACES, MAX_FINDS, PLAIN_DICE, SEARCH_CARD_DRAW, SPAWN_DICE
from ..rules.director.director_cards cimport offer_director_cards, opposing_hand
from .actions cimport ASK_DIRECTOR_CARD
from .flow cimport top
from .mission cimport byte
from .state cimport RUNNING, State, World


cdef bint is_draw(const State* s) noexcept nogil:
    """Whether the chance waited for is a card, and not a die."""
    return s.decision >= SEARCH_CARD_DRAW


cdef byte* _deck(State* s) noexcept nogil:
    return &s.finds_left[0] if s.decision == SEARCH_CARD_DRAW else &s.plots_left[0]


cdef int chance_weights(const World* w, int* weights) noexcept nogil:
    """Fill MAX_FINDS weights by outcome, and return their sum. A die's outcomes are 1 to 8."""
    cdef State* s = w.state
    cdef int outcome, total = 0
    cdef int cards = w.mission.finds if s.decision == SEARCH_CARD_DRAW else w.mission.director_cards
    for outcome in range(MAX_FINDS):
        if is_draw(s):
            weights[outcome] = _deck(s)[outcome] if outcome < cards else 0
        else:
            weights[outcome] = 1 <= outcome <= FACES
        total += weights[outcome]
    return total


cdef int own_outcome(const World* w) noexcept nogil:
    """What the game's own randomness gives for the chance waited for."""
    cdef const State* s = w.state
    cdef uint64_t key = s.decision, random
    cdef int weights[MAX_FINDS]
    cdef int outcome = 0, rank
    if key == PLAIN_DICE:
        key |= <uint64_t>s.plain_rolls << 32
    else:
        key |= <uint64_t>s.keyed_rolls << 32 | (s.turn if key == SPAWN_DICE else s.stream_key) << 8
    random = derive(s.seed, key)
    if not is_draw(s):
        return 1 + below(random, FACES)
    rank = below(random, chance_weights(w, weights))
    while rank >= weights[outcome]:
        rank -= weights[outcome]
        outcome += 1
    return outcome


cdef void take_outcome(World* w, int outcome) noexcept nogil:
    cdef State* s = w.state
    if s.decision == PLAIN_DICE:
        s.plain_rolls += 1
    else:
        s.keyed_rolls += 1
    if is_draw(s):
        _deck(s)[outcome] -= 1
    s.answer, s.seat = outcome, RUNNING


cdef void resample(World* w, int seat, uint64_t seed) noexcept nogil:
    """Redraw all that a seat cannot know: the other side's hand, and every die and card to come."""
    cdef State* s = w.state
    cdef int card, _drawn, rank, total = 0, hand = opposing_hand(w, seat)
    cdef uint64_t stream = derive(seed, DIRECTOR_CARD_DRAW)
    s.seed, s.answer = seed, 0  # the last answer may be the last card dealt
    if hand < 0:
        return
    for card in range(w.mission.director_cards):
        s.plots_left[card] += s.hand[hand][card]
        s.hand[hand][card] = 0
        total += s.plots_left[card]
    for _drawn in range(s.hand_size[hand]):
        card, rank = 0, next_below(&stream, total)
        while rank >= s.plots_left[card]:
            rank -= s.plots_left[card]
            card += 1
        s.plots_left[card] -= 1
        s.hand[hand][card] += 1
        total -= 1
    if s.seat >= 0 and s.decision == ASK_DIRECTOR_CARD:
        offer_director_cards(w, s.seat, top(w).verb)
