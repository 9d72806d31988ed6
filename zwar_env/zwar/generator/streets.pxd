from zwar_env.core.grid cimport MAX_HEIGHT, MAX_WIDTH
from .dice cimport Dice
from .shapes cimport Rect

cdef enum:
    SHALLOWEST = 3  # of a block or a lot
    MOST_PLOTS = MAX_WIDTH * MAX_HEIGHT // (SHALLOWEST * SHALLOWEST)  # lots of a floor, built on or not
    MOST_STREETS = 128  # and blocks, each of which takes at least 6x6 squares with its share of the streets


cdef struct Rects:
    int count
    Rect at[MOST_PLOTS]


cdef inline void append(Rects* rects, Rect area) noexcept nogil:
    rects.at[rects.count] = area
    rects.count += 1


# `fronts` are the sides, as bits, that a street runs along.
cdef void cut_streets(Dice* dice, Rect area, int fronts, int longest, Rects* streets, Rects* blocks) noexcept nogil
cdef void cut_lots(Dice* dice, Rect block, int longest, Rects* lots) noexcept nogil
