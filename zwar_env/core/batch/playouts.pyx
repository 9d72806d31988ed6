"""Playouts for planners: one action in a copy of a position, and then a bot in every seat."""

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from ..bits cimport contains
from ..grid cimport VIEW_AREA
from ..rng cimport derive
from ..rules cimport GAME_OVER, MAX_COUNTS, Level, Position, Rules, Table, address

from operator import index

import numpy as np

from ..errors import IllegalMove

cdef enum:
    SCRATCH_BYTES = 16 << 20


cdef struct Trial:
    int bot
    uint64_t stream  # the bot's
    int turns
    double decisive
    double prices[MAX_COUNTS]
    long long last  # the count of decisions at which the budget is spent


cdef inline int turn_of(const Rules* rules, const Table* table) noexcept nogil:
    cdef int32_t counts[MAX_COUNTS]
    rules.tally(table, counts)
    return counts[0]


cdef double worth_of(const Rules* rules, const Table* table, int seat, const double* prices) noexcept nogil:
    cdef int32_t counts[MAX_COUNTS]
    cdef int count
    cdef double worth = rules.potential(table, seat)
    rules.tally(table, counts)
    for count in range(rules.counts):
        worth += prices[count] * counts[count]
    return worth


cdef class Playouts:
    """The memory for playouts of any level, which changes no result. Its `decisions` count those simulated."""

    cdef const Rules* rules
    cdef Table table
    cdef int squares
    cdef uint64_t* view  # features, then planes, padded to whole words
    cdef size_t view_words
    cdef readonly long long decisions

    def __dealloc__(self):
        self.release()

    def __reduce__(self):
        return Playouts, ()

    cdef void release(self) noexcept:
        if self.table.scratch != NULL:
            self.rules.free_scratch(self.table.scratch)
        free(self.table.state)
        free(self.view)
        self.rules, self.table.state, self.table.scratch, self.view = NULL, NULL, NULL, NULL

    cdef int prepare(self, Level level) except -1:
        self.release()
        self.rules, self.squares = level.rules, level.squares
        self.view_words = (level.rules.features * sizeof(float) + level.rules.planes * VIEW_AREA + 7) // 8
        self.view = <uint64_t*>calloc(self.view_words, sizeof(uint64_t))
        self.table.state = calloc(1, level.rules.state_size)
        self.table.scratch = level.rules.new_scratch(level.squares, SCRATCH_BYTES)
        if self.view == NULL or self.table.state == NULL or self.table.scratch == NULL:
            self.release()
            raise MemoryError("no memory for playouts")
        return 0

    cdef int load(self, Position position) except -1:
        """Copy a position in, and return the seat to act."""
        if position is None or position.level is None:
            raise TypeError("a position must be a game")
        if position.level.rules.seat(position.table.state) < 0:
            raise ValueError("no seat is to act")
        if position.level.rules != self.rules or position.level.squares > self.squares:
            self.prepare(position.level)
        self.table.level = position.level.data
        memcpy(self.table.state, position.table.state, self.rules.state_size)
        return self.rules.seat(self.table.state)

    def fingerprint(self, Position position):
        """A seed that depends on nothing but what the seat to act observes."""
        cdef int seat = self.load(position)
        cdef float* features = <float*>self.view
        cdef uint64_t seed = seat
        cdef size_t word
        self.rules.observe(&self.table, seat, <uint8_t*>(features + self.rules.features), features)
        for word in range(self.view_words):
            if self.view[word]:
                seed += derive(self.view[word], word)
        return seed

    def values(self, worlds, actions, str bot, int turns, double decisive, prices, long long budget):
        """Worlds x actions: what the seat to act has gained once `turns` more turns have begun.

        A gain is the change in the seat's potential, plus the change in each of the ruleset's counts at its price
        in the mapping `prices`. If the game ends first, the gain is `decisive` times the seat's reward.
        At most `budget` decisions are simulated: worlds that it does not cover in full are left out.
        """
        cdef Position world
        cdef int column, row
        cdef Trial trial
        trial.turns, trial.decisive, trial.last = turns, decisive, self.decisions + budget
        if turns < 1:
            raise ValueError(f"turns must be at least 1, not {turns}")
        worlds, actions, ruleset = tuple(worlds), [index(action) for action in actions], None
        found = np.empty((len(worlds), len(actions)))
        cdef double* gains = <double*>address(found)
        for row, world in enumerate(worlds):
            self.load(world)
            if world.level.ruleset is not ruleset:
                ruleset = world.level.ruleset
                if bot not in ruleset.bots:
                    raise ValueError(f"there is no bot {bot!r}")
                trial.bot = ruleset.bots.index(bot)
                for column, name in enumerate(ruleset.counts):
                    trial.prices[column] = prices.get(name, 0)
            trial.stream = derive(row, 0)
            for column, action in enumerate(actions):
                self.load(world)
                if not (0 <= action < self.rules.actions and contains(self.rules.legal(self.table.state), action)):
                    raise IllegalMove(f"action {action} is not legal in world {row}")
                if not self.play(action, trial, gains + row * len(actions) + column):
                    return found[:row]
        return found

    cdef bint play(self, int action, Trial trial, double* gain) noexcept nogil:
        """Play the loaded position out. False if the budget ran out first."""
        cdef const Rules* rules = self.rules
        cdef const Table* table = &self.table
        cdef int seat = rules.seat(table.state), turn = turn_of(rules, table), reached
        cdef double start = worth_of(rules, table, seat, trial.prices)
        while self.decisions < trial.last:
            rules.step(table, action)
            self.decisions += 1
            if rules.seat(table.state) == GAME_OVER:
                gain[0] = trial.decisive * rules.reward(table, seat)
                return True
            reached = turn_of(rules, table)
            # A turn may pass with no decision, and a campaign's next chapter counts its turns afresh.
            trial.turns -= reached - turn if reached >= turn else 1
            if trial.turns <= 0:
                gain[0] = worth_of(rules, table, seat, trial.prices) - start
                return True
            turn, action = reached, rules.bot(table, trial.bot, &trial.stream)
        return False
