"""The entity view widened to float features."""

from libc.stdint cimport int8_t, uint64_t

from .portable cimport wipe
from .bits cimport pop
from .rules cimport address

import numpy as np

cimport zwar_env.core.portable  # for its macros

cdef extern from * nogil:
    """
    #if ZWAR_SSE
    static inline unsigned zwar_lit(const int8_t *const *rows, int count, int start, const int8_t *columns) {
        __m128i any = _mm_setzero_si128();
        for (int row = 0; row < count; row++)
            any = _mm_or_si128(any, _mm_loadu_si128((const __m128i *)(rows[row] + start)));
        any = _mm_shuffle_epi8(any, _mm_loadu_si128((const __m128i *)columns));
        return _mm_movemask_epi8(_mm_cmpeq_epi8(any, _mm_setzero_si128())) ^ 0xFFFF;
    }
    #else
    static inline unsigned zwar_lit(const int8_t *const *rows, int count, int start, const int8_t *columns) {
        unsigned found = 0;
        for (int index = 0; index < 16; index++)
            for (int row = 0; row < (columns[index] < 0 ? 0 : count); row++)
                found |= (rows[row][start + columns[index]] != 0) << index;
        return found;
    }
    #endif
    """
    # Which of 16 columns after `start`, each below 16 or else negative, are not zero in one of the rows.
    unsigned int lit "zwar_lit"(const int8_t** rows, int count, int start, const int8_t* columns)

cdef enum:
    MOST_ROWS = 4608  # as many as any entity view has bytes
    WINDOW = 16
    PAGE = 4  # windows, whose lookups make one set of 64


cdef inline void widen_rows(
    const Recipe* recipe, const Run* run, const int8_t* source, float* features, const int* lines, int count
) noexcept nogil:
    """One row, or four, which then share each lookup. Most columns are zero in all, and are passed over."""
    cdef const Window* window = recipe.window + run.first
    cdef const Lookup* lookups = recipe.lookup + run.first * WINDOW
    cdef const Lookup* lookup
    cdef const float* scale
    cdef const int8_t* row[4]
    cdef float* out[4]
    cdef size_t column, feature
    cdef uint64_t wanted = 0
    cdef int index
    for index in range(count):
        row[index], out[index] = source + lines[index] * run.stride, features + lines[index] * run.width
    for index in range(run.windows):
        wanted |= <uint64_t>(
            lit(row, count, window[index].start, window[index].columns) | window[index].always) << WINDOW * index
    while wanted:
        lookup = &lookups[pop(&wanted)]
        column, feature, scale = lookup.column, lookup.feature, lookup.scale
        for index in range(count):
            out[index][feature] = scale[row[index][column]]


cdef void widen(const Recipe* recipe, const void* entities, float* features) noexcept nogil:
    cdef const Run* run
    cdef const int8_t* source
    cdef int lines[MOST_ROWS + 3]
    cdef int index, line, present
    wipe(features, recipe.features * sizeof(float))
    for index in range(recipe.runs):
        run = &recipe.run[index]
        source, present, lines[0] = <const int8_t*>entities + run.source, 0, 0
        if run.rows == 1:
            if run.present < 0 or source[run.present]:
                widen_rows(recipe, run, source, features + run.start, lines, 1)
            continue
        for line in range(run.rows):
            lines[present] = line
            present += run.present < 0 or source[line * run.stride + run.present] != 0
            if run.packed and line & 3 == 3 and present <= line:
                break
        lines[present] = lines[present + 1] = lines[present + 2] = lines[0]
        for line in range(0, present, 4):
            widen_rows(recipe, run, source, features + run.start, lines + line, 4)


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
        tables = np.float32(scales + [0] * 128)
        lookups = np.array(lookups, np.intp) * (1, 1, tables.itemsize) + (0, 0, <size_t>address(tables))
        self.arrays = np.array(runs, np.int32), np.array(windows, np.int32), lookups.astype(np.intp), tables
        self.recipe = Recipe(
            len(runs), start, <Run*>address(self.arrays[0]), <Window*>address(self.arrays[1]),
            <Lookup*>address(self.arrays[2]))
