"""Cuts a floor into streets, the blocks between them, and the lots of each block."""

from zwar_env.core.grid cimport NORTH, WEST, opposite
from .dice cimport below, between, chance
from .shapes cimport length_from, part, rest


cdef int _claim(Dice* dice, Rect area, int fronts, int side) noexcept nogil:
    """How much a cut parallel to a side is wanted, or 0 if there can be none."""
    if length_from(area, side) < 2 * SHALLOWEST + 4 or (fronts and not fronts & ~(1 << side | 1 << opposite(side))):
        return 0
    return length_from(area, side) + below(dice, 4)


cdef void cut_streets(Dice* dice, Rect area, int fronts, int longest, Rects* streets, Rects* blocks) noexcept nogil:
    """Add streets until blocks are about `longest` squares long.

    Each new street ends on an older one, so that all are connected.
    """
    cdef int north = _claim(dice, area, fronts, NORTH)
    cdef int west = _claim(dice, area, fronts, WEST)
    cdef int side = NORTH if north >= west else WEST
    cdef int length = length_from(area, side)
    if not (north or west) or (fronts and length <= longest):
        append(blocks, area)
        return
    cdef int width = 3 if length >= 14 and chance(dice, 60) else 2
    cdef int margin = max(SHALLOWEST + 1, length // 4)
    cdef int start = between(dice, margin, length - width - margin)
    append(streets, part(area, side, start, width))
    cut_streets(dice, part(area, side, 0, start), fronts | 1 << opposite(side), longest, streets, blocks)
    cut_streets(dice, rest(area, side, start + width), fronts | 1 << side, longest, streets, blocks)


cdef void cut_lots(Dice* dice, Rect block, int longest, Rects* lots) noexcept nogil:
    """No side of a lot is more than two squares over `longest`."""
    cdef int side = WEST if block.width + below(dice, 2) > block.height else NORTH
    cdef int length = length_from(block, side)
    if length <= longest + below(dice, 3):
        append(lots, block)
        return
    cdef int margin = max(<int>SHALLOWEST, length // 3)
    cdef int start = between(dice, margin, length - margin)
    cut_lots(dice, part(block, side, 0, start), longest, lots)
    cut_lots(dice, rest(block, side, start), longest, lots)
