"""What Python code may know of a game: the counterpart of the compiled table in rules.pxd."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Seat:
    """A place at the table."""

    number: int  # as the engine counts seats
    name: str  # as in a snapshot: "sam", "director"
    agent: str  # as in PettingZoo: "hero_2", "director_0", "agent_1"
    side: str  # "heroes", "director" or "agent"


@dataclass(frozen=True)
class Layout:
    """The names of every plane and feature, in order. Features lie between -1 and 1."""

    planes: tuple[str, ...]
    plane_highs: tuple[int, ...]
    features: tuple[str, ...]
    board_planes: tuple[str, ...]  # the board view's named planes; the rest hold packed features
    board_plane_highs: tuple[int, ...]  # a packed plane's is PACKED_HIGH
    blocks: dict[str, tuple[int, int, int]]  # runs of features: name -> (start, rows, features a row)
    actions: dict[str, range]  # blocks of action ids


PACKED_HIGH = 254


@dataclass(frozen=True)
class Ruleset:
    """One game of the package."""

    name: str
    rules_version: int  # raised by every rule correction
    layout: Layout
    bots: tuple[str, ...]  # by the number that Rules.bot takes
    counts: tuple[str, ...]  # what Rules.tally writes; the first two are "turn" and "cause"
    causes: tuple[str, ...]  # how a game ended, by the "cause" count
    chance_outcomes: int  # every die and card that `Game.resolve` takes is below this
