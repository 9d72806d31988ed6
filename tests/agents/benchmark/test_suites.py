import csv
import hashlib
import json
import os
import re
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import pytest

from zwar_agents import evaluate, load_suite, run_suite, seed_list, suite_names
from zwar_agents.benchmark import catalogue
from zwar_agents.benchmark.entrants import read_entrants

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs" / "benchmark.md").read_text(encoding="utf-8")
# Of each definition, and of the scripted bot's first games. To change a suite, add its next version.
SIGNATURES = {
    "agent-z-league-v0": "efe45c2e602e",
    "director-hard-v0": "da27a7a579a5",
    "heroes-hard-v0": "ddb47fb83ed7",
    "agent-z-v0": "00335db86d07",
    "director-v0": "d1639f714bcf",
    "generated-v0": "c44ebb205875",
    "heroes-v0": "0868f6c61e67",
    "plague-director-v0": "0630bb4abca7",
    "plague-heroes-v0": "f27e074a2a6c",
    "skirmish-agent-v0": "99059e7ebbb7",
    "skirmish-director-v0": "fa869aec871a",
    "skirmish-heroes-v0": "b1180cf03b20",
    "squad-heroes-v0": "40960ab7d574",
}


def python(*arguments, cwd):
    paths = {"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "agents")])}
    done = subprocess.run(
        [sys.executable, *arguments], cwd=cwd, env=os.environ | paths, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done


@pytest.mark.parametrize("name", suite_names())
def test_a_published_suite_stays_as_it_is(name):
    result = run_suite(name, baselines=["scripted"], episodes=2, workers=1)
    suite = load_suite(name)
    played = json.dumps(
        [
            asdict(suite) | {"tasks": [task.fields() for task in suite.tasks]},
            result.evaluation("scripted").as_dict(),
        ]
    )
    assert hashlib.sha256(played.encode()).hexdigest()[:12] == SIGNATURES.get(name)
    assert f"| `{name}` |" in PAGE


def test_every_task_has_a_seed_list_of_its_own():
    lists = [task.seed_list for name in suite_names() for task in load_suite(name).tasks]
    assert len(set(lists)) == len(lists)
    assert min(lists) >= 100


def test_a_bare_name_means_the_latest_version(tmp_path, monkeypatch):
    for version in (2, 10):
        (tmp_path / f"duel-v{version}.toml").write_bytes((catalogue.DATA / "director-v0.toml").read_bytes())
    monkeypatch.setattr(catalogue, "DATA", tmp_path)
    assert (load_suite("duel").name, load_suite("duel-v2").name) == ("duel-v10", "duel-v2")


def test_each_seed_is_played_in_both_seats_and_paired():
    result = run_suite("agent-z", episodes=5, workers=1)
    game = {"side": "agent", "opponent": "scripted-rush", "seeds": seed_list(5, 141)}
    by_seat = [evaluate("scripted", "deathmatch", seats=seat, **game) for seat in ("jack", "han")]
    played = result.evaluation("scripted", "deathmatch/rush")
    assert played.seats.tolist() == ["jack"] * 5 + ["han"] * 5
    assert played.counts["length"].tolist() == [n for one in by_seat for n in one.counts["length"]]
    assert result.score("scripted", "deathmatch/rush") == (played.win_rate, *played.interval)
    lead = result.score("scripted").value - result.score("random").value
    assert (
        0
        < result.gain("scripted", "random").low
        < lead
        == pytest.approx(result.gain("scripted", "random").value)
    )


def test_the_command_writes_every_format_and_overwrites_nothing(zwar, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = ["eval", "--suite", "director", "--episodes", 3, "--workers", 1, "--policy"]
    status, out, _ = zwar(*line, r"+cmd|$\x$=scripted-rush,scripted-swarm", "--json")
    folder, printed = tmp_path / "runs" / "director-v0", json.loads(out)
    assert (status, printed) == (0, json.loads((folder / "results.json").read_text()))
    assert (printed["suite"], printed["standard"]) == ("director-v0", False)
    assert printed["versions"].keys() == {"zwar_env", "game", "rules_version"}
    assert printed["tasks"][0]["first_seed"] == seed_list(1, 120)[0]
    assert [(mean["runs"], mean["task"]) for mean in printed["iqm"]][-1] == (2, "all")
    rows = list(csv.DictReader((folder / "results.csv").read_text().splitlines()))
    assert {row["policy"] for row in rows} == {r"'+cmd|$\x$", "scripted", "random"}
    assert [int(row["wins"]) for row in rows] == [row["wins"] for row in printed["results"]]
    assert (folder / "results.png").read_bytes().startswith(b"\x89PNG")
    assert "exists already" in zwar(*line, "passive", "--out", folder)[2]
    assert "runs/director-v0-2" in zwar(*line, "passive")[1]
    assert json.loads(zwar("eval", "--resume", folder, "--json")[1]) == printed
    assert "holds a suite, not a tournament" in zwar("tournament", "--resume", folder)[2]


def test_a_pattern_names_the_runs_of_a_method(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("seed-1", "seed-0", "lr=3,b"):
        (tmp_path / name).mkdir()
    wanted = {"ppo": ["seed-0", "seed-1", "random"], "lr=3,b": ["lr=3,b"], "odd": ["lr=3,b"]}
    assert read_entrants(["ppo=seed-*,random", "lr=3,b", "odd=lr=3,b"]) == wanted


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("eval --suite heros", "did you mean 'heroes'"),
        ("eval --suite director --scenario inbound", "leave out --scenario"),
        ("eval --suite director --policy runs/gone", "no checkpoint at runs/gone"),
        ("eval --suite director --policy random=passive", "name of a baseline"),
        ("eval --suite director --policy a=", "lacks a policy"),
        ("eval --suite director --episodes 0", "episodes must lie between"),
        ("eval --workers 0", "at least 1"),
        ("eval --ray auto", "HOST:PORT"),
        ("eval --resume nowhere", "no suite to resume"),
        ("tournament --policy random,passive", "at least two policies, and has only 'random,passive'"),
        ("tournament --policy random passive --scenario generated", "choose the mode agent-z or director"),
        ("tournament --policy random random", "two policies are called"),
        ("tournament --policy random passive --scenario supply-run", "needs two sides"),
        ("tournament --policy random passive --anchor randon", "did you mean 'random'"),
        ("tournament --policy random a=passive,passive,passive", "one policy, or two"),
        ("tournament --resume nowhere --episodes 3", "leave out --episodes"),
    ],
)
def test_a_mistake_gets_its_cause_and_no_folder(zwar, tmp_path, monkeypatch, line, message):
    monkeypatch.chdir(tmp_path)
    status, out, err = zwar(*line.split())
    assert (status, out, os.listdir()) == (1, "", [])
    assert message in err


def test_bots_need_no_extra_and_a_missing_one_is_named(tmp_path):
    program = """
import socket, sys
class Absent:
    def find_spec(name, *_):
        if name in ("torch", "matplotlib", "filelock", "safetensors", "ray"):
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Absent)
from zwar_agents.cli import run
bots = "--policy passive random --episodes 2 --workers 1"
with socket.create_server(("127.0.0.1", 0)) as own:
    on_ray = f"eval --ray 127.0.0.1:{own.getsockname()[1]}"
    print([run(line.split()) for line in (f"eval --suite director {bots}", f"tournament {bots}", on_ray)])
"""
    done = python("-c", program, cwd=tmp_path)
    assert done.stdout.endswith("[0, 0, 1]\n")
    assert "the plot needs matplotlib, from the `train` extra" in done.stderr
    assert "`ray` extra" in done.stderr
    assert len(list(tmp_path.glob("runs/*/results.csv"))) == 2


@pytest.mark.slow
def test_ten_lines_from_the_docs_give_a_table_against_the_baselines(tmp_path):
    block = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
    assert len([line for line in block.splitlines() if line]) <= 10
    (tmp_path / "mine.py").write_text(block)
    table = python("mine.py", cwd=tmp_path).stdout
    assert re.search(r"Mine +scripted +random\n", table)
    assert re.search(r"\nall( +[\d.]+% \([\d.]+ to [\d.]+\)){3}\n", table)
    assert "not the standard run" not in table
    assert f"```text\n{table}```" in PAGE


def test_the_example_runs(tmp_path):
    table = python(ROOT / "examples" / "custom_policy.py", "--episodes", "4", cwd=tmp_path).stdout
    assert re.search(r"Gunslinger over scripted +-[\d.]+ \(-", table)


def test_a_checkpoint_plays_in_a_worker_as_it_does_here(tiny_run):
    pytest.importorskip("torch")
    from zwar_agents import train

    folder = train(**tiny_run | {"scenario": "hold-out", "side": "director"})
    result = run_suite("director", {"net": folder}, baselines=(), episodes=2, workers=1)
    here = evaluate(folder, "inbound", side="director", seeds=seed_list(2, 121))
    assert result.evaluation("net", "inbound").as_dict() == here.as_dict()
    weights = (folder / "policy.safetensors").read_bytes()
    assert result.plan["policies"]["net"][0]["sha256"] == hashlib.sha256(weights).hexdigest()


def test_a_suite_takes_any_spelling_that_a_scenario_does():
    assert load_suite("Agent Z").name == load_suite("AGENT_Z-v0").name == "agent-z-v0"
