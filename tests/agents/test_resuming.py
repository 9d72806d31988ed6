import json
import os
import re
import signal
import subprocess
import sys
import time
import warnings

import pytest

from zwar_agents.checkpoint import load_network
from zwar_agents.config import TrainConfig
from zwar_agents.reporting import Bar
from zwar_agents.resuming import STATE, claimed, read_facts, read_sides
from zwar_agents.training import resume, train
from zwar_env.games import locate

DUEL = {"scenario": "deathmatch", "side": "agent", "turn_limit": 2, "league_episodes": 2}


def updates(folder, side):
    return max(count.item() for name, count in read_sides(folder)[side].items() if name.endswith("/step"))


def test_ctrl_c_saves_and_the_run_goes_on(tiny_run, tmp_path, monkeypatch, zwar):
    def interrupt(*_):
        raise KeyboardInterrupt

    folder = tmp_path / "run"
    with monkeypatch.context() as patch:
        patch.setattr(Bar, "show", interrupt)
        with pytest.raises(KeyboardInterrupt):
            train(TrainConfig(**tiny_run, name="run"))
    assert (load_network(folder)[1]["steps"], updates(folder, "heroes")) == (128, 2)
    assert zwar("train", "--resume", folder)[0] == 0
    assert (load_network(folder)[1]["steps"], updates(folder, "heroes")) == (256, 4)
    assert [line.split(",")[0] for line in (folder / "curve.csv").read_text().split()] == [
        "steps",
        "128",
        "256",
    ]


def test_a_finished_run_is_restored_exactly_and_can_be_extended(tiny_run, tmp_path):
    start = train(TrainConfig(**tiny_run))
    folder = train(TrainConfig(**tiny_run, init=str(start)))
    (start / "policy.safetensors").unlink()
    before = read_sides(folder)["heroes"]
    after = read_sides(resume(folder))["heroes"]
    assert before.keys() == after.keys()
    assert all(before[name].equal(after[name]) for name in before)
    assert load_network(resume(folder, steps=384))[1]["steps"] == 384


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM], ids=lambda stop: stop.name)
def test_a_killed_run_goes_on_with_its_league(tiny_run, tmp_path, stop):
    options = tiny_run | DUEL | {"steps": 128_000, "snapshots": 500, "save_every": 0, "name": "run"}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    folder, path = tmp_path / "run", os.pathsep.join(sys.path)
    with subprocess.Popen(
        [sys.executable, "-m", "zwar_agents", "train", *flags], env=os.environ | {"PYTHONPATH": path}
    ) as run:
        try:
            while not (folder / "league/agent-02").exists():
                assert run.poll() is None
                time.sleep(0.02)
        finally:
            run.send_signal(stop)
    saved = read_facts(folder)
    steps, rounds = saved["learners"]["agent"]["steps"], saved["league"]["rounds"]
    done = updates(folder, "agent")
    assert rounds >= 1
    resume(folder, steps=steps + 128)
    league = json.loads((folder / "league.json").read_text())
    assert league["matches"][: len(saved["league"]["matches"])] == saved["league"]["matches"]
    assert (league["rounds"], league["members"][-1]["steps"]) == (rounds + 1, steps + 128)
    assert updates(folder, "agent") == done + 2


def test_mistakes_in_resuming_are_named(tiny_run, tmp_path, zwar):
    folder = train(TrainConfig(**tiny_run))
    assert "no run to resume" in zwar("train", "--resume", tmp_path)[2]
    assert "keeps its width" in zwar("train", "--resume", folder, "--width", 32)[2]
    with claimed(folder):
        assert "still training" in zwar("train", "--resume", folder)[2]
    (folder / STATE).write_bytes((folder / STATE).read_bytes()[:-5])
    assert "is damaged" in zwar("train", "--resume", folder)[2]


def test_a_run_warns_that_its_scenario_was_edited(tiny_run, tmp_path):
    text = locate("first-steps").read_text(encoding="utf-8")
    (file := tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    folder = train(TrainConfig(**tiny_run | {"scenario": str(file)}))
    file.write_text(f"# A comment is no change.\n{text}", encoding="utf-8")
    with warnings.catch_warnings():
        warnings.filterwarnings("error", ".*has changed")
        resume(folder)
    file.write_text(re.sub(r"turn_limit = \d+", "turn_limit = 9", text), encoding="utf-8")
    with pytest.warns(UserWarning, match="mine.toml has changed"):
        resume(folder)
