"""What the positions of all games share as text."""

from collections.abc import Callable, Mapping, Sequence

from ..core.squares import DIRECTIONS, NORTH, STRIDE, WEST, square_name
from .signs import Snapshot

ARROWS = dict(zip(DIRECTIONS, "^>v</\\/\\", strict=True))
WALLS = {NORTH: "-", WEST: "|"}


def standing(state: Snapshot) -> str:
    if state["result"]:
        return f"result: {state['result']} ({state['cause']})"
    return f"{state['seat']} to act" + f" ({state['decision']})" * bool(state["decision"])


def infected_mark(unit: Snapshot) -> str:
    letter: str = unit["kind"][0]
    arrow = ARROWS.get(unit.get("facing", ""), "")
    return f"{letter.lower()}_" if unit.get("prone") else letter.upper() + arrow


def list_lines(lists: Mapping[str, Sequence[str]]) -> list[str]:
    return [f"{title}: {', '.join(entries)}" for title, entries in lists.items() if entries]


def grid_lines(
    width: int, rows: range, marks: Mapping[int, str], between: Callable[[int, int], str]
) -> list[str]:
    """`marks` has one or two characters for each square that is not solid.

    `between` gives the character of the NORTH or WEST edge of such a square, where another lies beyond it.
    """

    def is_ground(x: int, y: int) -> bool:
        return 0 <= x < width and y in rows and y * STRIDE + x in marks

    def edge(x: int, y: int, side: int) -> str:
        here, beyond = is_ground(x, y), is_ground(x - (side == WEST), y - (side == NORTH))
        return between(y * STRIDE + x, side) if here and beyond else WALLS[side] if here or beyond else " "

    def corner(x: int, y: int) -> str:
        met = edge(x - 1, y, NORTH) + edge(x, y, NORTH) + edge(x, y - 1, WEST) + edge(x, y, WEST)
        return "+" if met.strip() else " "

    lines = ["   " + "".join(f" {square_name(x, 1)[:-1]:2}" for x in range(width))]
    for y in range(rows.start, rows.stop + 1):
        lines.append("   " + "".join(corner(x, y) + edge(x, y, NORTH) * 2 for x in range(width + 1)))
        if y in rows:
            squares = "".join(f"{edge(x, y, WEST)}{marks.get(y * STRIDE + x, '##'):2}" for x in range(width))
            lines.append(f"{y - rows.start + 1:2} {squares}{edge(width, y, WEST)}")
    return [line.rstrip() for line in lines]
