"""The entity view widened to float features."""

from libc.stdint cimport uint8_t

from .batch.prefetch cimport wipe
from .rules cimport address

import numpy as np

cdef enum:
    MOST_ROWS = 4096
    SCALE_STRIDE = 256 + 16  # an odd number of cache lines, lest the tables' small values share one set


cdef inline void widen_rows(
    const Recipe* recipe, const Run* run, const uint8_t* source, float* features, const int* rows, int count
) noexcept nogil:
    """One row or four, which then share the reading of each lookup."""
    cdef const uint8_t* row[4]
    cdef float* out[4]
    cdef const float* scale
    cdef const float* scales = recipe.scales
    cdef const Lookup* lookup = recipe.lookup + run.first
    cdef const Lookup* last = lookup + run.lookups
    cdef size_t column, feature
    cdef int each
    for each in range(count):
        row[each], out[each] = source + rows[each] * run.stride, features + rows[each] * run.width
    while lookup < last:
        column, feature, scale = lookup.column, lookup.feature, scales + lookup.scale
        for each in range(count):
            out[each][feature] = scale[row[each][column]]
        lookup += 1


cdef void widen(const Recipe* recipe, const void* entities, float* features) noexcept nogil:
    cdef const Run* run
    cdef const uint8_t* source
    cdef int rows[MOST_ROWS + 4]
    cdef int index, line, present
    wipe(features, recipe.features * sizeof(float))
    for index in range(recipe.runs):
        run = &recipe.run[index]
        source, present = <const uint8_t*>entities + run.source, 0
        for line in range(run.rows):
            rows[present] = line
            present += run.present < 0 or source[line * run.stride + run.present] != 0
        if present == 1:
            widen_rows(recipe, run, source, features, rows, 1)
        elif present:
            rows[present] = rows[present + 1] = rows[present + 2] = rows[0]
            for line in range(0, present, 4):
                widen_rows(recipe, run, source, features, rows + line, 4)
        features += run.rows * run.width


cdef class Widening:
    """The tables for some `Block`s of features."""

    def __cinit__(self, entities, blocks):
        runs, lookups, scales = [], [], [np.zeros(SCALE_STRIDE)]
        starts = {}  # of each scale's table
        places = {name: place for place, name in enumerate(entities.names)}
        for block in blocks.values():
            table = block.table and entities.tables[block.table]
            place_of = table.index if table else places.__getitem__
            present = -1 if block.present is None else place_of(block.present)
            if block.rows(entities) > MOST_ROWS:
                raise ValueError(f"a block may have {MOST_ROWS} rows")
            source = (table.start, table.width, present) if table else (0, 0, present)
            looked_up = [(at, feature) for at, feature in enumerate(block.features.values()) if feature]
            runs.append((*source, block.rows(entities), len(block.features), len(lookups), len(looked_up)))
            for at, feature in looked_up:
                place = place_of(feature[0])
                column = entities.columns[source[0] + place]
                key = feature[1], column.low, column.high
                if key not in starts:
                    values = np.arange(column.low, column.high + 1)
                    starts[key] = len(scales) * SCALE_STRIDE
                    scales.append(np.zeros(SCALE_STRIDE))
                    scales[len(scales) - 1][values % 256] = list(map(feature[1], values.tolist()))
                lookups.append((place, at, starts[key]))
        self.arrays = np.array(runs, np.int32), np.array(lookups, np.int32), np.array(scales, np.float32)
        self.recipe.runs, self.recipe.features = len(runs), sum([run[3] * run[4] for run in runs])
        self.recipe.run, self.recipe.lookup = <Run*>address(self.arrays[0]), <Lookup*>address(self.arrays[1])
        self.recipe.scales = <float*>address(self.arrays[2])
