"""Why an evaluation's games were lost."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..output import aligned

EXAMPLES = 3
# The counts that say how far a side got, in the games that have them. Zombie Plague's is by its searches.
MILESTONES = ("chapter", "goals", "supplies", "escapes", "barricades")


class Loss(NamedTuple):
    """The games that were lost by one cause."""

    cause: str
    games: int
    turns: dict[int, int]  # how many ended in each turn
    reached: dict[str, dict[int, int]]  # for each count of progress, such as "goals": how many got so far
    seeds: list[int]  # of the first few


def losses_by_cause(
    seeds: NDArray[np.uint64],
    causes: NDArray[Any],
    counts: Mapping[str, NDArray[np.int64]],
    lost: NDArray[np.bool_],
) -> list[Loss]:
    milestones = [name for name in MILESTONES if name in counts and counts[name].max() > (name == "chapter")]
    milestones += ["searches"] * ("barricades" in counts)
    losses = []
    for cause, games in Counter(causes[lost]).most_common():
        own = lost & (causes == cause)
        reached = {name: _tally(counts[name][own]) for name in milestones}
        losses.append(
            Loss(cause, games, _tally(counts["turn"][own]), reached, seeds[own][:EXAMPLES].tolist())
        )
    return losses


def _tally(values: NDArray[np.int64]) -> dict[int, int]:
    return dict(sorted(Counter(values.tolist()).items()))


def table_of(losses: Sequence[Loss]) -> str:
    rows = [
        ["Lost by", "games", "median turn (range)", *(f"{name} reached: games" for name in losses[0].reached)]
    ]
    for loss in losses:
        turns = np.repeat(list(loss.turns), list(loss.turns.values()))
        reached = (
            ", ".join(f"{far}: {games}" for far, games in tally.items()) for tally in loss.reached.values()
        )
        rows.append(
            [loss.cause, str(loss.games), f"{np.median(turns):g} ({turns[0]} to {turns[-1]})", *reached]
        )
    return aligned(rows, figures=False)
