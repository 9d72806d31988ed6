"""The memory of a batch: its games, levels and scratch."""

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from ..grid cimport STRIDE
from ..rules cimport MAX_SEATS, address
from .buffers cimport new_format
from .episodes cimport FACTS, GUEST, SIDES
from .supply cimport LevelMaker

import numpy as np
from gymnasium.error import ResetNeeded


cdef extern from "pythread.h":
    unsigned long PyThread_get_thread_ident()

MAX_GAMES = 1 << 20
MAX_THREADS = 256
SEAT_LIMIT = MAX_SEATS
SIDE_NAMES = ("heroes", "director", "agent")

cdef enum:
    LINE = 64  # bytes of a cache line
    LEAST_SCRATCH = 1 << 20
    MOST_SCRATCH = 8 << 20
    SCRATCH_A_GAME = 64 << 10


cdef class Integers:
    def __cinit__(self, int count):
        self.at, self.count = <int32_t*>PyMem_Calloc(count, sizeof(int32_t)), count
        if self.at == NULL:
            raise MemoryError()

    def __dealloc__(self):
        PyMem_Free(self.at)


cdef Integers integers(values, str what, Py_ssize_t length, long long limit):
    """A copy of the values, each from 0 up to `limit`. A `length` of -1 allows any."""
    array = np.asarray(values)
    if array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"{what} must be integers from 0 to {limit - 1}, not of type {array.dtype}")
    if array.ndim != 1 or length not in (-1, len(array)):
        raise ValueError(f"{what} must have the shape ({'n' if length < 0 else length},), not {array.shape}")
    widened = np.ascontiguousarray(array, np.int64)
    cdef const int64_t* wide = <int64_t*>address(widened)
    cdef Integers checked = Integers(len(array))
    for index in range(checked.count):
        value = wide[index]
        if not 0 <= value < limit:
            raise ValueError(f"{what} must lie from 0 to {limit - 1}, but number {index} is {array[index]}")
        checked.at[index] = value
    return checked


