# How a rule waits. The engine runs the top frame again and again; a frame sets its next step and then
# pushes another frame, asks a seat, or rolls. When it next runs, the reply is in `answer` or `found`.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport bit, insert, pop
from zwar_env.core.rules cimport CHANCE
from ..enums cimport DIRECTOR, PLAIN_DICE
from .actions cimport A_PASS, A_PERK
from .state cimport Frame, State, World


cdef inline Frame* push(World* w, int kind, int hero) noexcept nogil:
    cdef Frame* frame = &w.state.frame[w.state.depth]
    w.state.depth += 1
    frame.kind = kind
    frame.hero = hero
    return frame


cdef inline void finish(World* w) noexcept nogil:
    """End the top frame. Frames above the top are kept zero, so that a new one starts at step 0."""
    w.state.depth -= 1
    memset(&w.state.frame[w.state.depth], 0, sizeof(Frame))


cdef inline void conclude(World* w, int found) noexcept nogil:
    w.state.found = found
    finish(w)


cdef inline Frame* top(const World* w) noexcept nogil:
    return &w.state.frame[w.state.depth - 1]


cdef inline void roll(World* w, int stream, int key) noexcept nogil:
    """Wait for chance: `answer` becomes a die from 1 to 8, or the index of the card drawn."""
    w.state.seat = CHANCE
    if stream != PLAIN_DICE and (stream != w.state.stream or key != w.state.stream_key):
        w.state.keyed_rolls = 0
    if stream != PLAIN_DICE:
        w.state.stream, w.state.stream_key = stream, key
    w.state.decision = stream


cdef inline void roll_die(World* w) noexcept nogil:
    roll(w, PLAIN_DICE, 0)


cdef inline void ask(World* w, int seat, int decision, int focus) noexcept nogil:
    """Wait for a seat. The caller goes on to allow at least one action."""
    cdef State* s = w.state
    s.seat, s.decision, s.focus = seat, decision, focus
    s.options = 0
    memset(s.legal, 0, sizeof(s.legal))
    memset(s.targets, 0, sizeof(s.targets))


cdef inline void ask_hero(World* w, int hero, int decision) noexcept nogil:
    ask(w, hero, decision, w.state.hero[hero].at)


cdef inline void allow(World* w, int action) noexcept nogil:
    insert(w.state.legal, action)


cdef inline void allow_if(World* w, int action, bint condition) noexcept nogil:
    """`allow` without a branch, for a condition that is hard to predict."""
    w.state.legal[action >> 6] |= <uint64_t>(condition != 0) << (action & 63)


cdef inline void allow_each(World* w, int block, uint64_t members) noexcept nogil:
    """Allow block + n for each n of a set of at most 32."""
    w.state.legal[block >> 6] |= members << (block & 63)
    if block & 63 > 32:
        w.state.legal[(block >> 6) + 1] |= members >> (64 - (block & 63))


cdef inline uint32_t allowed_in(const State* s, int block, int length) noexcept nogil:
    """The allowed members of a block of at most 32 ids."""
    cdef uint64_t members = s.legal[block >> 6] >> (block & 63)
    if (block & 63) + length > 64:
        members |= s.legal[(block >> 6) + 1] << (64 - (block & 63))
    return members & (bit(length) - 1)


cdef inline int hero_place(const World* w, int seat, int hero) noexcept nogil:
    """A hero's place in a seat's ids and features: a hero's own comes first."""
    return hero if seat == DIRECTOR else hero - seat + w.mission.heroes * (hero < seat)


cdef inline int hero_in_place(const World* w, int seat, int place) noexcept nogil:
    return place if seat == DIRECTOR else (place + seat) % w.mission.heroes


cdef inline void allow_heroes(World* w, int block, uint64_t heroes) noexcept nogil:
    while heroes:
        allow(w, block + hero_place(w, w.state.seat, pop(&heroes)))


cdef inline void ask_perk(World* w, int hero, int decision, int perk) noexcept nogil:
    ask_hero(w, hero, decision)
    allow(w, A_PERK + perk)
    allow(w, A_PASS)


cdef inline bint within(int action, int block, int length) noexcept nogil:
    return block <= action < block + length
