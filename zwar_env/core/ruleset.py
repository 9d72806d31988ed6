"""What Python code may know of a game: the counterpart of the compiled table in rules.pxd."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from .entities import Entities
from .scales import Block

GAME_OVER_SEAT, CHANCE_SEAT = -1, -2  # as in rules.pxd


@dataclass(frozen=True)
class Seat:
    """A place at the table."""

    number: int  # as the engine counts seats
    name: str  # as in a snapshot: "sam", "director"
    agent: str  # as in PettingZoo: "hero_2", "director_0", "agent_1"
    side: str  # "heroes", "director" or "agent"

    @property
    def team(self) -> str:
        """Seats of one team win and lose together. Each Agent is a team of one."""
        return self.name if self.side == "agent" else self.side


@dataclass(frozen=True)
class Layout:
    """The names of all that the views hold, in order. Features lie between -1 and 1."""

    entities: Entities
    planes: tuple[str, ...]
    plane_highs: tuple[int, ...]
    features: tuple[str, ...]
    board_planes: tuple[str, ...]  # the board view's named planes; the rest hold packed features
    board_plane_highs: tuple[int, ...]  # a packed plane's is PACKED_HIGH
    blocks: dict[str, tuple[int, int, int]]  # runs of features: name -> (start, rows, features a row)
    actions: dict[str, range]  # blocks of action ids
    # Blocks of ids whose n-th id is about the n-th row of a block of features, for networks that score rows.
    scores: dict[str, str] = field(default_factory=dict)


PACKED_HIGH = 254
STANDINGS = ("turn", "cause", "chapter")


@dataclass(frozen=True)
class Ruleset:
    """One game of the package."""

    name: str
    rules_version: int  # raised by every rule correction
    layout: Layout
    bots: tuple[str, ...]  # by the number that Rules.bot takes
    counts: tuple[str, ...]  # what Rules.tally writes; the first two are "turn" and "cause"
    causes: tuple[str, ...]  # how a game ended, by the "cause" count
    decisions: tuple[str, ...]  # what a seat may be asked
    die_sides: int  # of its largest die
    chance_outcomes: int  # every outcome of a die or a draw is below this
    scales: dict[str, Block] = field(compare=False, repr=False)  # the layout's blocks, from its entities

    @cached_property
    def events(self) -> dict[str, int]:
        """The counts that are of events, and not of where the game stands, with their places in `counts`."""
        return {name: place for place, name in enumerate(self.counts) if name not in STANDINGS}

    @cached_property
    def actions(self) -> int:
        """How many action ids there are."""
        return sum(map(len, self.layout.actions.values()))


class Shape(Protocol):
    """A scenario, or anything else that has a board's dimensions."""

    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def floors(self) -> int: ...


class AnyScenario(Shape, Protocol):
    """What a loaded scenario of every game has."""

    @property
    def name(self) -> str: ...
    @property
    def description(self) -> str: ...
    @property
    def mode(self) -> str: ...
    @property
    def source(self) -> dict[str, Any]:
        """The mapping, options applied, from which it loads again."""
