"""Every 95% interval covers at least 90%: by counting the outcomes, or else in simulation."""

import json

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import binom, multinomial, trim_mean

from zwar_agents import Evaluation, Standings, run_suite, wilson_interval
from zwar_agents.benchmark.scores import gain_of_runs, interquartile_mean, mean_of_runs
from zwar_agents.benchmark.workers.chunks import Played
from zwar_agents.evaluation import ratings

LEAST = 0.9


def games(won, seeds):
    labels = np.zeros(len(seeds), object)
    return Evaluation(1, np.asarray(seeds, np.uint64), np.where(won, 1, -1), labels, labels, {})


def least_coverage(seeds, interval, truth):
    """Each seed has one of three outcomes, and `interval` gets a mask of the first and one of the second."""
    counts = np.array([(a, b, seeds - a - b) for a in range(seeds + 1) for b in range(seeds + 1 - a)])
    row = np.arange(seeds)
    lows, highs = np.transpose([interval(row < a, (a <= row) & (row < a + b)) for a, b, _ in counts])
    steps = [1e-6, 0.01, 0.03, 0.06, 0.1, 0.16, 0.25, 0.36, 0.49, 0.6, 0.75, 0.9, 0.97]
    return min(
        multinomial.pmf(counts, seeds, [p, q, 1 - p - q]) @ ((lows <= truth(p, q)) & (truth(p, q) <= highs))
        for p in steps
        for q in steps
        if p + q < 1
    )


@pytest.mark.parametrize("episodes", [*range(1, 13), 30, 250])
def test_a_win_rate(episodes):
    ends = np.array([wilson_interval(wins, episodes) for wins in range(episodes + 1)])
    rates = np.r_[ends.ravel() - 1e-9, ends.ravel() + 1e-9].clip(0, 1)  # where coverage is least
    covers = (ends[:, :1] <= rates) & (rates <= ends[:, 1:])
    assert (binom.pmf(np.arange(episodes + 1)[:, None], episodes, rates) * covers).sum(0).min() >= LEAST
    assert (ends[:, 0] < ends[:, 1]).all()


@pytest.mark.parametrize("seeds", [1, 4, 7, 20])
def test_a_win_rate_over_both_seats_of_each_seed(seeds):
    def interval(both, one):
        pooled = games(np.r_[both | one, both], [*range(seeds)] * 2).interval
        played = {("a", "b"): games(both | one, range(seeds)), ("b", "a"): games(~both, range(seeds))}
        standings = Standings({}, "", {pair: Played(one, [], {}, {}) for pair, one in played.items()})
        assert standings.win_rate("a", "b")[1:] == pooled
        return pooled

    assert least_coverage(seeds, interval, lambda p, q: p + q / 2) >= LEAST


@pytest.mark.parametrize(("seeds", "seats"), [(1, 1), (4, 1), (10, 1), (30, 1), (10, 2)])
def test_a_paired_gain(seeds, seats):
    def interval(better, worse):
        ours, theirs = (games(np.tile(won, seats), [*range(seeds)] * seats) for won in (better, worse))
        return ours.gain_over(theirs)[1:]

    assert least_coverage(seeds, interval, lambda p, q: p - q) >= LEAST


def test_a_rating(monkeypatch):
    # Two players' ratings have a closed form, which spares the fits.
    monkeypatch.setattr(ratings, "_fitted", lambda wins: np.array([0, np.log(wins[1, 0] / wins[0, 1])]))

    def interval(both, one):
        results = np.where([both | one, both], 1, -1)
        return expit(ratings.ratings_with_intervals("ab", {("b", "a"): results})["b"][1:])

    assert least_coverage(4, interval, lambda p, q: np.clip(p + q / 2, 0.01, 0.99)) >= LEAST


SKILLS = {  # of a run, in logits
    "alike": lambda rng, runs: np.zeros(runs),
    "normal": lambda rng, runs: rng.normal(0, 0.5, runs),
    "skewed": lambda rng, runs: -rng.exponential(0.4, runs),
}


