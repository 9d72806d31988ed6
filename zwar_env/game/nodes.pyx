"""The memory of many positions, and the compiled loops over it from which `Positions` is built."""

from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from ..core.batch.buffers cimport Buffers, Format, Sheet, new_format, write_row
from ..core.batch.episodes cimport is_legal
from ..core.batch.prefetch cimport prefetch_bytes
from ..core.batch.storage cimport Integers, integers
from ..core.bits cimport bit, has, lowest
from ..core.rng cimport derive
from ..core.rules cimport CHANCE, GAME_OVER, Canvas, Level, Position, Rules, Table, address

import numpy as np

from ..core.errors import IllegalMove

cdef enum:
    SCRATCH_BYTES = 8 << 20
    MOST_NODES = 1 << 30


cdef struct Node:  # its state follows
    const void* level
    int32_t place  # of the level, in Nodes.levels
    int32_t seats  # as bits


cdef uint64_t _hashed(uint64_t key, const uint8_t* data, size_t size) noexcept nogil:
    """Most of a view is zeros, which cost nothing."""
    cdef uint64_t word, total = 0
    cdef size_t start
    for start in range(0, size, 8):
        word = 0
        memcpy(&word, data + start, min(<size_t>8, size - start))
        total += derive(word, start) if word else 0
    return derive(key, total)


cdef class Views:
    """Room for all that a seat sees of one position."""

    cdef Buffers entities, board

    def __cinit__(self, Level level not None):
        cdef Canvas canvas = Canvas(level.floors, level.height, level.width)
        self.entities = Buffers(new_format(level.rules, canvas, "entities", ()), 1)
        self.board = Buffers(new_format(level.rules, canvas, "board", ()), 1)

    cdef uint64_t key(self, const Table* table, int seat) noexcept:
        cdef const Sheet* entities = &self.entities.sheet
        cdef const Sheet* board = &self.board.sheet
        write_row(entities, 0, table, seat)
        write_row(board, 0, table, seat)
        cdef uint64_t key = _hashed(seat, entities.observation, entities.row_bytes)
        key = _hashed(key, <uint8_t*>entities.mask, entities.rules.actions)
        return _hashed(key, board.observation, board.row_bytes)


def key_of(Position position not None, int seat):
    return Views(position.level).key(&position.table, seat)


