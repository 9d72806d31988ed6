"""95% intervals. Chance enters by the seeds, whose games go together, and by a method's training runs."""

import math
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

FEW_WINS, FEW_EPISODES = 3, 8  # below these, Wilson's own interval covers as little as 80%
STEP = 1.5  # games; the least in halves with which a gain from few seeds is covered
LEAST_RUNS = 3
SKEW = 1.5  # of runs, to either side, that an interval allows for


def wilson_interval(wins: float, episodes: float, confidence: float = 0.95) -> tuple[float, float]:
    """Wilson's score interval. With few wins, losses or episodes, an end is the exact one-sided bound.

    That is the mend of Brown, Cai and DasGupta (2001). SciPy's `binomtest` has Wilson's interval only for
    whole counts, and those of `independent_wins` are fractions.
    """
    return _lower_end(wins, episodes, confidence), 1 - _lower_end(episodes - wins, episodes, confidence)


def _lower_end(wins: float, episodes: float, confidence: float) -> float:
    if wins <= 0:
        return 0.0
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    radius = z * math.sqrt(wins * (episodes - wins) / episodes + z**2 / 4)
    score = (wins + z**2 / 2 - radius) / (episodes + z**2)
    if wins >= FEW_WINS and episodes >= FEW_EPISODES:
        return score
    from scipy.special import betaincinv  # slow to import

    return min(score, float(betaincinv(wins, episodes - wins + 1, 1 - confidence)))


def paired_interval(
    better: float, worse: float, episodes: int, confidence: float = 0.95
) -> tuple[float, float]:
    """For a difference of win rates, from the seeds that only the first won and only the second.

    Agresti and Min's interval: half a game is added to each of the four outcomes, so that it is never empty.
    Where few seeds differ, the one-sided bound and a step more is wider, and keeps the coverage.
    """
    z, games = NormalDist().inv_cdf, episodes + 2
    spread = math.sqrt(better + worse + 1 - (better - worse) ** 2 / games)
    radius = max(z((1 + confidence) / 2) * spread, z(confidence) * spread + STEP) / games
    return max(-1.0, (better - worse) / games - radius), min(1.0, (better - worse) / games + radius)


def independent_wins(won: ArrayLike, seeds: ArrayLike) -> tuple[float, float]:
    """The wins and episodes, one to a seed, that would tell as much as these games, which may share seeds.

    `won` has each game's share of wins. Their spread is taken with one more seed won and one lost, so that
    a clean sweep counts each seed once.
    """
    shares = _by_seed(won, seeds)
    mean, square = ((float(np.sum(shares**power)) + 1) / (len(shares) + 2) for power in (1, 2))
    episodes = min(len(shares) * ((mean - mean**2) / (square - mean**2)), np.size(won))
    return min(episodes, float(shares.sum()) * (episodes / len(shares))), episodes


def independent_pairs(gains: ArrayLike, seeds: ArrayLike) -> tuple[float, float, int]:
    """The arguments of `paired_interval` that have the sum and the spread of these gains, seed by seed."""
    shares = _by_seed(gains, seeds)
    lead, squares = float(shares.sum()), float(np.sum(shares**2))
    return (squares + lead) / 2, (squares - lead) / 2, len(shares)


def _by_seed(values: ArrayLike, seeds: ArrayLike) -> NDArray[np.floating[Any]]:
    """A number for each seed, with the mean of `values`."""
    totals = np.bincount(np.unique(seeds, return_inverse=True)[1].ravel(), np.ravel(values))
    return totals / (np.size(values) / len(totals))


def margin_of_runs(scores: ArrayLike) -> float:
    """How far the mean of a method's runs may lie from that of all the runs it could give.

    A single run stands for itself, and so has none. With too few it is NaN. Student's t is widened by the
    term that skew adds to its quantile (Johnson, 1978), since a few runs do not show their skew.
    """
    runs = np.size(scores)
    if runs < LEAST_RUNS:
        return 0.0 if runs == 1 else math.nan
    from scipy.special import stdtrit

    skew = SKEW * (2 * NormalDist().inv_cdf(0.975) ** 2 + 1) / (6 * math.sqrt(runs))
    return float((stdtrit(runs - 1, 0.975) + skew) * np.std(np.asarray(scores), ddof=1) / math.sqrt(runs))
