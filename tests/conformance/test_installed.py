"""A game in another package: installed, it needs no import; broken, it harms no other."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from zwar_env import register_game
from zwar_env.envs.registry import ENVIRONMENTS
from zwar_env.games import SPECS
from zwar_env.replays import Replay

ROOT = Path(__file__).parents[2]
SPEC = """
from zwar_env.game.spec import GameSpec
SPEC = GameSpec(name={!r}, ids={{{!r}: ("heroes", "x")}}, compiler=None, game_type=None, painter=None)
"""
USE = """
import sys
import gymnasium as gym
import zwar_env

assert not {"chase.engine", "zwar_env.core.rules"} & set(sys.modules)
env = gym.make("Chase/Runner-v0")
env.reset(seed=0)
env.step(env.unwrapped.sample_action())
print("made", env.unwrapped.level.name)

from zwar_agents.cli import run

assert run("eval --scenario chase-yard --episodes 250 --workers 2".split()) == 0
assert run("play --scenario chase-yard --seed 0 --terminal --record played.json".split()) == 0
assert run("replay played.json --log --html played.html".split()) == 0
"""


def python(code, site, folder, typed=""):
    path = os.pathsep.join(map(str, [site, ROOT, ROOT / "agents"]))
    settings = os.environ | {"PYTHONPATH": path}
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=folder, env=settings, input=typed, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done


@pytest.mark.usefixtures("example")
def test_the_installed_example_is_made_evaluated_played_and_replayed(installed_example, tmp_path):
    done = python(USE, installed_example, tmp_path, "move N\nquit\n")
    for words in ("made chase-yard", " of 250)", "The runner moves to a2"):
        assert words in done.stdout
    assert "left out" not in done.stderr
    assert Replay.load(tmp_path / "played.json").level.ruleset.name == "chase"
    assert "Chase" in (tmp_path / "played.html").read_text("utf-8")


def test_the_example_may_be_imported_first_beside_a_broken_game(installed_example, tmp_path):
    (info := tmp_path / "broken-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[zwar_env.games]\nbroken = no_such_package\n")
    code = "import chase.spec, zwar_env; print(zwar_env.Game('chase-yard'), zwar_env.Game())"
    done = python(code, installed_example, tmp_path)
    assert "the installed game 'broken' is left out" in done.stderr
    assert "'chase' is left out" not in done.stderr
    assert "chase-yard" in done.stdout


@pytest.mark.parametrize(
    ("package", "text", "message"),
    [
        ("lacks_spec", None, "lacks_spec.spec.SPEC must be a GameSpec named 'tag'"),
        ("misnamed", SPEC.format("other", "Tag-v0"), "must be a GameSpec named 'tag'"),
        ("takes_an_id", SPEC.format("tag", "ZWar/Squad-v0"), "'ZWar/Squad-v0' belongs to the game 'squad'"),
    ],
    ids=["lacks a spec", "is misnamed", "takes an id"],
)
def test_a_refused_game_leaves_no_trace(tmp_path, monkeypatch, package, text, message):
    (tmp_path / package).mkdir()
    if text:
        (tmp_path / package / "spec.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    before = dict(SPECS), dict(ENVIRONMENTS)
    with pytest.raises(ValueError, match=message):
        register_game("tag", package)
    assert before == (SPECS, ENVIRONMENTS)
