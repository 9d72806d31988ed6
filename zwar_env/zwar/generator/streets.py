"""Cuts a floor into streets, the blocks between them, and the lots of each block."""

from zwar_env.core.squares import NORTH, WEST

from .dice import Dice
from .shapes import Rect

SHALLOWEST = 3  # of a block or a lot
Block = tuple[Rect, frozenset[int]]  # with the sides that a street runs along


def cut_streets(
    dice: Dice, area: Rect, fronts: frozenset[int], longest: int, streets: list[Rect]
) -> list[Block]:
    """Add streets until blocks are about `longest` squares long.

    Each new street ends on an older one, so that all are connected.
    """
    sides = [
        side
        for side in (NORTH, WEST)
        if area.length(side) >= 2 * SHALLOWEST + 4 and (not fronts or fronts - {side, side ^ 2})
    ]
    side = max(sides, key=lambda side: area.length(side) + dice.below(4), default=None)
    if side is None or (fronts and area.length(side) <= longest):
        return [(area, fronts)]
    length = area.length(side)
    width = 3 if length >= 14 and dice.chance(60) else 2
    margin = max(SHALLOWEST + 1, length // 4)
    start = dice.between(margin, length - width - margin)
    streets.append(area.part(side, start, width))
    return [
        *cut_streets(dice, area.part(side, 0, start), fronts | {side ^ 2}, longest, streets),
        *cut_streets(dice, area.rest(side, start + width), fronts | {side}, longest, streets),
    ]


def cut_lots(dice: Dice, block: Rect, longest: int) -> list[Rect]:
    side = WEST if block.width + dice.below(2) > block.height else NORTH
    length = block.length(side)
    if length <= longest + dice.below(3):
        return [block]
    margin = max(SHALLOWEST, length // 3)
    start = dice.between(margin, length - margin)
    return [
        *cut_lots(dice, block.part(side, 0, start), longest),
        *cut_lots(dice, block.rest(side, start), longest),
    ]
