# New zombies, at the start of their phase. All of this is designed.

from zwar_env.core.bits cimport contains, lowest
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport ask, roll, tell
from ..engine.mission cimport RAGER, ZED, Mission
from ..engine.state cimport (
    D_ACTIVATE, D_ENTER, E_DIE, E_ENTERS, FOR_ARRIVALS, State, mission_of, raise_zombie, spare_zombies, state_of,
)


cdef inline void _next_arrival(const Table* t) noexcept nogil:
    """A zombie that has no free entry point or no miniature is lost."""
    cdef State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef int entry, die
    s.choices = 0
    for entry in range(m.entries if s.arrivals and spare_zombies(t) else 0):
        if not contains(s.occupied, m.entry[entry]):
            s.place[s.choices] = m.entry[entry]
            s.choices += 1
    if not s.choices:
        s.arrivals = 0
        ask(t, s.phase, D_ACTIVATE)
        return
    s.arriving = ZED
    if m.ragers_on:
        die = roll(t, FOR_ARRIVALS, 20)
        tell(t, E_DIE, die, 20, 0)
        s.arriving = RAGER if die <= m.ragers_on else ZED
    ask(t, s.phase, D_ENTER)


cdef inline void draw_arrivals(const Table* t) noexcept nogil:
    """The mission's reinforcements, and those that the noise markers bring."""
    cdef State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef int marker, die
    s.arrivals = m.reinforcements
    for marker in range(s.noises if m.entries else 0):
        die = roll(t, FOR_ARRIVALS, 20)
        tell(t, E_DIE, die, 20, 0)
        s.arrivals += die <= m.draws_on[s.volume[marker]]
    _next_arrival(t)


cdef inline void enter(const Table* t, int square) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int zombie = lowest(spare_zombies(t))
    raise_zombie(t, zombie, s.arriving, square)
    tell(t, E_ENTERS, zombie, s.arriving, square)
    s.arrivals -= 1
    _next_arrival(t)