cdef class Storage:
    """Room for `games` games on the levels of `pool`, each a pair of a level and its casts.

    A cast is a pair of bit sets of seats: the caller's, and its teammates'. `columns` lists the seats that
    get a column of the rewards; with None, there is one column for all the caller's seats together.
    `with batch:` keeps other Python threads out for the length of several calls.
    """

    def __init__(self, pool, games, threads, canvas, squares, columns):
        cdef int index
        if self.blocks is not None:
            raise RuntimeError("a batch is set up once")
        for name, value, most in (("num_envs", games, MAX_GAMES), ("num_threads", threads, MAX_THREADS)):
            if not isinstance(value, (int, np.integer)) or not 1 <= value <= most:
                raise ValueError(f"{name} must be an integer from 1 to {most}, not {value!r}")
        self.blocks, self.formats, self.guests = [], {}, [None] * games
        self.pool = tuple([level for level, _ in pool])
        if not self.pool:
            raise ValueError("a batch needs at least one level")
        self.shared.rules = (<Level?>self.pool[0]).rules
        self.games = self.shared.games = games
        self.every_game = integers(np.arange(games), "games", games, games)
        self.threads = min(threads, games)
        self.workers = Workers(self.threads)
        self.canvas.floors, self.canvas.height, self.canvas.width = canvas
        cdef Casting* castings = <Casting*>self.allocate(len(pool) * sizeof(Casting))
        for index, (level, casts) in enumerate(pool):
            self.fill_casting(&castings[index], level, casts)
            if level.floors > canvas[0] or level.height > canvas[1] or level.width > canvas[2]:
                raise ValueError(f"{level.name} is larger than the canvas {canvas}")
            squares = max(squares, level.squares)
        self.shared.pool, self.shared.pool_size = castings, len(pool)
        self.shared.one_learner, self.shared.columns = columns is None, 1
        if columns is not None:
            self.shared.columns = len(columns)
            seats = integers(columns[:MAX_SEATS], "seats", len(columns), MAX_SEATS)
            memcpy(self.shared.column_seat, seats.at, seats.count * sizeof(int32_t))

        # An odd number of lines, lest the same field of every game compete for one set of the cache.
        cdef size_t stride = ((self.shared.rules.state_size + LINE - 1) // LINE | 1) * LINE
        cdef char* states = <char*>self.allocate(games * stride)
        self.shared.booths = <Booth*>self.allocate(games * sizeof(Booth))
        self.shared.actions = <int32_t*>self.allocate(games * sizeof(int32_t))
        for index in range(self.games):
            self.shared.booths[index].state = states + index * stride
        self.rewards, self.results = np.zeros((2, games, self.shared.columns), np.float32)
        self.returns = np.zeros((games, self.shared.columns))
        self.terminated, self.truncated, self.illegal = np.zeros((3, games), bool)
        self.seeds = np.zeros(games, np.uint64)
        self.facts = np.zeros((FACTS + self.shared.rules.counts, games), np.int32)
        self.shared.report.rewards = <float*>address(self.rewards)
        self.shared.report.results = <float*>address(self.results)
        self.shared.report.returns = <double*>address(self.returns)
        self.shared.report.terminated = <uint8_t*>address(self.terminated)
        self.shared.report.truncated = <uint8_t*>address(self.truncated)
        self.shared.report.illegal = <uint8_t*>address(self.illegal)
        self.shared.report.seeds = <uint64_t*>address(self.seeds)
        self.shared.report.facts = <int32_t*>address(self.facts)
        if columns is not None:
            self.earned, self.waited = np.zeros_like(self.rewards), np.zeros_like(self.rewards, np.int32)
            self.seat_counts = np.zeros((self.shared.rules.counts, games, self.shared.columns), np.int32)
            self.shared.report.earned = <float*>address(self.earned)
            self.shared.report.waited = <int32_t*>address(self.waited)
            self.shared.report.seat_counts = <int32_t*>address(self.seat_counts)
        self.desks = <Desk*>PyMem_Calloc(self.threads, sizeof(Desk))
        if self.desks == NULL:
            raise MemoryError()
        self.make_scratch(squares)

    def __dealloc__(self):
        self.free_scratch()
        PyMem_Free(self.desks)

    cdef void* allocate(self, size_t size) except NULL:
        """Zeroed memory that starts a cache line, and lasts until `close`."""
        self.blocks.append(np.zeros(size + LINE, np.uint8))
        return <void*>((<size_t>address(self.blocks[len(self.blocks) - 1]) + LINE - 1) // LINE * LINE)

    cdef int make_scratch(self, int squares) except -1:
        cdef size_t budget = <size_t>self.games // self.threads * SCRATCH_A_GAME
        cdef void* scratch
        budget = min(max(budget, <size_t>LEAST_SCRATCH), <size_t>MOST_SCRATCH)
        for thread in range(self.threads):
            scratch = self.shared.rules.new_scratch(squares, budget)
            if scratch == NULL:
                raise MemoryError("no memory for a thread's scratch")
            if self.desks[thread].scratch != NULL:
                self.shared.rules.free_scratch(self.desks[thread].scratch)
            self.desks[thread].scratch = scratch
        self.squares = squares
        return 0

    cdef void free_scratch(self) noexcept:
        cdef int thread
        for thread in range(self.threads if self.desks != NULL else 0):
            if self.desks[thread].scratch != NULL:
                self.shared.rules.free_scratch(self.desks[thread].scratch)
                self.desks[thread].scratch = NULL

    cdef int check_level(self, Level level) except -1:
        if level is None or level.rules == NULL or level.rules != self.shared.rules:
            raise ValueError("all the levels of a batch must be of one game")
        return 0

    cdef int fill_casting(self, Casting* casting, Level level, casts) except -1:
        cdef Casting filled
        self.check_level(level)
        if not 1 <= len(casts) <= MAX_SEATS or not all([0 < c < 1 << level.rules.seats for c, _ in casts]):
            raise ValueError(f"each cast must give the caller a seat, and there may be {MAX_SEATS}: {casts}")
        filled.level, filled.casts = level.data, len(casts)
        for index, (callers, teammates) in enumerate(casts):
            filled.cast[index].callers, filled.cast[index].teammates = callers, teammates
        for index in range(SIDES):
            filled.side[index] = sum([1 << seat.number for seat in level.seats if seat.side == SIDE_NAMES[index]])
        casting[0] = filled
        return 0

    cdef int host(self, int game, Level level, casts) except -1:
        """Put a game on a level that may be from outside the pool. Its state must be written next."""
        self.check_level(level)
        if level.squares > self.squares:
            self.make_scratch(level.squares)
        self.fill_casting(&self.booth(game).casting, level, casts)
        self.booth(game).progress.pool_index = self.pool.index(level) if level in self.pool else GUEST
        self.guests[game] = level
        return 0

    def make_levels(self, makers, level_for):
        """Have a batch of endless levels make them inside its steps. The arguments are those of `Supply`."""
        cdef LevelMaker maker
        with self:
            if self.shared.pool_size or self.supply is not None or len(makers) != len(self.pool):
                raise ValueError("a batch of endless levels takes its makers once, one for each level of its pool")
            for maker in makers:
                if maker is not None and not (
                        maker.rules == self.shared.rules and maker.canvas.floors <= self.canvas.floors
                        and maker.canvas.height <= self.canvas.height and maker.canvas.width <= self.canvas.width
                        and maker.canvas.floors * maker.canvas.height * STRIDE <= self.squares):
                    raise ValueError("a maker's levels must be of the batch's game, and fit its canvas")
            self.supply = Supply(makers, level_for, self.games)
            self.shared.sources = &self.supply.sources

    cdef Slot* made_level(self, int game) noexcept:
        """The slot of a game that is on a level made inside a step, or NULL."""
        cdef const void* level = self.shared.booths[game].casting.level
        if self.supply is None or level == NULL or level != self.supply.sources.slot[game].level:
            return NULL
        return &self.supply.sources.slot[game]

    cdef int copy_in(self, int game, Position position) except -1:
        memcpy(self.booth(game).state, position.table.state, self.shared.rules.state_size)
        return 0

    cdef Booth* booth(self, int game) except NULL:
        if not 0 <= game < self.games:
            raise IndexError(f"there is no game {game} in a batch of {self.games}")
        return &self.shared.booths[game]

    cdef Integers indices(self, games):
        return self.every_game if games is None else integers(games, "games", -1, self.games)

    cdef int enter(self) except -1:
        """Callers lower `depth` again. The GIL makes the test and the claim one act."""
        if self.closed or self.squares == 0:
            raise RuntimeError("the environment is closed")
        if self.depth and self.owner != PyThread_get_thread_ident():
            raise RuntimeError("another thread is using this environment: give each thread its own")
        self.owner = PyThread_get_thread_ident()
        self.depth += 1
        return 0

    def __enter__(self):
        self.enter()

    def __exit__(self, kind, error, traceback):
        self.depth -= 1

    cdef int check_started(self) except -1:
        if not self.started:
            raise ResetNeeded("call reset() first")
        return 0

    cdef int check_buffers(self, Buffers out, int rows) except -1:
        if out.rows != rows or self.formats.get(out.format.view) is not out.format:
            raise ValueError(f"the buffers must be of this batch's format, with {rows} rows")
        return 0

    cpdef Format format(self, str view):
        """The shapes of a view, from which to make `Buffers`."""
        if view not in self.formats:
            highs = self.pool[0].ruleset.layout.plane_highs
            self.formats[view] = new_format(self.shared.rules, self.canvas, view, highs)
        return self.formats[view]

    def level(self, int game):
        """The level of a game's episode, or None if it has had none."""
        cdef Slot* slot
        with self:
            if self.booth(game).casting.level == NULL:
                return None
            slot = self.made_level(game)
            if slot != NULL and not slot.is_guest:
                self.guests[game] = self.supply.level_for(slot.seed)
                slot.is_guest = True
            index = self.booth(game).progress.pool_index
            return self.guests[game] if index == GUEST else self.pool[index]

    def position(self, int game):
        """A copy of a game as it stands."""
        cdef Position copy
        with self:
            self.check_started()
            level = self.level(game)
            if level is None:
                raise ValueError(f"game {game} was given no seed to play")
            copy = level.game(self.booth(game).progress.seed)
            memcpy(copy.table.state, self.booth(game).state, self.shared.rules.state_size)
            copy._overwritten()
            return copy

    def close(self):
        """Stop the threads and free the games."""
        if self.closed or self.squares == 0:
            return
        with self:
            if self.depth > 1:
                raise RuntimeError("an environment cannot be closed in the middle of its own step")
            self.closed = True
            self.workers.dismiss()
            self.free_scratch()
            self.supply = None
            self.blocks.clear()
