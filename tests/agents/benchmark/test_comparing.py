import itertools
import json
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from zwar_agents import learning_curve, run_suite
from zwar_agents.comparing.measures import performance_profile, probability_of_improvement
from zwar_agents.comparing.tables import as_latex, as_markdown

TRIALS = 300


def test_the_figures_are_those_of_rliable():
    """Its own definitions: Mann and Whitney's statistic, the run-score distribution, and the trimmed mean."""
    rng = np.random.default_rng(0)
    ours, theirs = rng.integers(8, size=(5, 4)) / 8, rng.integers(8, size=(3, 4)) / 8
    wanted = np.mean([stats.mannwhitneyu(*pair)[0] / 15 for pair in zip(ours.T, theirs.T, strict=True)])
    assert probability_of_improvement(ours, theirs).value == pytest.approx(wanted)
    assert [share.value for share in performance_profile(ours, [0, 0.5])] == [
        (ours > 0).mean(),
        (ours > 0.5).mean(),
    ]
    assert probability_of_improvement(theirs[:, :1] + 1, theirs[:, :1]).low < 0.5  # it happens one time in 20
    assert np.isnan(probability_of_improvement(ours, theirs[:2]).low)


def method(rng, runs, tasks, lead, together, shape):
    """Scores in which a share of the variance is the run's own, across its tasks."""
    draw = {"normal": rng.normal, "skewed": lambda size: 1 - rng.exponential(size=size)}[shape]
    noise = together**0.5 * draw(size=(runs, 1)) + (1 - together) ** 0.5 * draw(size=(runs, tasks))
    return np.linspace(0.4, 0.6, tasks) + 0.1 * (lead + noise)


@pytest.mark.parametrize("shape", ["normal", "skewed"])
@pytest.mark.parametrize(("runs", "tasks"), [(3, 1), (3, 9), (5, 3), (10, 1), (20, 9)])
def test_the_intervals_cover_the_true_values(runs, tasks, shape):
    rng = np.random.default_rng(0)
    for lead, together in itertools.product([0, 1, 2.5], [0, 0.9]):
        many, others = (method(rng, 20_000, tasks, ahead, together, shape) for ahead in (lead, 0))
        truths = [(many > others).mean(), (many > 0.55).mean()]
        covered = np.zeros(2)
        for _ in range(TRIALS):
            ours, theirs = (method(rng, runs, tasks, ahead, together, shape) for ahead in (lead, 0))
            found = [probability_of_improvement(ours, theirs), *performance_profile(ours, [0.55])]
            covered += [one.low <= true <= one.high for one, true in zip(found, truths, strict=True)]
        assert (covered / TRIALS >= 0.9).all(), (lead, together, covered / TRIALS)


def curve_in(folder, rows, heading="steps,win_rate"):
    folder.mkdir(exist_ok=True)
    (folder / "curve.csv").write_text("\n".join([heading, *(",".join(map(str, row)) for row in rows)]))
    return folder


def test_a_curve_is_the_trimmed_mean_where_all_runs_reach(tmp_path):
    ends = np.random.default_rng(0).random((4, 2))
    heading = "steps,win_rate,win_rate/a,win_rate/b"
    runs = [
        curve_in(
            tmp_path / str(run),
            [(0, 0, "nan", 0), (10, 0, 0, 0), (20, 0, *end), (21 + run, 0, *end)],
            heading,
        )
        for run, end in enumerate(ends)
    ]
    curve = learning_curve(runs, points=12)
    assert curve.steps == list(range(10, 22))
    assert curve.win_rates[5].value == pytest.approx(stats.trim_mean(ends, 0.25, axis=None) / 2)
    with pytest.raises(ValueError, match="same missions"):
        learning_curve([*runs, curve_in(tmp_path / "other", [(1, 0)])])


@pytest.mark.parametrize("runs", [3, 10])
def test_a_curves_band_covers_the_true_value(tmp_path, runs):
    rng = np.random.default_rng(0)
    true = stats.trim_mean(rng.beta(6, 3, 100_000), 0.25)
    rates = rng.binomial(500, rng.beta(6, 3, (runs, TRIALS))) / 500
    folders = [curve_in(tmp_path / str(run), enumerate(own)) for run, own in enumerate(rates)]
    assert np.mean([one.low <= true <= one.high for one in learning_curve(folders, TRIALS).win_rates]) >= 0.9


def test_names_stay_text_in_a_table_and_a_figure(tmp_path):
    name = r"[a]|$\x_%<b>"
    methods = {
        name: ["scripted", "scripted-rush", "scripted-swarm"],
        "idle": ["random", "passive", "passive"],
    }
    result = run_suite("director", methods, baselines=[], episodes=6, workers=1, out=tmp_path)
    assert result.matrix(name).shape == (3, 3)
    assert result.improvement(name, "idle").value == pytest.approx(1 - result.improvement("idle", name).value)
    assert result.improvement(name, "idle").share in str(result)
    assert r"{[}a{]}\textbar{}\$\textbackslash{}x\_\%\textless{}b\textgreater{} over idle" in as_latex(result)
    assert r"| \[a\]\|\$\\x\_%\<b\> over idle |" in as_markdown(result)
    assert (tmp_path / "table.tex").read_text() == as_latex(result)
    assert (tmp_path / "figure.pdf").read_bytes().startswith(b"%PDF")
    assert len(json.loads(Path(tmp_path, "results.json").read_text())["profiles"]) == 202
