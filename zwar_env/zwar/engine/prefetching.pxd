# What a batch asks the processor to fetch before it reaches a game. Nothing here changes a result.

from libc.stdint cimport uint64_t

from zwar_env.core.batch.prefetch cimport LINE, prefetch, prefetch_bytes
from zwar_env.core.grid cimport STRIDE
from zwar_env.core.rules cimport LEVEL_TABLES, SQUARES_TO_STEP, Need, Table
from ..board.goal_routes cimport prefetch_routes
from ..observation.planes cimport prefetch_marks
from .mission cimport Mission
from .state cimport State, World, world_of

cdef enum:  # how much of each long array a usual game uses
    USUAL_FRAMES = 6
    USUAL_CARDS = 24
    USUAL_ROWS = 32
    USUAL_EVENTS = 3

cdef enum:
    SIGHT_ROWS = 5  # most lines of sight meet a wall within these


cdef inline void prefetch_state(const void* state) noexcept nogil:
    cdef const State* s = <const State*>state
    prefetch_bytes(s, <const char*>&s.frame[<int>USUAL_FRAMES] - <const char*>s)
    prefetch_bytes(s.card, USUAL_CARDS * sizeof(s.card[0]))
    prefetch_bytes(s.occupied, USUAL_ROWS * sizeof(uint64_t))
    prefetch_bytes(s.standing, USUAL_ROWS * sizeof(uint64_t))


cdef inline void _prefetch_tables(const Mission* m) noexcept nogil:
    prefetch_bytes(m.gear, <const char*>m.board.floor - <const char*>m.gear + 2 * LINE)
    prefetch(m.board.door)
    prefetch(m.spawn_table)
    prefetch_bytes(m.event, USUAL_EVENTS * sizeof(m.event[0]))


cdef inline void _prefetch_ground(const World* w, int square) noexcept nogil:
    prefetch(w.board.edges + square)
    prefetch(w.board.steps + square)
    prefetch(w.board.room + square)
    prefetch(w.mission.goals_at + square)
    prefetch(w.mission.spawns_at + square)


cdef inline void prefetch_level(const Table* table, Need need) noexcept nogil:
    cdef World w = world_of(table)
    cdef int index, focus = w.state.focus
    if need == LEVEL_TABLES:
        _prefetch_tables(w.mission)
    elif need == SQUARES_TO_STEP:
        _prefetch_ground(&w, focus)
        if w.board.sights == NULL:
            for index in range(-SIGHT_ROWS, SIGHT_ROWS + 1):
                prefetch(w.board.openings + focus + index * STRIDE)
    else:
        _prefetch_ground(&w, focus)
        prefetch_routes(&w, focus)
        prefetch_marks(&w, focus)
        for index in range(w.mission.heroes):
            prefetch(w.mission.goals_at + w.state.hero[index].at)
