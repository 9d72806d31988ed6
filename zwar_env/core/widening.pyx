"""The entity view widened to float features."""

from libc.stdint cimport uint8_t

from .batch.prefetch cimport wipe
from .rules cimport address

import numpy as np

cdef enum:
    SCALE_STRIDE = 256 + 16  # an odd number of cache lines, lest the tables' small values share one set


cdef inline void widen_row(
    const Lookup* lookup, int width, const float* scales, const uint8_t* row, float* features
) noexcept nogil:
    cdef int index
    for index in range(0, width - 3, 4):
        features[index] = scales[<size_t>lookup[index].scale + row[lookup[index].column]]
        features[index + 1] = scales[<size_t>lookup[index + 1].scale + row[lookup[index + 1].column]]
        features[index + 2] = scales[<size_t>lookup[index + 2].scale + row[lookup[index + 2].column]]
        features[index + 3] = scales[<size_t>lookup[index + 3].scale + row[lookup[index + 3].column]]
    for index in range(width & ~3, width):
        features[index] = scales[<size_t>lookup[index].scale + row[lookup[index].column]]


cdef void widen(const Recipe* recipe, const void* entities, float* features) noexcept nogil:
    cdef Run run
    cdef const uint8_t* row
    cdef int index, _line
    wipe(features, recipe.features * sizeof(float))
    for index in range(recipe.runs):
        run = recipe.run[index]
        row = <const uint8_t*>entities + run.source
        for _line in range(run.rows):
            if run.present < 0 or row[run.present]:
                widen_row(recipe.lookup + run.lookups, run.width, recipe.scales, row, features)
            row, features = row + run.stride, features + run.width


cdef class Widening:
    """The tables for some `Block`s of features."""

    def __cinit__(self, entities, blocks):
        runs, lookups, scales = [], [], [np.zeros(SCALE_STRIDE)]
        starts = {}  # of each scale's table
        places = {name: place for place, name in enumerate(entities.names)}
        for block in blocks.values():
            table = block.table and entities.tables[block.table]
            present = -1 if block.present is None else table.index(block.present)
            source = (table.start, table.width, present) if table else (0, 0, -1)
            runs.append((*source, block.rows(entities), len(block.features), len(lookups)))
            for feature in block.features.values():
                if feature is None:
                    lookups.append((0, 0))
                    continue
                place = table.index(feature[0]) if table else places[feature[0]]
                column = entities.columns[source[0] + place]
                key = feature[1], column.low, column.high
                if key not in starts:
                    values = np.arange(column.low, column.high + 1)
                    starts[key] = len(scales) * SCALE_STRIDE
                    scales.append(np.zeros(SCALE_STRIDE))
                    scales[len(scales) - 1][values % 256] = list(map(feature[1], values.tolist()))
                lookups.append((place, starts[key]))
        self.arrays = np.array(runs, np.int32), np.array(lookups, np.int32), np.array(scales, np.float32)
        self.recipe.runs, self.recipe.features = len(runs), sum([run[3] * run[4] for run in runs])
        self.recipe.run, self.recipe.lookup = <Run*>address(self.arrays[0]), <Lookup*>address(self.arrays[1])
        self.recipe.scales = <float*>address(self.arrays[2])
