# The views of a game, and the arrays into which they are written.

from libc.stdint cimport int8_t, uint8_t

from ..rules cimport Canvas, Rules, Table

cdef enum View:
    LOCAL, BOARD, FLAT, ENTITIES

cdef enum:
    MAX_PLANES = 64  # of the local view


cdef struct Sheet:  # one row a game
    View view
    const Rules* rules
    Canvas canvas
    size_t row_bytes  # of `observation`
    uint8_t* observation
    float* features  # the local view's only
    int8_t* mask
    float scale[MAX_PLANES]  # brings each plane of the flat view between 0 and 1


cdef class Format:  # the shapes of one view
    cdef Sheet blank  # without arrays
    cdef readonly str view
    cdef readonly dict shapes


cdef class Buffers:
    cdef Sheet sheet
    cdef readonly Format format
    cdef readonly int rows
    cdef dict arrays
    cdef list exports  # they keep the arrays' memory in place
    cdef Py_ssize_t own_references

    cdef Py_ssize_t references(self) noexcept


cdef Format new_format(const Rules* rules, Canvas canvas, str view, plane_highs)

# A table without a level is a game that has not begun: it is all zeros, and waits.
cdef void write_mask(const Rules* rules, const Table* table, int seat, int8_t* mask) noexcept nogil
cdef void write_row(const Sheet* sheet, size_t row, const Table* table, int seat) noexcept nogil
