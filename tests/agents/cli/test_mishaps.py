"""No command answers a mistake with a traceback, and none writes over another run's files."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from support.checkpoints import described
from zwar_agents import train
from zwar_agents.evaluation.evaluation import evaluate
from zwar_agents.evaluation.recording import Recorder
from zwar_agents.session import Session
from zwar_agents.training.charts import draw_curve, draw_ratings
from zwar_agents.training.reporting import Record
from zwar_env import Game
from zwar_env.core.files.documents import DocumentError

FIXTURES = Path(__file__).parents[2] / "fixtures" / "format-1"
NO_HOME = "~no-such-user"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"train --config {NO_HOME}", "cannot be read"),
        (f"train --resume {NO_HOME}", "no run to resume"),
        ("train --config batch.toml", "batch.toml: batch_size must be from 2 to"),
        ("train --config huge.toml", "huge.toml: minutes must be above 0, not inf"),
        ("train --num-envs 2000000", "from 1 to 1048576"),
        (f"eval --resume {NO_HOME}", "no suite to resume"),
        ("eval --set scenario=lockdown", "use --scenario"),
        ("eval --set chapters=3", "chapters must be a list"),
        ("eval --set turn_limit=" + "[" * 3000, "turn_limit: must be a whole number"),
        ("eval --suite heros", "did you mean 'heroes'"),
        ("tournament --policy scripted", "at least two policies"),
        ("tournament --policy scripted random --out huge.toml/x", "cannot make the folder"),
        ("export --episodes 0 zwar/mine-v0", "episodes must lie between"),
        (f"play --terminal --save {NO_HOME}/game.json", "cannot write"),
        (f"play --terminal --resume {NO_HOME}", "cannot read"),
        ("play --terminal --seats sma", "did you mean 'sam'"),
        (f"replay {NO_HOME}", "cannot read"),
        ("replay huge.toml", "is not a zwar replay"),
        ("eval --policy pretraind", "did you mean 'pretrained'"),
        ("eval --policy code/mine.py:Mine", "such as mine:Mine"),
        ("check huge", "did you mean 'huge.toml'"),
        (f"replay {FIXTURES}/z-war-one-replay.json.gz --steps 0 5", "options of --gif"),
        ("check .", "cannot be read"),
    ],
    ids=lambda text: text[:40],
)
def test_a_mistake_gets_one_line_and_leaves_nothing(zwar, tmp_path, monkeypatch, line, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "huge.toml").write_text(f"minutes = {'9' * 400}")
    (tmp_path / "batch.toml").write_text("batch_size = 9e18")
    status, out, err = zwar(*line.split())
    assert (status, out, err.count("\n"), len(os.listdir())) == (1, "", 1, 2)
    assert message in err


FAULTY = """
class Raising:
    view = "local"
    def act(self, observations, games, starts):
        return observations["planes"]
def unmade():
    return 1 / 0
"""
RAISED = "raised KeyError: 'planes' (in faulty_policies, line 5)"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("eval --episodes 2 --policy faulty_policies:Raising", RAISED),
        ("eval --episodes 2 --record games --policy faulty_policies:Raising", RAISED),
        ("eval --episodes 2 --record games --side agent --opponent faulty_policies:Raising", RAISED),
        ("play --terminal --policy faulty_policies:Raising", f"faulty_policies:Raising.act {RAISED}"),
        ("train --num-envs 4 --side agent --opponent faulty_policies:Raising", RAISED),
        ("eval --policy faulty_policies:unmade", "making the policy faulty_policies:unmade raised ZeroDiv"),
        ("eval --policy faulty_module:any", "importing the policy faulty_module:any raised NameError"),
    ],
    ids=lambda text: text[:50],
)
def test_a_policy_that_raises_gets_one_line(zwar, tmp_path, monkeypatch, line, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "faulty_policies.py").write_text(FAULTY)
    (tmp_path / "faulty_module.py").write_text("unknown")
    status, _, err = zwar(*line.split())
    assert status == 1
    assert message in err.splitlines()[-1]


@pytest.mark.parametrize(
    "options", [{"learning_rate": 1e30}, {"imitation": 0.9, "imitation_learning_rate": 1e30}]
)
def test_a_run_that_diverges_says_so_and_keeps_its_last_save(tiny_run, tmp_path, options):
    with pytest.raises(ValueError, match="training diverged after 128 steps"):
        train(**tiny_run | options, save_every=0)
    assert described(tmp_path / "first-steps-heroes")["steps"] == 0


@pytest.mark.parametrize("chance", [{"explicit_chance": True}, {"dice": [1] * 20}])
def test_a_saved_game_that_rolls_no_dice_is_refused(zwar, tmp_path, chance):
    Session(Game("squad-alley", 0, **chance)).save(tmp_path / "game.json")
    status, _, err = zwar("play", "--terminal", "--resume", tmp_path / "game.json")
    assert (status, "dice are given by a program" in err) == (1, True)


def test_a_terminal_without_accents_still_gets_its_answer():
    settings = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "zwar_agents", "check", FIXTURES / "squad.toml"]
    done = subprocess.run(command, capture_output=True, text=True, env=settings)
    assert (done.returncode, done.stderr) == (0, "")
    assert r"reyes, zo\xe9" in done.stdout


@pytest.mark.parametrize("line", ["--help | true", "scenarios >&-", "play --terminal <&-"])
def test_a_closed_stream_gives_no_traceback(line):
    settings = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = f"{shlex.quote(sys.executable)} -m zwar_agents {line}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True, env=settings)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_wrong_option_of_the_gif_leaves_no_page(zwar, tmp_path):
    exports = "--html", tmp_path / "a.html", "--gif", tmp_path / "a.gif", "--steps", 0, 9999
    assert zwar("replay", FIXTURES / "z-war-one-replay.json.gz", *exports)[0] == 1
    assert os.listdir(tmp_path) == []


def test_a_name_in_a_chart_is_no_formula(tmp_path):
    name = r"a$\b_$"
    draw_curve(tmp_path / "curve.png", name, Record({name: name}), {})
    draw_ratings(tmp_path / "ratings.png", "", [{"player": name, "name": name, "rating": 0}])
    assert [file.read_bytes()[:4] for file in tmp_path.iterdir()] == [b"\x89PNG"] * 2


def test_a_recording_spares_that_of_a_run_which_began_meanwhile(tmp_path, monkeypatch):
    theirs, before_step = tmp_path / "squad-alley-5.json.gz", Recorder.before_step

    def overtaken(*arguments):
        theirs.write_text("theirs")
        before_step(*arguments)

    monkeypatch.setattr(Recorder, "before_step", overtaken)
    with pytest.raises(DocumentError, match="exists already"):
        evaluate("random", "squad-alley", seeds=[5], record=tmp_path)
    assert theirs.read_text() == "theirs"
