from libc.stdint cimport uint32_t, uint64_t

from zwar_env.core.rules cimport Table
from ..engine.ground cimport next_to
from ..engine.mission cimport BRAWLER, HANDS, MARKSMAN, Odds, ground_of, is_able, mission_of
from ..engine.state cimport Human, actor, state_of

cdef uint32_t items_for(const Table* t, int action) noexcept nogil
cdef void offer_stuff(const Table* t) noexcept nogil
cdef void offer_targets(const Table* t) noexcept nogil
cdef Odds odds_with(const Table* t, int item, int bonus) noexcept nogil
cdef int likeliest(const Table* t, uint64_t items) noexcept nogil
cdef void choose_item(const Table* t, int item) noexcept nogil
cdef void use_item(const Table* t) noexcept nogil
cdef void settle_roll(const Table* t, bint again) noexcept nogil
cdef void search(const Table* t) noexcept nogil


cdef inline int bonus_with(const Table* t, int item) noexcept nogil:
    cdef bint aimed = actor(t).aimed & (mission_of(t).item[item].range != 0)
    cdef bint brawling = (item == HANDS) & is_able(t, state_of(t).active, BRAWLER)
    return brawling + aimed * (1 + is_able(t, state_of(t).active, MARKSMAN))


cdef inline const Odds* odds_of(const Table* t, int item) noexcept nogil:
    """For the active human."""
    return &ground_of(t).odds[item][bonus_with(t, item)]


cdef inline int search_at(const Table* t, int square) noexcept nogil:
    """The bit of the marked square, or 0."""
    cdef int index
    for index in range(mission_of(t).searches):
        if mission_of(t).search[index] == square:
            return 1 << index
    return 0


cdef inline bint within_reach(const Table* t, const Human* human, const Human* other) noexcept nogil:
    """Of two living humans: side by side, both in the car, or one carrying the other."""
    return (human.at == other.at) | (human.aboard & other.aboard) | next_to(t, human.at, other.at)
