import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import zwar_env
from zwar_agents import evaluate, load_results, load_suite, run_suite, seed_list
from zwar_agents.pretrained import pretrained_file

LEAST = 'side = "heroes"\nepisodes = 4\ntasks = [{ name = "a", scenario = "first-steps" }]\n'
MISSIONS = Path(zwar_env.__file__).parent / "zwar/data/missions"


def test_the_least_file_plays_and_resumes_without_itself(zwar):
    Path("mine.toml").write_text(LEAST, "utf-8-sig", newline="\r\n")
    printed = json.loads(zwar("eval", "--suite", "mine.toml", "--workers", 1, "--json")[1])
    assert (printed["suite"], printed["standard"], list(printed["policies"])) == (
        "mine.toml",
        True,
        ["scripted", "random"],
    )
    assert printed["results"][0]["wins"] == evaluate("scripted", "first-steps", seeds=seed_list(4, 1000)).wins
    Path("mine.toml").unlink()
    Path("runs/mine/games/00001.json.gz").unlink()
    assert json.loads(zwar("eval", "--resume", "runs/mine", "--workers", 1, "--json")[1]) == printed


def test_paths_are_relative_to_the_file_and_a_changed_opponent_is_seen(zwar):
    Path("study").mkdir()
    shutil.copy(MISSIONS / "deathmatch.toml", "study/duel.toml")
    shutil.copy(pretrained_file("pretrained", "z-war-one", "agent"), "study/rival.safetensors")
    task = '[[tasks]]\nscenario = "duel.toml"\nopponent = "rival.safetensors"\noptions = { turn_limit = 3 }'
    Path("study/mine.toml").write_text(f'Side = "Agent"\nepisodes = 2\nbaselines = "scripted"\n{task}')
    assert zwar("eval", "--suite", "study/mine.toml", "--workers", 1)[0] == 0
    assert load_results("runs/mine").evaluation("scripted").counts["turn"].max() <= 3
    shutil.copy(pretrained_file("pretrained-exploiter", "z-war-one", "agent"), "study/rival.safetensors")
    Path("runs/mine/games/00001.json.gz").unlink()
    assert "sha256 was" in zwar("eval", "--resume", "runs/mine")[2]


def test_a_folder_alone_imports_no_opponent(zwar):
    code = "support.contestants:Restless"
    duel = {"side": "agent", "episodes": 1, "tasks": [{"scenario": "deathmatch", "opponent": code}]}
    run_suite(duel, baselines=["passive"], out="cut", workers=1)
    Path("cut/games/00001.json.gz").unlink()
    assert f"add --policy {code}" in zwar("eval", "--resume", "cut")[2]
    assert zwar("eval", "--resume", "cut", "--policy", code, "--workers", 1)[0] == 0


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("episodes", "episdoes", "did you mean 'episodes'"),
        ("episodes = 4", "", "needs `episodes`"),
        ("episodes = 4", "episodes = 0", "episodes must be from 1"),
        ('"heroes"', '"zombies"', "side must be one of"),
        ('"a"', '"all"', "'all' is taken"),
        ("}]", '}, { name = "a", scenario = "lockdown" }]', "'a' is taken"),
        ("scenario", "mission", "task 1: there is no option 'mission'"),
        ("first-steps", "first-step", "the task a: .*did you mean 'first-steps'"),
        (" }", ", options = { turn_limt = 3 } }", "turn_limit"),
        (" }", ", options = 3 }", "options must be a table"),
        ("}]", '}, { scenario = "plague-house" }]', "of one game"),
        ("tasks = [", "tasks = [3, ", "needs tasks"),
        ("side", 'name = "heroes-v0"\nside', "published"),
        ("[{", "[[{", "not valid TOML"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, words):
    (tmp_path / "mine.toml").write_text(LEAST.replace(old, new))
    with pytest.raises(ValueError, match=words):
        run_suite(tmp_path / "mine.toml")


def test_a_missing_file_is_named():
    with pytest.raises(ValueError, match=r"mine\.toml: cannot be read"):
        load_suite("mine.toml")


def test_policies_are_paired_on_one_mission(zwar):
    game = [
        "--scenario",
        "hold-out",
        "--seats",
        "kat",
        "--teammates",
        "pretrained",
        "--opponent",
        "random",
        "passive",
    ]
    line = ["eval", *game, "--turn-limit", 4, "--seed", 3, "--episodes", 6, "--workers", 1]
    status, out, _ = zwar(*line, "--policy", "scripted", "idle=passive", "random")
    assert (status, "scripted over idle" in out) == (0, True)
    options = {"seats": "kat", "teammates": "pretrained", "opponent": ["random", "passive"], "turn_limit": 4}
    wanted = evaluate("passive", "hold-out", seeds=seed_list(6, 3), **options)
    Path("runs/comparison-hold-out/games/00001.json.gz").unlink()
    assert zwar("eval", "--resume", "runs/comparison-hold-out", "--workers", 1)[0] == 0
    played = load_results("runs/comparison-hold-out").evaluation("idle")
    assert np.array_equal(played.counts["length"], wanted.counts["length"])
    assert "one policy at a time" in zwar(*line, "--policy", "scripted", "random", "--record", "x")[2]
