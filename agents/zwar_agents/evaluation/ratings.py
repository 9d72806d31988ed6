"""Bradley-Terry ratings on the Elo scale, fitted by choix."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import choix
import numpy as np
from numpy.typing import NDArray

ELO = 400 / math.log(10)
PRIOR = 0.5  # wins lent to each player of a match, so that one who never lost has a finite rating
RESAMPLES = 1000
LEAST_PRIOR = 1e-3  # in a resample; with less, the fit may not converge


class Tally(NamedTuple):
    """Games between two players, counted for the first."""

    player: str
    opponent: str
    wins: int
    draws: int
    losses: int

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / (self.wins + self.draws + self.losses)


def ratings(names: Sequence[str], matches: Iterable[Tally]) -> dict[str, float]:
    """Each player's rating, with the first at 0. The matches must connect them all. A draw is half a win."""
    wins = np.zeros((len(names), len(names)))
    for match in matches:
        one, other = names.index(match.player), names.index(match.opponent)
        wins[one, other] += match.wins + match.draws / 2 + PRIOR
        wins[other, one] += match.losses + match.draws / 2 + PRIOR
    return dict(zip(names, _fitted(wins).tolist(), strict=True))


def ratings_with_intervals(
    names: Sequence[str], results: Mapping[tuple[str, str], NDArray[np.int64]]
) -> dict[str, tuple[float, float, float]]:
    """Each rating as `ratings` gives it, and the ends of its 95% interval.

    A pair's results are seats x seeds, of 1, 0 or -1 for the first; all pairs have played the same seeds.
    The bootstrap is Bayesian: it draws a weight for each seed, which keeps that seed's games together.
    In place of the lent wins, each pair plays one seed more, which either player sweeps by the toss of a
    coin, so that a clean sweep does not look certain. For two players this is the mid-p interval.
    """
    ones, others = np.transpose([[names.index(name) for name in pair] for pair in results])
    games = np.array(list(results.values()))
    won, lost = ((1 + sign * games).sum(axis=1) / 2 for sign in (1, -1))  # pairs x seeds

    def fit(weights: NDArray[np.float64], lent: NDArray[np.float64]) -> NDArray[np.float64]:
        wins = np.zeros((len(names), len(names)))
        wins[ones, others], wins[others, ones] = won @ weights + lent[0], lost @ weights + lent[1]
        return _fitted(wins)

    rng, (pairs, seats, seeds) = np.random.default_rng(0), games.shape
    rated = fit(np.ones(seeds), np.full((2, pairs), PRIOR))
    swept = np.eye(2)[rng.integers(2, size=(RESAMPLES, pairs))].transpose(0, 2, 1)
    lent = seats * swept * rng.exponential(size=(RESAMPLES, 1, 1)) + LEAST_PRIOR
    redrawn = [fit(rng.exponential(np.ones(seeds)), one) for one in lent]
    lows, highs = np.quantile(redrawn, [0.025, 0.975], axis=0)
    return {name: (float(rated[i]), float(lows[i]), float(highs[i])) for i, name in enumerate(names)}


def _fitted(wins: NDArray[np.float64]) -> NDArray[np.float64]:
    strengths = choix.ilsr_pairwise_dense(wins, max_iter=10_000)
    return np.asarray(ELO * (strengths - strengths[0]), np.float64)
