import itertools
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
import warnings

import pytest

from support.checkpoints import described, flat_weights
from support.random_networks import saved_network
from zwar_agents import evaluate, resume, seed_list, train
from zwar_agents.checkpoint import load_policy
from zwar_agents.networks.weights import read_weights, write_weights
from zwar_agents.training import run as training
from zwar_agents.training.league import League
from zwar_agents.training.reporting import Bar
from zwar_agents.training.resuming import FORMAT, STATE, claimed, read_state
from zwar_env.games import locate
from zwar_env.zwar.engine.entry_points import RULESET

pytestmark = pytest.mark.usefixtures("no_pictures")
DUEL = {"scenario": "deathmatch", "side": "agent", "turn_limit": 2, "league_episodes": 2}


def read_facts(folder):
    return read_state(folder)[0]


def read_sides(folder):
    return read_state(folder)[1]


def updates(folder, side):
    return max(count.item() for name, count in read_sides(folder)[side].items() if name.endswith("/step"))


def test_ctrl_c_saves_and_the_run_goes_on(tiny_run, tmp_path, monkeypatch, zwar):
    def interrupt(*_):
        raise KeyboardInterrupt

    folder = tmp_path / "run"
    with monkeypatch.context() as patch:
        patch.setattr(Bar, "show", interrupt)
        with pytest.raises(KeyboardInterrupt):
            train(**tiny_run, name="run")
    assert (described(folder)["steps"], updates(folder, "heroes")) == (128, 2)
    assert zwar("train", "--resume", folder)[0] == 0
    assert (described(folder)["steps"], updates(folder, "heroes")) == (256, 4)
    assert [line.split(",")[0] for line in (folder / "curve.csv").read_text().split()] == [
        "steps",
        "128",
        "256",
    ]


def test_a_terminal_that_is_gone_loses_no_step(tiny_run, tmp_path, monkeypatch):
    def gone(*_):
        raise OSError("Input/output error")

    monkeypatch.setattr(Bar, "show", gone)
    with pytest.raises(OSError, match="Input/output"):
        train(**tiny_run, name="run")
    assert described(tmp_path / "run")["steps"] == 128


def test_a_finished_run_is_restored_exactly_and_can_be_extended(tiny_run, tmp_path):
    start = train(**tiny_run)
    folder = train(**tiny_run, init=str(start))
    (start / "policy.safetensors").unlink()
    before = read_sides(folder)["heroes"]
    after = read_sides(resume(folder))["heroes"]
    assert before.keys() == after.keys()
    assert all((before[name] == after[name]).all() for name in before)
    assert described(resume(folder, steps=384))["steps"] == 384


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM], ids=lambda stop: stop.name)
@pytest.mark.slow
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
    assert (league["rounds"] > rounds, league["members"][-1]["steps"]) == (True, steps + 128)
    assert updates(folder, "agent") == done + 2


def test_mistakes_in_resuming_are_named(tiny_run, tmp_path, zwar):
    folder = train(**tiny_run)
    assert "no run to resume" in zwar("train", "--resume", tmp_path)[2]
    assert "keeps its width" in zwar("train", "--resume", folder, "--width", 32)[2]
    with claimed(folder):
        assert "still training" in zwar("train", "--resume", folder)[2]
    (folder / STATE).write_bytes((folder / STATE).read_bytes()[:-5])
    assert "is damaged" in zwar("train", "--resume", folder)[2]


def test_resume_reads_python_values_as_train_does(tiny_run):
    folder = train(**tiny_run | DUEL, opponent=["random", "passive"])
    assert described(resume(str(folder), steps="0.384k", opponent=["Random", "passive"]))["steps"] == 384
    with pytest.raises(ValueError, match="no option 'stpes'; did you mean 'steps'"):
        resume(folder, stpes=512)


def test_moments_of_another_shape_are_refused(tiny_run):
    folder = train(**tiny_run)
    tensors, facts = read_weights(folder / STATE, FORMAT)
    write_weights(
        folder / STATE, {**tensors, "heroes/adam/0/exp_avg": tensors["heroes/adam/0/exp_avg"][:1]}, facts
    )
    with pytest.raises(ValueError, match=r"is damaged.*wrong shape"):
        resume(folder, steps=384)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def written(path):
    return json.loads(path.read_text(encoding="utf-8"))


