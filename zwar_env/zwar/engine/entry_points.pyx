"""Z War One as the batch runner sees it."""

from libc.stdint cimport int32_t, uint64_t, uint8_t
from libc.string cimport memcpy, memset

from zwar_env.core.geometry.paths cimport Paths, free_paths, new_paths
from zwar_env.core.rules cimport Canvas, Rules, Table
from ..bots.roster cimport bot_action
from ..enums cimport FACES, MAX_FINDS, MAX_HEROES, TALLIES
from ..observation.entities cimport write_entities
from ..observation.layout cimport FEATURES, NAMED_BOARD_PLANES, PLANES
from ..observation.observation cimport observe_board, observe_local
from ..observation.potential cimport standing_of
from ..observation.tables cimport Entities
from ..rules.missions.set_up cimport lay_out
from ..rules.missions.victory cimport concede, payoff
from ..validator.position cimport first_fault
from .actions cimport ACTIONS, A_WAIT
from .chance cimport resample
from .loop cimport progress_action, run_on, take_action
from .prefetching cimport prefetch_level, prefetch_state
from .state cimport SEATS, State, World, world_of

from zwar_env.core.ruleset import Ruleset
from .. import enums
from ..bots.roster import BOT_NAMES
from ..observation import layout, scales
from . import actions

RULESET = Ruleset(
    name="z-war-one",
    rules_version=2,
    layout=layout.LAYOUT,
    bots=BOT_NAMES,
    counts=("turn", "cause", "chapter", *enums.TALLY_NAMES),
    causes=enums.CAUSE_NAMES,
    decisions=actions.DECISION_NAMES,
    die_sides=FACES,
    chance_outcomes=MAX_FINDS,
    scales=scales.BLOCKS,
)
STATE_BYTES = sizeof(State)


cdef void* _new_scratch(int squares, size_t budget) noexcept nogil:
    return new_paths(squares, budget)


cdef void _free_scratch(void* scratch) noexcept nogil:
    free_paths(<Paths*>scratch)


cdef void _reset(const Table* table, uint64_t seed) noexcept nogil:
    (<State*>table.state).chapter = 0
    cdef World w = world_of(table)
    lay_out(&w, seed, 0)
    run_on(&w, table.stops)


cdef void _step(const Table* table, int action) noexcept nogil:
    cdef World w = world_of(table)
    take_action(&w, action, table.stops)


cdef int _seat(const void* state) noexcept nogil:
    return (<const State*>state).seat


cdef int _decision(const void* state) noexcept nogil:
    return (<const State*>state).decision


cdef const uint64_t* _legal(const void* state) noexcept nogil:
    return (<const State*>state).legal


cdef int _fallback(const Table* table) noexcept nogil:
    return progress_action(<const State*>table.state)


cdef int _bot(const Table* table, int bot, uint64_t* stream) noexcept nogil:
    cdef World w = world_of(table)
    return bot_action(&w, bot, stream)


cdef void _forfeit(const Table* table, int seat) noexcept nogil:
    cdef World w = world_of(table)
    concede(&w, seat)
    run_on(&w, table.stops)


cdef void _redraw(const Table* table, int seat, uint64_t seed) noexcept nogil:
    cdef World w = world_of(table)
    resample(&w, seat, seed)


cdef void _observe_entities(const Table* table, int seat, void* entities) noexcept nogil:
    cdef World w = world_of(table)
    write_entities(&w, seat, <Entities*>entities)


cdef void _observe(const Table* table, int seat, uint8_t* planes, float* features) noexcept nogil:
    cdef World w = world_of(table)
    observe_local(&w, seat, planes, features)


cdef void _observe_board(const Table* table, int seat, Canvas canvas, uint8_t* planes) noexcept nogil:
    cdef World w = world_of(table)
    observe_board(&w, seat, canvas, planes)


cdef float _reward(const Table* table, int seat) noexcept nogil:
    cdef World w = world_of(table)
    return payoff(&w, seat)


cdef float _potential(const Table* table, int seat) noexcept nogil:
    cdef World w = world_of(table)
    return standing_of(&w, seat)


cdef void _tally(const Table* table, int32_t* counts) noexcept nogil:
    cdef const State* s = <const State*>table.state
    counts[0], counts[1], counts[2] = s.turn, s.cause, s.chapter + 1
    memcpy(counts + 3, s.tally, sizeof(s.tally))


cdef void _seat_tally(const Table* table, int seat, int32_t* counts) noexcept nogil:
    cdef const State* s = <const State*>table.state
    memset(counts, 0, (3 + TALLIES) * sizeof(int32_t))
    if seat < MAX_HEROES:
        memcpy(counts + 3, s.hero_tally[seat], sizeof(s.tally))


cdef const char* _fault(const Table* table) noexcept nogil:
    cdef World w = world_of(table)
    return first_fault(&w)


cdef Rules RULES
RULES.state_size, RULES.actions, RULES.wait_action, RULES.seats = sizeof(State), ACTIONS, A_WAIT, SEATS
RULES.planes, RULES.features, RULES.counts = PLANES, FEATURES, 3 + TALLIES
RULES.new_scratch, RULES.free_scratch = _new_scratch, _free_scratch
RULES.prefetch, RULES.prefetch_level = prefetch_state, prefetch_level
RULES.reset, RULES.step, RULES.forfeit = _reset, _step, _forfeit
RULES.redraw, RULES.seat_tally = _redraw, _seat_tally
RULES.seat, RULES.legal, RULES.fallback, RULES.bot = _seat, _legal, _fallback, _bot
RULES.decision, RULES.observe_entities, RULES.entity_bytes = _decision, _observe_entities, sizeof(Entities)
RULES.observe, RULES.observe_board, RULES.named_planes = _observe, _observe_board, NAMED_BOARD_PLANES
RULES.reward, RULES.potential, RULES.tally, RULES.fault = _reward, _potential, _tally, _fault


cdef const Rules* zwar_rules() noexcept nogil:
    return &RULES
