"""The views of a game, and the arrays into which they are written."""

from cpython.memoryview cimport PyMemoryView_GET_BUFFER
from cpython.ref cimport Py_REFCNT
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from ..grid cimport VIEW, VIEW_AREA
from ..rules cimport Level, Position, address, planes_on

import math

import numpy as np

VIEWS = ("local", "board", "flat", "entities")

cdef int8_t SPREAD[256][8]  # a byte for each bit
cdef int place
for place in range(256 * 8):
    SPREAD[place >> 3][place & 7] = place >> 3 >> (place & 7) & 1


cdef void write_mask(const Rules* rules, const Table* table, int seat, int8_t* mask) noexcept nogil:
    """Eight ids at a time, by a table, since which of them are legal is hard to predict."""
    cdef const uint64_t* legal
    cdef int word, part, whole = rules.actions >> 6, rest = rules.actions & 63
    cdef uint64_t ids
    cdef int8_t last[64]
    if table.level == NULL or rules.seat(table.state) != seat:
        memset(mask, 0, rules.actions)
        mask[rules.wait_action] = 1
        return
    legal = rules.legal(table.state)
    for word in range(whole):
        ids = legal[word]
        if not ids:  # such as the squares, at most decisions
            memset(mask + 64 * word, 0, 64)
            continue
        for part in range(8):
            memcpy(mask + 64 * word + 8 * part, SPREAD[<uint8_t>(ids >> 8 * part)], 8)
    for part in range((rest + 7) >> 3):
        memcpy(last + 8 * part, SPREAD[<uint8_t>(legal[whole] >> 8 * part)], 8)
    memcpy(mask + 64 * whole, last, rest)


cdef void write_flat(const Sheet* sheet, const Table* table, int seat, float* flat) noexcept nogil:
    cdef uint8_t planes[MAX_PLANES * VIEW_AREA]
    cdef int plane, square
    cdef float scale
    sheet.rules.observe(table, seat, planes, flat + sheet.rules.planes * VIEW_AREA)
    for plane in range(sheet.rules.planes):
        scale = sheet.scale[plane]
        for square in range(plane * VIEW_AREA, (plane + 1) * VIEW_AREA):
            flat[square] = planes[square] * scale


cdef void write_row(const Sheet* sheet, size_t row, const Table* table, int seat) noexcept nogil:
    cdef const Rules* rules = sheet.rules
    cdef uint8_t* observation = sheet.observation + row * sheet.row_bytes
    if table.level == NULL:
        memset(observation, 0, sheet.row_bytes)
        if sheet.view == LOCAL:
            memset(sheet.features + row * rules.features, 0, rules.features * sizeof(float))
    elif sheet.view == ENTITIES:
        rules.observe_entities(table, seat, observation)
    elif sheet.view == LOCAL:
        rules.observe(table, seat, observation, sheet.features + row * rules.features)
    elif sheet.view == BOARD:
        rules.observe_board(table, seat, sheet.canvas, observation)
    else:
        write_flat(sheet, table, seat, <float*>observation)
    write_mask(rules, table, seat, sheet.mask + row * rules.actions)


cdef class Format:
    """One view: `shapes` maps each key to the shape and type of one game's array."""


cdef Format new_format(const Rules* rules, Canvas canvas, str view, plane_highs):
    if view not in VIEWS:
        raise ValueError(f"view must be one of {', '.join(VIEWS)}, not {view!r}")
    if rules.planes > MAX_PLANES:
        raise ValueError(f"a game may have {MAX_PLANES} planes, not {rules.planes}")
    cdef Format made = Format.__new__(Format)
    made.view = view
    made.blank.view, made.blank.rules, made.blank.canvas = VIEWS.index(view), rules, canvas
    if made.blank.view == LOCAL:
        made.shapes = {
            "observation": ((rules.planes, VIEW, VIEW), np.dtype(np.uint8)),
            "features": ((rules.features,), np.dtype(np.float32)),
        }
    elif made.blank.view == ENTITIES:
        made.shapes = {"observation": ((rules.entity_bytes,), np.dtype(np.int8))}
    elif made.blank.view == BOARD:
        shape = (planes_on(canvas, rules.named_planes, rules.features), canvas.floors * canvas.height, canvas.width)
        made.shapes = {"observation": (shape, np.dtype(np.uint8))}
    else:
        made.shapes = {"observation": ((rules.planes * VIEW_AREA + rules.features,), np.dtype(np.float32))}
        for plane in range(rules.planes):
            high = np.float32(max(plane_highs[plane], 1))
            scale = np.float32(1) / high
            made.blank.scale[plane] = scale if scale * high <= 1 else np.nextafter(scale, np.float32(0))
    made.shapes["action_mask"] = ((rules.actions,), np.dtype(np.int8))
    shape, dtype = made.shapes["observation"]
    made.blank.row_bytes = math.prod(shape) * dtype.itemsize
    return made


cdef checked(arrays, str key, tuple shape, dtype):
    array = arrays.get(key) if hasattr(arrays, "get") else None
    if not isinstance(array, np.ndarray) or array.shape != shape or array.dtype != dtype:
        raise ValueError(f"out[{key!r}] must be a NumPy array of shape {shape} and type {dtype}")
    if not array.flags.carray:
        raise ValueError(f"out[{key!r}] must be writable, aligned and C-contiguous")
    return array


cdef class Buffers:
    """Arrays for `rows` observations: the caller's own, or new ones."""

    def __cinit__(self, Format format not None, int rows, arrays=None):
        cdef void* start
        if format.blank.rules == NULL:
            raise TypeError("a Format comes from Batch.format()")
        self.format, self.rows, self.sheet = format, rows, format.blank
        self.arrays, self.exports = {}, []
        for key, (shape, dtype) in format.shapes.items():
            shape = (rows, *shape)
            if arrays is None:
                self.arrays[key] = np.empty(shape, dtype)
            else:
                self.arrays[key] = checked(arrays, key, shape, dtype)
            export = memoryview(self.arrays[key])
            self.exports.append(export)
            start = PyMemoryView_GET_BUFFER(export).buf
            if key == "observation":
                self.sheet.observation = <uint8_t*>start
            elif key == "features":
                self.sheet.features = <float*>start
            else:
                self.sheet.mask = <int8_t*>start
        self.own_references = self.references()

    cdef Py_ssize_t references(self) noexcept:
        cdef Py_ssize_t total = 0
        for array in self.arrays.values():
            total += Py_REFCNT(array)
        return total

    @property
    def lent(self):
        """Whether anything that `lend` gave out, or a view or tensor made from it, is still alive."""
        return self.references() != self.own_references

    def lend(self, index=Ellipsis):
        """The arrays by key, as new views, each of which keeps a reference to its array."""
        return {key: array[index] for key, array in self.arrays.items()}

    def copy_row(self, row):
        return {key: array[row].copy() for key, array in self.arrays.items()}


def observe(Position position not None, int seat, str view):
    """New arrays of what a seat sees of one game. The board view is as large as its level."""
    cdef Level level = position.level
    cdef Canvas canvas = Canvas(level.floors, level.height, level.width)
    cdef Format format = new_format(level.rules, canvas, view, level.ruleset.layout.plane_highs)
    cdef Sheet sheet = format.blank
    arrays = {key: np.empty(shape, dtype) for key, (shape, dtype) in format.shapes.items()}
    sheet.observation, sheet.mask = <uint8_t*>address(arrays["observation"]), <int8_t*>address(arrays["action_mask"])
    if "features" in arrays:
        sheet.features = <float*>address(arrays["features"])
    write_row(&sheet, 0, &position.table, seat)
    return arrays
