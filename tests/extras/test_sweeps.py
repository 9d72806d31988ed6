import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support.checkpoints import described
from zwar_agents import evaluate, seed_list
from zwar_agents.studies.ranges import read_ranges
from zwar_agents.studies.sweep import Sweep, resume_sweep, sweep
from zwar_agents.training.config import read_config

TINY = {
    "scenario": "deathmatch",
    "opponent": "random",
    "steps": 256,
    "num_envs": 8,
    "n_steps": 16,
    "width": 16,
}
FLAGS = [word for name, value in TINY.items() for word in (f"--{name}", str(value))]


def test_a_trial_is_scored_on_tuning_seeds_alone(tmp_path):
    vary = {"learning_rate": "1e-4:1e-2:log", "n_epochs": [1, 2], "batch_size": "16:64"}
    found = sweep(vary, trials=3, seeds=[0, 1], out=tmp_path, eval_episodes=20, **TINY)
    tuning = {"side": "agent", "opponent": "random", "seeds": seed_list(20, reserved=False)}
    for number, trial in enumerate(found.trials):
        runs = found.runs(number)
        assert trial.win_rate == pytest.approx(sum(evaluate(run, **tuning).win_rate for run in runs) / 2)
        config = described(runs[1] / "policy.safetensors")["config"]
        assert {name: config[name] for name in (*vary, "seed")} == trial.options | {"seed": 1}
    assert not list(tmp_path.rglob("results.json"))
    assert read_config(found.folder / "best.toml")["learning_rate"] == found.best["learning_rate"]
    assert Sweep.load(found.folder).study().best_params == found.best


def test_a_sweep_goes_on_after_a_kill(zwar):
    line = [
        "sweep",
        *FLAGS,
        "--vary",
        "gamma=0.9:1",
        "--trials",
        "7",
        "--workers",
        "1",
        "--eval-episodes",
        "20",
    ]
    with subprocess.Popen([sys.executable, "-m", "zwar_agents", *line, "--name", "cut"]) as process:
        while not Path("runs/cut/trial-002").exists() and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    assert len(Sweep.load("runs/cut").rows()) < 7
    time.sleep(1.5)  # for its worker to see that it is orphaned, and let go of its run
    assert zwar("sweep", "--resume", "runs/cut", "--workers", 1)[0] == 0
    assert zwar(*line, "--name", "whole")[0] == 0
    assert Path("runs/cut/trials.csv").read_text() == Path("runs/whole/trials.csv").read_text()
    assert "8 trials" in zwar("sweep", "--resume", "runs/cut", "--trials", 8)[1]
    assert "keeps its steps" in zwar("sweep", "--resume", "runs/cut", "--steps", 8)[2]


def test_a_trial_that_cannot_train_fails_alone(tmp_path):
    found = sweep(["exploiters=0,0.1"], trials=4, out=tmp_path, eval_episodes=2, workers=1, **TINY)
    assert {(row["exploiters"], row["failure"] is None) for row in found.rows()} == {(0, True), (0.1, False)}
    assert found.best == {"exploiters": 0}


@pytest.mark.parametrize(
    ("word", "words"),
    [
        ("learning-rat=1:2", "did you mean"),
        ("gamma=0.9:2", "from 0 to 1"),
        ("gamma=1:0.9", "lower comes first"),
        ("gamma=0:1:log", "above 0"),
        ("n_steps=1,024", "thousands"),
        ("gamma", "NAME=LOW:HIGH"),
        ("turn_limit=5,9", "share their turn_limit"),
        ("teacher=a:b", "NAME=LOW:HIGH"),
    ],
)
def test_a_wrong_range_is_named(word, words):
    with pytest.raises(ValueError, match=words):
        read_ranges([word])


def test_the_test_split_is_refused(zwar):
    assert (
        "test split"
        in zwar("sweep", "--scenario", "generated", "--split", "Test", "--vary", "gamma=0.9,1")[2]
    )


def test_a_run_is_tracked_offline(tmp_path):
    home = {name: str(tmp_path) for name in ("HOME", "WANDB_CONFIG_DIR", "WANDB_CACHE_DIR", "WANDB_DATA_DIR")}
    settings = os.environ | home | {"WANDB_MODE": "offline", "WANDB_ERROR_REPORTING": "false"}
    for flags in (
        [*FLAGS, "--track", "zombies", "--eval-episodes", "0"],
        ["--resume", "runs/deathmatch-agent", "--steps", "512"],
    ):
        line = [sys.executable, "-m", "zwar_agents", "train", *flags]
        done = subprocess.run(line, cwd=tmp_path, env=settings, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    logs = list(tmp_path.glob("runs/deathmatch-agent/wandb/offline-run-*/*.wandb"))
    assert (len(logs), len({log.name for log in logs})) == (2, 1)  # one entry, resumed
    assert all(word in logs[0].read_bytes() for word in (b"zombies", b"time/fps", b"gae_lambda"))


def test_the_docs_sweep_runs(zwar):
    page = (Path(__file__).parents[2] / "docs" / "many-runs.md").read_text(encoding="utf-8")
    line = shlex.split(re.search(r"^zwar (sweep .*--vary.*)", page, re.MULTILINE)[1], comments=True)
    assert zwar(*line, "--trials", 1, "--steps", 1, "--eval-episodes", 1)[0] == 0
    assert (
        json.loads(next(Path("runs").glob("*/sweep.json")).read_text())["trials"][0]["win_rate"] is not None
    )


def test_a_sweep_of_the_second_release_opens_and_goes_on(fixtures, tmp_path):
    folder = shutil.copytree(fixtures.with_name("release-0.2.0") / "sweep", tmp_path / "sweep")
    stored = json.loads((folder / "sweep.json").read_text())["trials"]
    *old, new = resume_sweep(folder, trials=3, workers=1).trials
    assert (list(map(vars, old)), new.win_rate is None) == (stored, False)