def restate(folder, change):
    """Edit the facts of a run's state."""
    tensors, facts = read_weights(folder / STATE, FORMAT)
    change(facts)
    write_weights(folder / STATE, tensors, facts)


@pytest.mark.parametrize(
    "mission", ["first-steps", "squad-alley", "plague-house", "skirmish-street", "campaign"]
)
def test_a_run_plays_its_own_copy_of_the_mission(tiny_run, tmp_path, monkeypatch, mission):
    file = tmp_path / "mine.toml"
    shutil.copy(locate("first-steps" if mission == "campaign" else mission), file)
    game, options = {"scenario": str(file), "turn_limit": 3}, {}
    if mission == "campaign":
        options = {"chapters": [str(file)] * 2}
        game |= {"scenario": mission, "set": (f"chapters={json.dumps(options['chapters'])}",)}
    wanted = evaluate("scripted", game["scenario"], seeds=seed_list(3), turn_limit=3, **options).summary()
    monkeypatch.setattr(Bar, "show", lambda *_: file.unlink(missing_ok=True))
    folder = train(**tiny_run | game | {"steps": 128, "eval_episodes": 3})
    assert written(folder / "results.json")["scripted"] == wanted
    with warnings.catch_warnings(action="error"):
        resume(folder, steps=256)
    assert written(folder / "results.json")["scripted"] == wanted
    copies = sorted(folder.glob("mission*.toml"))
    kept = {"scenario": "campaign", "chapters": copies} if options else {"scenario": copies[0]}
    assert evaluate("scripted", seeds=seed_list(3), **kept).summary() == wanted


def test_a_resumed_run_says_that_it_does_not_play_an_edit(tiny_run, tmp_path):
    text = locate("first-steps").read_text(encoding="utf-8")
    (file := tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    folder = train(**tiny_run | {"scenario": str(file)})
    file.write_text(f"# A comment is no change.\n{text}", encoding="utf-8")
    with warnings.catch_warnings(action="error"):
        resume(folder)
    file.write_text(re.sub(r"turn_limit = \d+", "turn_limit = 9", text), encoding="utf-8")
    with pytest.warns(UserWarning, match="mine.toml has changed; the run keeps to its own copy"):
        resume(folder, steps=384)
    assert read_facts(folder)["missions"][0]["chapters"][0]["turn_limit"] == 15


def test_a_run_plays_its_own_copy_of_an_opponent(tiny_run, tmp_path, monkeypatch):
    seeds = itertools.count()

    def overwrite(*_):
        return saved_network(tmp_path, "agent", next(seeds))

    rival = str(overwrite())
    first, weights = load_policy(rival), flat_weights(rival)
    wanted = evaluate(side="agent", seeds=seed_list(8), turn_limit=2, opponent=first).summary()
    monkeypatch.setattr(Bar, "show", overwrite)
    folder = train(**tiny_run | DUEL | {"eval_episodes": 8}, opponent=(rival,), snapshots=1)
    assert written(folder / "results.json")["scripted"] == wanted
    with warnings.catch_warnings(action="error"):
        resume(folder, steps=384)
    assert written(folder / "results.json")["scripted"] == wanted
    assert (flat_weights(folder / "players/1.safetensors") == weights).all()


def test_results_go_before_their_weights_do(tiny_run, monkeypatch):
    folder = train(**tiny_run | {"eval_episodes": 2})
    beside_new_weights = set()

    (folder / "curve.png").touch()

    def killed(*_):
        beside_new_weights.update(path.name for path in folder.iterdir())
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(training, "write_state", killed)
        with pytest.raises(SystemExit):
            resume(folder, steps=384)
    assert beside_new_weights & {"policy.safetensors", "results.json", "curve.png"} == {"policy.safetensors"}


def test_a_finished_run_is_left_alone_unless_a_file_is_missing(tiny_run, zwar):
    folder = train(**tiny_run | {"eval_episodes": 2})
    before = contents(folder)
    status, out, err = zwar("train", "--resume", folder, "--minutes", 9)
    assert (status, out, contents(folder)) == (0, "", before)
    assert re.match("nothing to do: .* --steps 256", err)
    for name in ("results.json", "policy.safetensors"):
        (folder / name).unlink()
    assert zwar("train", "--resume", folder)[2].startswith("nothing to train")
    results = written(folder / "results.json")
    assert results == json.loads(before[folder / "results.json"])
    assert results["trained"]["checksum"] == described(folder)["checksum"]


def test_a_league_counts_afresh_under_other_rules(tiny_run, monkeypatch):
    now = RULESET.rules_version
    folder = train(**tiny_run | DUEL, snapshots=2)

    def under_other_rules(facts):
        facts["rules_version"] = now - 1
        for match in facts["league"]["matches"]:
            match["wins"] = 1000

    def interrupt(*_):
        raise KeyboardInterrupt

    restate(folder, under_other_rules)
    with monkeypatch.context() as patch:
        patch.setattr(League, "seat_opponents", interrupt)
        with pytest.warns(UserWarning, match="afresh from step 256"), pytest.raises(KeyboardInterrupt):
            resume(folder, steps=384)
    assert written(folder / "policy.json")["rules_version"] == now - 1  # no step has been played since
    with warnings.catch_warnings(action="error"):
        resume(folder)
    policy, league = written(folder / "policy.json"), written(folder / "league.json")
    change = f"rules_version went from {now - 1} to {now}"
    assert policy["rules_version"] == now
    assert policy["earlier"] == [{"steps": 256, "rules_version": now - 1, "ended_by": [change]}]
    assert [match["wins"] for match in league["earlier"][0]["matches"]] == [1000] * 3
    assert [
        (m["player"], m["opponent"], m["wins"] + m["draws"] + m["losses"]) for m in league["matches"]
    ] == [
        ("agent-02", "scripted", 2),
        ("agent-02", "agent-01", 2),
    ]


CODE = """
open(__file__ + ".ran", "w").close()
class Mine:
    view = "local"
    def act(self, observations, games, starts):
        return observations["action_mask"].argmax(1)
"""


@pytest.fixture
def module(tmp_path, monkeypatch):
    """A policy's file. Importing it leaves a mark."""
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "marking.py").write_text(CODE)
    yield tmp_path / "marking.py"
    sys.modules.pop("marking", None)


