"""What several runs say of a method, with 95% intervals.

The figures are those of Agarwal and others (2021), as their library rliable defines them. The intervals are
not its stratified bootstrap, which is too narrow for a few runs, and where one network plays all of a run's
tasks.
"""

import math
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from ..benchmark.outputs import Estimate
from ..evaluation.evaluation import LIST_LENGTH
from ..evaluation.intervals import (
    LEAST_RUNS,
    independent_pairs,
    independent_wins,
    margin_of_runs,
    paired_interval,
    wilson_interval,
)

THRESHOLDS = tuple(percent / 100 for percent in range(101))


def mean_of_runs(won: ArrayLike, seeds: ArrayLike) -> Estimate:
    """The win rate of runs x games. All runs play the same seeds, so more runs do not lessen their luck."""
    table = np.asarray(won, float)
    by_seeds = wilson_interval(*independent_wins(table.mean(axis=0), seeds))
    return Estimate(float(table.mean()), *by_seeds).widened(margin_of_runs(table.mean(axis=1)))


def gain_of_runs(won: ArrayLike, other_won: ArrayLike, seeds: ArrayLike) -> Estimate:
    """One `mean_of_runs` less another. The seeds are paired, and the runs are not."""
    ours, theirs = np.asarray(won, float), np.asarray(other_won, float)
    gains = ours.mean(axis=0) - theirs.mean(axis=0)
    margin = math.hypot(margin_of_runs(ours.mean(axis=1)), margin_of_runs(theirs.mean(axis=1)))
    return Estimate(float(gains.mean()), *paired_interval(*independent_pairs(gains, seeds))).widened(
        margin, -1
    )


def interquartile_mean(scores: ArrayLike, episodes: int = LIST_LENGTH) -> Estimate:
    """The mean of the middle half of runs x tasks (Agarwal and others, 2021), on so many seeds a task.

    A run's scores go together, and so count as one. As for any trimmed mean, the error is that of the
    winsorized scores over the share that is kept. It is taken as no less than the plain mean's, since a few
    runs may all but hide the bad ones in the trimmed quarter.
    """
    table = np.asarray(scores, float)
    cut = table.size // 4
    middle = np.sort(table, axis=None)[cut : table.size - cut]
    value, kept = float(middle.mean()), middle.size / table.size
    seeds = episodes * max(1, kept**2 * table.shape[1])
    winsorized = table.clip(middle[0], middle[-1]) / kept
    margin = max(margin_of_runs(each.mean(axis=1)) for each in (winsorized, table))
    return Estimate(value, *wilson_interval(value * seeds, seeds)).widened(margin)


def probability_of_improvement(scores: ArrayLike, other: ArrayLike) -> Estimate:
    """Of two tables of runs x tasks: the mean over tasks of Mann and Whitney's statistic.

    A tie counts as half.

    The interval is Newcombe's (2006, method 5) for one task, since a run that is good at one is often good at
    all.
    """
    ours, theirs = np.asarray(scores, float), np.asarray(other, float)
    value = float((1 + np.sign(ours[:, None] - theirs[None])).mean() / 2)
    if min(len(ours), len(theirs)) < LEAST_RUNS:
        return Estimate(value, math.nan, math.nan)
    true, mean_runs = np.linspace(0, 1, 10_001), (len(ours) + len(theirs)) / 2
    variance = true * (1 - true) * (1 + (mean_runs - 1) * ((1 - true) / (2 - true) + true / (1 + true)))
    # With half a pair's allowance, so that three runs which beat three others leave an even chance open.
    pairs = len(ours) * len(theirs)
    gaps = (abs(true - value) - 0.5 / pairs).clip(0)
    inside = true[gaps**2 <= NormalDist().inv_cdf(0.975) ** 2 * variance / pairs]
    return Estimate(value, float(inside[0]), float(inside[-1]))


def performance_profile(scores: ArrayLike, thresholds: ArrayLike = THRESHOLDS) -> list[Estimate]:
    """The share of runs x tasks above each threshold.

    A run's tasks count as between one and all, by their spread.
    """
    table = np.asarray(scores, float)
    runs = np.indices(table.shape)[0]

    def share(above: np.ndarray) -> Estimate:
        if len(table) < LEAST_RUNS:
            return Estimate(float(above.mean()), math.nan, math.nan)
        return Estimate(float(above.mean()), *wilson_interval(*independent_wins(above, runs)))

    return [share(table > threshold) for threshold in np.ravel(thresholds)]