@pytest.mark.parametrize(
    ("skill", "runs", "level", "tasks", "episodes"),
    [
        ("normal", 3, 0.3, 12, 100),
        ("normal", 20, 0.3, 12, 50),
        ("normal", 5, 0, 1, 200),
        ("normal", 10, -4, 3, 50),
        ("normal", 3, 4, 3, 50),
        ("skewed", 3, 0.3, 12, 100),
        ("skewed", 5, 0.3, 3, 200),
        ("alike", 1, 0.3, 12, 1),
        ("alike", 3, -2, 12, 4),
        ("alike", 20, 0.3, 3, 50),
    ],
)
def test_the_runs_of_a_method(skill, runs, level, tasks, episodes):
    """A seed is as hard for every run, and a run as good at every task."""
    rng, usual, seeds = np.random.default_rng(0), np.linspace(-0.7, 0.7, tasks), np.arange(tasks * episodes)

    def rates(count):
        return expit(level + usual + SKILLS[skill](rng, count)[:, None])

    every, trials = rates(20_000), 250
    truths = [every.mean(), every.mean() - expit(usual).mean(), 0, trim_mean(every.ravel(), 0.25)]
    covered = np.zeros(len(truths))
    for _ in range(trials):
        hardness = rng.random((tasks, episodes))
        won, again, bot = (
            hardness < each[..., None] for each in (rates(runs), rates(runs), expit(usual)[None])
        )
        flat = won.reshape(runs, -1)
        estimates = [
            mean_of_runs(flat, seeds),
            gain_of_runs(flat, bot.reshape(1, -1), seeds),
            gain_of_runs(flat, again.reshape(runs, -1), seeds),
            interquartile_mean(won.mean(axis=2), episodes),
        ]
        assert all(one.low < one.high for one in estimates)
        covered += [one.low <= truth <= one.high for one, truth in zip(estimates, truths, strict=True)]
    assert covered.min() >= LEAST * trials


def test_the_interquartile_mean_ignores_outliers_and_narrows_with_the_runs():
    assert interquartile_mean([[0.0, 0.4], [0.5, 0.6], [0.5, 1.0], [0.1, 0.9]]).value == pytest.approx(0.5)
    rng = np.random.default_rng(0)
    _, low, high = interquartile_mean(rng.normal(0.5, 0.1, (100, 1)) + np.zeros(3))
    assert high - low == pytest.approx(2 * 1.96 * 0.11 / 10, rel=0.25)  # tasks that go together count once


def test_a_method_is_compared_like_with_like():
    methods = {"twice": ["scripted"] * 2, "thrice": ["scripted"] * 3, "idle": ["passive"] * 3}
    result = run_suite("skirmish-agent", methods, baselines=["scripted"], episodes=12, workers=1)
    assert result.score("thrice") == pytest.approx(result.score("scripted"))
    assert result.score("twice").value == result.score("scripted").value
    assert result.mean_gain("thrice", "scripted").low < 0 == result.mean_gain("thrice", "scripted").value
    assert result.mean_gain("thrice", "idle").low > 0
    summary = json.loads(json.dumps(result.summary(), allow_nan=False))
    whole = {(one["policy"], one["over"]): one for one in summary["gains"] if one["run"] is None}
    assert len(whole) == 6
    assert [pair for pair, one in whole.items() if one["gain_low"] is None] == [
        ("twice", other) for other in ("thrice", "idle", "scripted")
    ]
    assert {one["policy"] for one in summary["iqm"] if one["iqm_low"] is None} == {"twice"}
    _, rates, _, _, middles, note = str(result).split("\n\n")
    assert "IQM" not in rates
    assert [row.count("(") for row in middles.splitlines()] == [0, 1, 2, 2, 1]
    assert note.startswith("twice has too few runs for an interval")
