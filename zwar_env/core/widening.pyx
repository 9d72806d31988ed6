"""The entity view widened to float features."""

from libc.stdint cimport int8_t, uint64_t

from .batch.prefetch cimport wipe
from .bits cimport pop
from .rules cimport address

import numpy as np

cdef extern from * nogil:
    """
    #ifdef __SSSE3__
    #include <tmmintrin.h>
    static inline unsigned zwar_lit(const int8_t *row, int stride, int rows, const int8_t *columns) {
        __m128i any = _mm_setzero_si128();
        for (int line = 0; line < rows; line++)
            any = _mm_or_si128(any, _mm_loadu_si128((const __m128i *)(row + line * stride)));
        any = _mm_shuffle_epi8(any, _mm_loadu_si128((const __m128i *)columns));
        return _mm_movemask_epi8(_mm_cmpeq_epi8(any, _mm_setzero_si128())) ^ 0xFFFF;
    }
    #else
    static inline unsigned zwar_lit(const int8_t *row, int stride, int rows, const int8_t *columns) {
        unsigned found = 0;
        for (int index = 0; index < 16; index++)
            for (int line = 0; line < (columns[index] < 0 ? 0 : rows); line++)
                found |= (row[line * stride + columns[index]] != 0) << index;
        return found;
    }
    #endif
    """
    # Which of 16 columns, each below 16 or else negative, are not zero in some row.
    unsigned int lit "zwar_lit"(const int8_t* row, int stride, int rows, const int8_t* columns)

cdef enum:
    WINDOW = 16
    PAGE = 4  # windows, whose lookups make one set of 64


cdef inline void widen_rows(
    const Recipe* recipe, const Run* run, const int8_t* source, float* features, int rows
) noexcept nogil:
    """Most columns are zero in every row, and are passed over."""
    cdef const Window* window = recipe.window + run.first
    cdef const Lookup* lookups = recipe.lookup + run.first * WINDOW
    cdef const float* scales = recipe.scales
    cdef const float* scale
    cdef const int8_t* column
    cdef float* out
    cdef Lookup lookup
    cdef size_t stride = run.stride, width = run.width
    cdef uint64_t wanted = 0
    cdef int index, _line
    for index in range(run.windows):
        wanted |= <uint64_t>(
            lit(source + window[index].start, stride, rows, window[index].columns) | window[index].always
        ) << WINDOW * index
    while wanted:
        lookup = lookups[pop(&wanted)]
        column, out, scale = source + lookup.column, features + lookup.feature, scales + lookup.scale
        for _line in range(rows):
            out[0] = scale[column[0]]
            column, out = column + stride, out + width


cdef void widen(const Recipe* recipe, const void* entities, float* features) noexcept nogil:
    cdef const Run* run
    cdef const int8_t* source
    cdef int index, line, last
    wipe(features, recipe.features * sizeof(float))
    for index in range(recipe.runs):
        run = &recipe.run[index]
        source = <const int8_t*>entities + run.source
        if run.rows == 1:
            if run.present < 0 or source[run.present]:
                widen_rows(recipe, run, source, features + run.start, 1)
            continue
        line = 0
        while line < run.rows:  # each stretch of rows that are present
            last = line
            while last < run.rows and (run.present < 0 or source[last * run.stride + run.present]):
                last += 1
            if last > line:
                widen_rows(recipe, run, source + line * run.stride, features + run.start + line * run.width, last - line)
            line = last + 1
            if run.packed:
                break


def _windows(lookups):
    """Lookups, by rising column, in groups that are few enough and near enough for one vector."""
    groups = []
    for lookup in sorted(lookups):
        if not groups or len(groups[0]) == WINDOW or lookup[0] >= groups[0][0][0] + WINDOW:
            groups.insert(0, [])
        groups[0].append(lookup)
    return groups[::-1]


cdef class Widening:
    """The tables for some `Block`s of features. They are packed, so as to stay in the nearest cache."""

    def __cinit__(self, entities, blocks):
        places = {name: place for place, name in enumerate(entities.names)}
        runs, windows, lookups, start = [], [], [], 0
        scales, zeros = [0.0] * 128, {}  # the margins make any byte safe to look up
        for block in blocks.values():
            table = block.table and entities.tables[block.table]
            place_of = table.index if table else places.__getitem__
            source = (table.start, table.width, table.order == "nearest") if table else (0, 0, False)
            own = []
            for at, feature in enumerate(block.features.values()):
                if feature:
                    column = entities.columns[source[0] + place_of(feature[0])]
                    key = feature[1], column.low, column.high
                    if key not in zeros:
                        zeros[key] = len(scales) - column.low
                        scales += map(feature[1], range(column.low, column.high + 1))
                    own.append((place_of(feature[0]), at, zeros[key]))
            groups, rows = _windows(own), block.rows(entities)
            present = -1 if block.present is None else place_of(block.present)
            for first in range(0, len(groups), PAGE):
                page = groups[first:first + PAGE]
                runs.append((*source, present, start, rows, len(block.features), len(windows), len(page)))
                for group in page:
                    always = sum([1 << index for index, (_, _, zero) in enumerate(group) if scales[zero]])
                    columns = [place - group[0][0] for place, _, _ in group] + [-1] * (WINDOW - len(group))
                    windows.append((group[0][0], always, *np.array(columns, np.int8).view(np.int32)))
                    lookups += group + [(0, 0, 0)] * (WINDOW - len(group))
            start += rows * len(block.features)
        self.arrays = *[np.array(part, np.int32) for part in (runs, windows, lookups)], np.float32(scales + [0] * 128)
        self.recipe = Recipe(
            len(runs), start, <Run*>address(self.arrays[0]), <Window*>address(self.arrays[1]),
            <Lookup*>address(self.arrays[2]), <float*>address(self.arrays[3]))
