"""The sums of rows and the actions' scores for whole batches, with their gradients.

Bag `i` is `rows[starts[i]:starts[i + 1]]`. Every array is checked before it is read without the GIL.
"""

from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy, memset

from ..rules cimport address
from .kernels cimport add_rows, add_to_rows, rectified_dot, rectified_dot_back

import numpy as np

from .aligned import aligned


cdef void* _start(array, dtype, tuple shape) except? NULL:
    if (array.shape, array.dtype) != (shape, dtype) or not array.flags.c_contiguous:
        raise ValueError(f"expected a contiguous {np.dtype(dtype)} array of the shape {shape}, not {array.shape}")
    return address(array)


cdef void* _indices(array, dtype, Py_ssize_t length, Py_ssize_t limit) except? NULL:
    cdef void* start = _start(array, dtype, (length,))
    if length and array.view(f"u{array.itemsize}").max() >= limit:
        raise ValueError(f"an index is not below {limit}")
    return start


cdef class Bags:
    """Lists of rows, each with an optional weight, of a table that has `limit` rows."""

    cdef const int32_t* row
    cdef const int64_t* start
    cdef const float* weight
    cdef Py_ssize_t count
    cdef readonly Py_ssize_t limit
    cdef readonly object rows, starts, weights

    def __cinit__(self, rows, starts, Py_ssize_t limit, weights=None):
        self.rows, self.starts, self.weights, self.count, self.limit = rows, starts, weights, len(starts) - 1, limit
        self.row = <int32_t*>_indices(rows, np.int32, len(rows), limit)
        self.start = <int64_t*>_indices(starts, np.int64, self.count + 1, len(rows) + 1)
        self.weight = NULL if weights is None else <float*>_start(weights, np.float32, rows.shape)

    cdef int width_of(self, array) except -1:
        if array.ndim != 2 or array.shape[1] % 8:
            raise ValueError(f"a table's width must be a multiple of 8, not that of {array.shape}")
        return array.shape[1]

    cdef inline void add(self, Py_ssize_t bag, float* sums, const float* table, int width) noexcept nogil:
        cdef int64_t at = self.start[bag]
        add_rows(sums, table, width, self.row + at, self.weight + at if self.weight else NULL, self.start[bag + 1] - at)

    cdef inline void spread(self, Py_ssize_t bag, const float* values, float* table, int width) noexcept nogil:
        cdef int64_t at = self.start[bag]
        add_to_rows(
            values, table, width, self.row + at, self.weight + at if self.weight else NULL, self.start[bag + 1] - at)

    def sums(self, table):
        """Each bag's sum of rows."""
        cdef int width = self.width_of(table)
        cdef const float* source = <float*>_start(table, np.float32, (self.limit, width))
        sums = aligned((self.count, width))
        cdef float* out = <float*>address(sums)
        cdef Py_ssize_t bag
        with nogil:
            for bag in range(self.count):
                memset(out + bag * width, 0, width * sizeof(float))
                self.add(bag, out + bag * width, source, width)
        return sums

    def sums_back(self, slopes):
        """The table's gradient, from that of the sums."""
        cdef int width = self.width_of(slopes)
        cdef const float* source = <float*>_start(slopes, np.float32, (self.count, width))
        table = aligned((self.limit, width))
        cdef float* out = <float*>address(table)
        cdef Py_ssize_t bag
        with nogil:
            memset(out, 0, self.limit * width * sizeof(float))
            for bag in range(self.count):
                self.spread(bag, source + bag * width, out, width)
        return table

    def scores(self, table, contexts, games, vectors, verbs):
        """ReLU(each bag's sum + its game's context) times its verb's vector."""
        return self.score(table, contexts, games, vectors, verbs, None)

    def scores_back(self, table, contexts, games, vectors, verbs, slopes not None):
        """The gradients of the table, the contexts and the vectors, from that of the scores."""
        return self.score(table, contexts, games, vectors, verbs, slopes)

    cdef score(self, table, contexts, games, vectors, verbs, slopes):
        cdef int width = self.width_of(table)
        cdef const float* source = <float*>_start(table, np.float32, (self.limit, width))
        cdef const float* context = <float*>_start(contexts, np.float32, (len(contexts), width))
        cdef const float* vector = <float*>_start(vectors, np.float32, (len(vectors), width))
        cdef const int64_t* game = <int64_t*>_indices(games, np.int64, self.count, len(contexts))
        cdef const int64_t* verb = <int64_t*>_indices(verbs, np.int64, self.count, len(vectors))
        cdef bint forward = slopes is None
        scores = np.empty(self.count, np.float32) if forward else slopes
        gradients = [aligned((0,) if forward else array.shape) for array in (table, contexts, vectors)]
        for gradient in gradients:
            gradient.fill(0)
        hidden = aligned((width,))
        cdef float* score = <float*>_start(scores, np.float32, (self.count,))
        cdef float* units = <float*>address(hidden)
        cdef float* to_table = <float*>address(gradients[0])
        cdef float* to_contexts = <float*>address(gradients[1])
        cdef float* to_vectors = <float*>address(gradients[2])
        cdef Py_ssize_t bag
        cdef int32_t owner
        with nogil:
            for bag in range(self.count):
                owner = game[bag]
                memcpy(units, context + game[bag] * width, width * sizeof(float))
                self.add(bag, units, source, width)
                if forward:
                    score[bag] = rectified_dot(units, vector + verb[bag] * width, width)
                    continue
                rectified_dot_back(units, vector + verb[bag] * width, width, score[bag], to_vectors + verb[bag] * width)
                self.spread(bag, units, to_table, width)
                add_to_rows(units, to_contexts, width, &owner, NULL, 1)
        return scores if forward else tuple(gradients)
