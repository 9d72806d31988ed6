"""The folders of suites and tournaments in tests/fixtures, which every later release must open."""

import json
import shutil

import pytest

from zwar_agents import load_results, run_suite
from zwar_agents.cli import run

COUNTS = ("policy", "task", "opponent", "scenario", "games", "wins", "draws", "losses", "rules_version")
COMMANDS = {"suite": "eval", "tournament": "tournament"}


@pytest.fixture(
    params=[
        "format-2/results/tournament",
        *(f"{era}/results/{kind}" for era in ("format-1", "release-0.2.0") for kind in COMMANDS),
    ]
)
def folder(fixtures, tmp_path, request):
    source = fixtures.parent / request.param
    return shutil.copytree(source, tmp_path / source.name)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*.*")}


def counts(summary):
    return [[row.get(key) for key in COUNTS] for row in summary["results"]]


def test_a_finished_folder_shows_its_results_and_stays_as_it_is(folder, capsys):
    before, stored = contents(folder), json.loads((folder / "results.json").read_text())
    assert run([COMMANDS[folder.name], "--resume", str(folder), "--json"]) == 0
    out, err = capsys.readouterr()
    assert counts(json.loads(out)) == counts(stored) == counts(load_results(folder).summary())
    assert json.loads(out).keys() >= stored.keys()
    assert err.startswith("nothing to play")
    assert contents(folder) == before


def test_an_unfinished_folder_of_format_1_gains_no_game(fixtures, tmp_path, capsys):
    folder = shutil.copytree(fixtures / "results" / "suite", tmp_path / "suite")
    plan = json.loads((folder / "plan.json").read_text())
    plan["plan"]["policies"]["bots"][2] = {
        "source": "scripted",
        "sha256": None,
    }  # so that nothing is imported
    (folder / "plan.json").write_text(json.dumps(plan))
    call = {"baselines": ["scripted"], "episodes": 3, "tuning": True, "out": folder, "resume": True}
    with pytest.warns(UserWarning, match="nothing to play.*rules_version 1"):
        run_suite("skirmish-agent-v0", {"bots": ["passive", "random", "scripted"]}, **call)
    (folder / "games" / "00007.json.gz").unlink()
    before = contents(folder)
    assert run(["eval", "--resume", str(folder)]) == 1
    assert "cannot resume" in capsys.readouterr().err
    assert contents(folder) == before