def test_a_resumed_run_imports_only_what_the_command_names(tiny_run, module, zwar):
    folder = train(**tiny_run | DUEL, opponent=("random", "marking:Mine"))
    (mark := module.with_suffix(".py.ran")).unlink()
    del sys.modules["marking"]
    status, _, err = zwar("train", "--resume", folder, "--steps", 384)
    assert (status, mark.exists()) == (1, False)
    module.write_text(f"{CODE}Mine.view = 'flat'")
    with pytest.warns(UserWarning, match="marking:Mine has changed; .* afresh"):
        assert zwar(*shlex.split(err.partition("name it: zwar ")[2]), "--steps", 384)[0] == 0
    assert (mark.exists(), described(folder)["earlier"][0]["steps"]) == (True, 256)


def test_no_field_of_a_state_makes_an_import(tiny_run, module, zwar):
    folder, name = train(**tiny_run | DUEL, snapshots=1), "marking:Mine"
    state = (folder / STATE).read_bytes()
    for forge in (
        lambda facts: facts["config"].update(teammates=[name]),
        lambda facts: facts["config"].update(opponent=name),
        lambda facts: facts["config"].update(teacher=name, imitation=1),
        lambda facts: facts["league"]["members"][0].update(player=name),
        lambda facts: facts["learners"]["agent"]["network"].update(opponent=[name]),
        lambda facts: facts["players"].append({"name": name, "side": "agent", "copy": None, "checksum": ""}),
        lambda facts: facts["missions"][0].update(game="marking"),
        lambda facts: facts.update(missions=[None]) or facts["config"].update(set=[f"opponent={name}"]),
    ):
        (folder / STATE).write_bytes(state)
        restate(folder, forge)
        assert zwar("train", "--resume", folder, "--steps", 384)[0] == 1
    assert not module.with_suffix(".py.ran").exists()
