"""Bradley-Terry ratings on the Elo scale, fitted by choix."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import choix
import numpy as np

ELO = 400 / math.log(10)
PRIOR = 0.5  # wins lent to each player of a match, so that one who never lost has a finite rating


class Match(NamedTuple):
    """Games between two players, counted for the first."""

    player: str
    opponent: str
    wins: int
    draws: int
    losses: int

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / (self.wins + self.draws + self.losses)


def ratings(names: Sequence[str], matches: Iterable[Match]) -> dict[str, float]:
    """Each player's rating, with the first at 0. The matches must connect them all. A draw is half a win."""
    wins = np.zeros((len(names), len(names)))
    for match in matches:
        one, other = names.index(match.player), names.index(match.opponent)
        wins[one, other] += match.wins + match.draws / 2 + PRIOR
        wins[other, one] += match.losses + match.draws / 2 + PRIOR
    strengths = choix.ilsr_pairwise_dense(wins, max_iter=10_000)
    return {
        name: float(ELO * (strength - strengths[0])) for name, strength in zip(names, strengths, strict=True)
    }
