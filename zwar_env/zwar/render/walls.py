"""Where walls are drawn, in text, pictures and the replay page."""

from zwar_env.core.geometry.maps import SOLID, Plan
from zwar_env.core.squares import SIDE_OFFSETS, STRIDE


def beyond(plan: Plan, square: int, side: int) -> int | None:
    """The square next door on the same floor, unless it is solid."""
    row, column, other = square // STRIDE % plan.height, square % STRIDE, square + SIDE_OFFSETS[side]
    border = (row == 0, column == plan.width - 1, row == plan.height - 1, column == 0)[side]
    return None if border or plan.ground[other] == SOLID else other


def is_walled(plan: Plan, square: int, side: int) -> bool:
    other = beyond(plan, square, side)
    return other is None or bool(plan.walls[square] >> side & 1 or plan.walls[other] >> (side ^ 2) & 1)
