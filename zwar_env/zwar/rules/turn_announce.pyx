"""Timed events, and events that follow goals."""

from zwar_env.core.bits cimport bit, has
from ..engine.flow cimport finish
from ..engine.mission cimport Event
from ..engine.state cimport Frame, State, World
from ..enums cimport NO_SPAWN
from .hero_move.doors cimport reveal_rooms


cdef int event_due(const World* w) noexcept nogil:
    """The first event that should happen now, or -1."""
    cdef int index
    cdef const Event* event
    for index in range(w.mission.events):
        event = &w.mission.event[index]
        if (not has(w.state.events_done, index) and event.turn <= w.state.turn
                and event.after & ~w.state.goals_done == 0):
            return index
    return -1


cdef void run_events(World* w, Frame* f) noexcept nogil:
    """`hero` places any room spawns."""
    cdef State* s = w.state
    cdef int index = event_due(w)
    cdef const Event* event
    if index < 0:
        finish(w)
        return
    event = &w.mission.event[index]
    s.events_done |= bit(index)
    s.sealed = (s.sealed | event.seals) & ~(event.unseals | event.opens)
    s.destroyed &= ~event.seals  # a shutter comes down even where the door is gone
    s.closed = (s.closed | event.seals) & ~event.opens
    if event.spawn_table >= 0:
        s.spawn_table = event.spawn_table
    if event.arrival.point != NO_SPAWN:
        s.arrivals_due |= bit(index)
    reveal_rooms(w, f.hero, event.opens)
