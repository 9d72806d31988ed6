"""Several seeds of a method, and a best response. Sweeps, tracking and Ray are in tests/extras."""

import json
from pathlib import Path

import numpy as np
import pytest

from support.checkpoints import described, flat_weights
from zwar_agents import best_response, evaluate, load_results, seed_list, train, train_seeds

TINY = [
    "--scenario",
    "first-steps",
    "--turn-limit",
    2,
    "--steps",
    512,
    "--num-envs",
    8,
    "--n-steps",
    16,
    "--width",
    16,
]


@pytest.mark.slow
def test_each_seed_is_the_run_that_it_would_be_alone(tiny_run):
    options = tiny_run | {"threads": 1, "eval_episodes": 0}
    options.pop("seed", None)
    alone = flat_weights(train(**options, seed=4))
    for workers in (None, 2):
        method = train_seeds([3, 4], workers=workers, **options)
        assert np.array_equal(flat_weights(method / "seed-4"), alone)
        assert not np.array_equal(flat_weights(method / "seed-3"), alone)


@pytest.mark.slow
def test_two_methods_give_a_table_and_a_figure(zwar):
    for name, flags in {"a": [], "b": ["--reward", "kills=0.5"]}.items():
        status, out, _ = zwar(
            "train", *TINY, *flags, "--seeds", 0, 1, 2, "--name", name, "--eval-episodes", 2
        )
        assert (status, f"{name} (3 runs)" in out, f"{name} over scripted" in out) == (0, True, True)
    assert not np.array_equal(flat_weights("runs/a/seed-0"), flat_weights("runs/b/seed-0"))
    assert load_results("runs/a/comparison").evaluation("a").counts["turn"].max() == 2
    line = ["eval", "--scenario", "first-steps", "--episodes", 2, "--workers", 1, "--out", "paper"]
    assert "Probability of improvement" in zwar(*line, "--policy", "a=runs/a", "b=runs/b")[1]
    assert {"table.tex", "table.md", "figure.pdf", "figure.png", "curves.csv"} < {
        file.name for file in Path("paper").iterdir()
    }

    assert zwar("train", "--resume", "runs/a", "--steps", 640, "--eval-episodes", 0)[0] == 0
    assert [described(f"runs/a/seed-{seed}/policy.safetensors")["steps"] for seed in range(3)] == [640] * 3
    assert "name one of its folders" in zwar("eval", "--side", "agent", "--opponent", "runs/a")[2]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--seeds", 1, 1], "none of them twice"),
        (["--seeds", 0, 1, "--seed", 2], "either --seed or --seeds"),
        (["--seeds", 3], "lists the seeds"),
        (["--seed", 0, 1, 2], "did you mean --seeds"),
        (["--opponent", "random", "--Opponent", "passive"], "--opponent is given twice"),
        (["--workers", 2], "spread the runs of --seeds"),
        (["--seeds", 0, 1, "--reward", "bite=1"], "did you mean 'bites'"),
        (["--reward", "bites"], "EVENT=WEIGHT"),
    ],
)
def test_a_mistake_leaves_no_folder(zwar, flags, words):
    assert words in zwar("train", *TINY, *flags)[2]
    assert not Path("runs").exists()


def test_a_best_response_trains_the_other_side_against_the_policy(zwar):
    line = [
        "eval",
        "--scenario",
        "hold-out",
        "--turn-limit",
        3,
        "--policy",
        "passive",
        "--exploit",
        "--steps",
        1,
    ]
    found = json.loads(zwar(*line, "--episodes", 6, "--workers", 1, "--json", "--out", "here")[1])
    config = described("here/policy.safetensors")["config"]
    assert (config["side"], config["opponent"], config["init"]) == ("director", ["passive"], "pretrained")
    wanted = evaluate(
        "here", "hold-out", side="director", opponent="passive", seeds=seed_list(6), turn_limit=3
    )
    assert found["after"]["wins"] == wanted.wins
    assert found["lower_bound"] == max(found[when]["interval"][0] for when in ("before", "after"))
    assert "nobody to play against" in zwar("eval", "--policy", "random", "--exploit")[2]
    assert "only --exploit" in zwar("eval", "--steps", 5)[2]


def test_a_best_response_in_a_duel_plays_both_seats(tmp_path):
    brief = {"steps": 1, "num_envs": 8, "n_steps": 8, "episodes": 4, "workers": 1}
    found = best_response("random", "skirmish-rivals", out=tmp_path, **brief)
    assert (found.side, set(found.after.seats), found.after.episodes) == ("agent", {"red", "blue"}, 8)
    assert "random can be beaten in at least" in str(found)