cdef class Nodes:
    """Numbered positions of one game. `Positions` keeps a second thread out."""

    cdef const Rules* rules
    cdef char* memory
    cdef size_t stride
    cdef Py_ssize_t count, room
    cdef void* scratch
    cdef int squares
    cdef Canvas canvas
    cdef Format format
    cdef list levels, spares
    cdef readonly str view

    def __cinit__(self, Level level not None, str view):
        self.rules, self.view, self.levels, self.spares = level.rules, view, [], []
        self.stride = (sizeof(Node) + self.rules.state_size + 63) // 64 * 64
        self._fit(level)

    def __dealloc__(self):
        PyMem_Free(self.memory)
        if self.scratch != NULL:
            self.rules.free_scratch(self.scratch)

    def __len__(self):
        return self.count

    cdef inline Node* _node(self, Py_ssize_t number) noexcept:
        return <Node*>(self.memory + number * self.stride)

    cdef inline Table _table(self, Py_ssize_t number) noexcept:
        return Table(self._node(number) + 1, self._node(number).level, self.scratch, 0)

    cdef int _fit(self, Level level) except -1:
        cdef Canvas old = self.canvas
        cdef void* scratch
        if level.squares > self.squares:
            scratch = self.rules.new_scratch(level.squares, SCRATCH_BYTES)
            if scratch == NULL:
                raise MemoryError
            if self.scratch != NULL:
                self.rules.free_scratch(self.scratch)
            self.scratch, self.squares = scratch, level.squares
        if level.floors > old.floors or level.height > old.height or level.width > old.width:
            old = Canvas(max(old.floors, level.floors), max(old.height, level.height), max(old.width, level.width))
            self.format = new_format(self.rules, old, self.view, level.ruleset.layout.plane_highs)
            self.canvas = old
        return 0

    cdef int _reserve(self, Py_ssize_t more) except -1:
        cdef Py_ssize_t room = max(self.count + more, 2 * self.room)
        cdef char* memory
        if self.count + more > self.room:
            memory = <char*>PyMem_Realloc(self.memory, room * self.stride) if room < MOST_NODES else NULL
            if memory == NULL:
                raise MemoryError(f"no memory for {room:,} positions")
            self.memory, self.room = memory, room
        return 0

    def add(self, Position position not None):
        cdef Level level = position.level
        if level is None or level.rules != self.rules:
            raise ValueError("all the positions must be of one game")
        if self.rules.seat(position.table.state) == CHANCE:
            raise ValueError("a game that waits for a die or a card cannot be added")
        seats = sum([1 << seat.number for seat in level.seats])
        self._fit(level)
        if not self.levels or self.levels[len(self.levels) - 1] is not level:
            self.levels.append(level)
        self._reserve(1)
        self._node(self.count)[0] = Node(level.data, len(self.levels) - 1, seats)
        memcpy(self._node(self.count) + 1, position.table.state, self.rules.state_size)
        self.count += 1
        return self.count - 1

    def keep(self, nodes):
        cdef Integers kept = integers(nodes, "nodes", -1, self.count)
        cdef bytes copies = b"".join([(<char*>self._node(node))[:self.stride] for node in kept.at[:kept.count]])
        cdef list levels = self.levels
        cdef dict places = {}
        cdef int row
        self._reserve(kept.count - self.count)
        if kept.count:
            memcpy(self.memory, <char*>copies, len(copies))
        for row in range(kept.count):
            self._node(row).place = places.setdefault(levels[self._node(row).place], len(places))
        self.count, self.levels = kept.count, list(places)

    cdef inline int _viewer(self, Py_ssize_t number) noexcept:
        """The seat to act or, in a game that is over, the first."""
        cdef int seat = self.rules.seat(self._node(number) + 1)
        return lowest(self._node(number).seats) if seat == GAME_OVER else seat

    cdef Integers _seats(self, Integers nodes, seats):
        cdef Integers numbers = Integers(nodes.count) if seats is None else integers(
            seats, "seats", nodes.count, self.rules.seats)
        cdef int row
        for row in range(nodes.count):
            if seats is None:
                numbers.at[row] = self._viewer(nodes.at[row])
            elif not has(self._node(nodes.at[row]).seats, numbers.at[row]):
                raise ValueError(f"the game of node {nodes.at[row]} has no seat number {numbers.at[row]}")
        return numbers

    cdef Buffers _buffers(self, int rows):
        """Large new arrays would fault on every page, so a set is used again once nobody holds it."""
        for spare in self.spares:
            if spare.rows == rows and spare.format is self.format and not spare.lent:
                return spare
        self.spares = [Buffers(self.format, rows), *self.spares[:2]]
        return self.spares[0]

    def branch(self, nodes, actions, seeds, seats):
        """Copy, redraw and play. Without `actions` and `seeds` no node is made. Returns the fields of a `Reached`."""
        cdef const Rules* rules = self.rules
        cdef Integers parents = integers(nodes, "nodes", -1, self.count), ids = None
        cdef Integers knowing = self._seats(parents, seats)
        cdef int row, seat, rows = parents.count
        cdef bint grows = actions is not None or seeds is not None
        cdef const uint64_t* seed = NULL
        if actions is not None:
            ids = integers(actions, "actions", rows, rules.actions)
        if seeds is not None:
            if seeds.dtype != np.uint64 or seeds.shape != (rows,) or not seeds.flags.c_contiguous:
                raise ValueError(f"seeds must have the shape ({rows},), not {seeds.shape}")
            seed = <uint64_t*>address(seeds)
        numbers, rewards = np.empty((2, rows), np.int64), np.zeros((rows, rules.seats), np.float32)
        cdef int64_t* number = <int64_t*>address(numbers)
        cdef float* reward = <float*>address(rewards)
        cdef Buffers out = self._buffers(rows)
        cdef Table table
        self._reserve(rows * grows)
        for row in range(rows):
            number[row] = self.count + row if grows else parents.at[row]
            prefetch_bytes(self._node(parents.at[min(row + 1, rows - 1)]), self.stride)
            if grows:
                memcpy(self._node(number[row]), self._node(parents.at[row]), self.stride)
            table = self._table(number[row])
            if seed != NULL:
                rules.redraw(&table, knowing.at[row], seed[row])
            if ids is not None and rules.seat(table.state) != GAME_OVER:
                if not is_legal(rules, table.state, ids.at[row]):
                    raise IllegalMove(f"action {ids.at[row]} is not legal at node {parents.at[row]}")
                rules.step(&table, ids.at[row])
            number[rows + row] = rules.seat(table.state)
            for seat in range(rules.seats if number[rows + row] == GAME_OVER else 0):
                if self._node(number[row]).seats & bit(seat):
                    reward[row * rules.seats + seat] = rules.reward(&table, seat)
            write_row(&out.sheet, row, &table, self._viewer(number[row]) if grows else knowing.at[row])
        self.count += rows * grows
        return numbers[0], out.lend(), numbers[1], rewards

    def keys(self, nodes, seats):
        cdef Integers numbers = integers(nodes, "nodes", -1, self.count), knowing = self._seats(numbers, seats)
        cdef Views views
        cdef Table table
        cdef int row, place = -1
        keys = np.empty(numbers.count, np.uint64)
        cdef uint64_t* key = <uint64_t*>address(keys)
        for row in range(numbers.count):
            if self._node(numbers.at[row]).place != place:
                place = self._node(numbers.at[row]).place
                views = Views(self.levels[place])
            table = self._table(numbers.at[row])
            key[row] = views.key(&table, knowing.at[row])
        return keys

    def game(self, node):
        cdef Integers numbers = integers([node], "a node", 1, self.count)
        cdef Position copy = self.levels[self._node(numbers.at[0]).place].game(0)
        memcpy(copy.table.state, self._node(numbers.at[0]) + 1, self.rules.state_size)
        copy._overwritten()
        return copy
