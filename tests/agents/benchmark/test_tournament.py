import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from support.contestants import Faulty, Mortal, Restless, Wrecker, locked
from zwar_agents import evaluate, run_tournament, seed_list, spread_evaluation
from zwar_agents.evaluation.ratings import Tally, ratings, ratings_with_intervals

ROOT = Path(__file__).parents[3]
DUEL = {"scenario": "deathmatch", "side": "agent", "seeds": seed_list(260, reserved=False)}  # three chunks


def test_chunks_play_the_games_of_one_batch():
    game = DUEL | {"opponent": ["random", "scripted"], "turn_limit": 5}
    assert (
        spread_evaluation("scripted", **game, workers=1).as_dict() == evaluate("scripted", **game).as_dict()
    )


@pytest.mark.slow
def test_results_depend_on_neither_the_workers_nor_their_deaths(tmp_path):
    alone = spread_evaluation(Restless(), **DUEL, workers=1).as_dict()
    assert spread_evaluation("support.contestants:locked", **DUEL, workers=2).as_dict() == alone
    assert spread_evaluation(Mortal(tmp_path / "died"), **DUEL, workers=2).as_dict() == alone
    assert (tmp_path / "died").exists()


def test_a_policy_that_cannot_play_is_named(monkeypatch):
    monkeypatch.setattr("zwar_agents.benchmark.workers.pool.RETRIES", 0)
    with pytest.raises(ChildProcessError, match="worker process died"):
        spread_evaluation(Mortal(), **DUEL, workers=1)
    with pytest.raises(
        ValueError, match=r"Faulty raised RuntimeError: out of ideas \(in support.contestants, line"
    ):
        spread_evaluation(Faulty("raises"), **DUEL, workers=1)
    with pytest.raises(TypeError, match="module:name"):
        spread_evaluation(locked(), **DUEL)


def test_each_entrant_plays_both_sides():
    entrants = {"pair": ["scripted", "passive"], "scripted": "scripted"}
    standings = run_tournament(entrants, "hold-out", episodes=12, workers=1)
    game = {"scenario": "hold-out", "seeds": seed_list(12)}
    wanted = [evaluate("scripted", **game).results, evaluate("passive", side="director", **game).results]
    assert np.array_equal(standings.results("pair", "scripted"), wanted)
    assert np.array_equal(standings.results("scripted", "pair"), -np.array(wanted[::-1]))
    assert list(standings.ratings) == ["scripted", "pair"]
    assert standings.ratings["scripted"] == (0, 0, 0)


def test_generated_duels_are_named_as_such():
    options = {"mode": "agent-z", "size": "small", "episodes": 2, "workers": 1}
    standings = run_tournament(["scripted", "passive"], "generated", **options)
    assert {row["scenario"] for row in standings.rows()} == {"generated"}


def test_a_fault_forfeits_that_game_only():
    reasons = {"raises": "out of ideas", "shape": "of the shape", "illegal": "illegal", "range": "1000000"}
    entrants = {"random": "random", "sound": Faulty()} | {fault: Faulty(fault) for fault in reasons}
    standings = run_tournament(entrants, episodes=6, workers=1, turn_limit=3)
    wanted = standings.results("sound", "random")
    assert (wanted[:, 2] >= 0).all()
    wanted[:, 2] = -1
    for fault, reason in reasons.items():
        assert np.array_equal(standings.results(fault, "random"), wanted)
        lost = [one for one in standings.forfeits if (one["policy"], one["opponent"]) == (fault, "random")]
        assert {(one["seat"], one["seed"]) for one in lost} == {(s, seed_list(3)[2]) for s in ("jack", "han")}
        assert all(reason in one["reason"] for one in lost)
        assert f"{fault} forfeited" in str(standings)
    assert "sound forfeited" not in str(standings)


@pytest.mark.parametrize(
    ("fault", "seconds", "reason"), [("hangs", 0.1, "took over 0.1 s"), ("dies", None, "killed its")]
)
@pytest.mark.slow
def test_a_hang_or_a_crash_forfeits_that_game_only(monkeypatch, fault, seconds, reason):
    monkeypatch.setattr("zwar_agents.benchmark.workers.pool.RETRIES", 0)
    entrants = {"random": "random", "wrecker": [Wrecker(fault), "passive"]}
    standings = run_tournament(entrants, episodes=3, workers=1, turn_limit=3, move_seconds=seconds)
    wanted = run_tournament(["random", "passive"], episodes=3, workers=1, turn_limit=3).results(
        "passive", "random"
    )
    sound = {"seats": "jack", "opponent": "random", "seeds": seed_list(3), "turn_limit": 3}
    wanted[0] = evaluate(Wrecker(fault, ()), "deathmatch", side="agent", **sound).results
    wanted[0, 1] = -1
    assert np.array_equal(standings.results("wrecker", "random"), wanted)
    ((seed, told),) = [(one["seed"], one["reason"]) for one in standings.forfeits]
    assert (seed, reason in told) == (seed_list(2)[1], True)


@pytest.mark.slow
def test_a_policy_that_always_dies_is_soon_no_longer_asked():
    entrants = {"random": "random", "wrecker": [Wrecker("dies", range(125)), "passive"]}
    standings = run_tournament(entrants, episodes=40, workers=1, turn_limit=3, move_seconds=5)
    assert len(standings.forfeits) == 40
    assert "no longer asked" in standings.forfeits[-1]["reason"]


def test_rating_intervals_have_the_width_that_the_games_give():
    results = np.tile([1, 1, 1, -1], (1, 100))
    rating, low, high = ratings_with_intervals("ab", {("b", "a"): results})["b"]
    assert rating == pytest.approx(ratings("ab", [Tally("b", "a", 300, 0, 100)])["b"])
    error = 400 / np.log(10) * np.sqrt(1 / 300 + 1 / 100)
    assert (low, high) == pytest.approx((rating - 1.96 * error, rating + 1.96 * error), abs=6)
    _, low, high = ratings_with_intervals("ab", {("b", "a"): np.ones((2, 5), int)})["b"]
    assert 0 < low < high - 500  # a clean sweep of ten games is no certainty


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.slow
def test_an_interrupted_tournament_resumes(zwar, tmp_path, monkeypatch, blow):
    # It stalls while the file is there, so the signal always comes in mid-run.
    (tmp_path / f"slow{blow}.py").write_text(
        "import os, time\n"
        "class Slow:\n"
        "    view = 'local'\n"
        "    def act(self, observations, games, starts):\n"
        "        while os.path.exists('stall'):\n"
        "            time.sleep(0.05)\n"
        "        return observations['action_mask'].argmax(1)\n"
    )
    (tmp_path / "stall").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    slow = f"slow{blow}:Slow"
    line = f"tournament --policy scripted random {slow} --episodes 8 --workers 1 --json".split()
    paths = {"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "agents")])}
    with subprocess.Popen(
        [sys.executable, "-m", "zwar_agents", *line, "--out", "cut"],
        env=os.environ | paths,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        first = tmp_path / "cut" / "games" / "00000.json.gz"
        while not first.exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(blow)
        _, err = process.communicate(timeout=60)  # the pipe closes only once the workers have gone too
    if blow == signal.SIGINT:
        assert (process.returncode, err) == (130, f"to go on: zwar tournament --resume cut --policy {slow}\n")
    (tmp_path / "stall").unlink()
    (first.parent / "00001.json.gz").write_bytes(b"damaged")
    kept = first.stat().st_ino
    resumed = json.loads(zwar("tournament", "--resume", "cut", "--policy", slow, "--workers", 1, "--json")[1])
    assert resumed == json.loads(zwar(*line)[1])
    assert first.stat().st_ino == kept
    with (tmp_path / f"slow{blow}.py").open("a") as file:
        file.write("# edited\n")
    assert "Slow[0].sha256 was" in zwar("tournament", "--resume", "cut", "--policy", slow)[2]


@pytest.mark.usefixtures("example")
def test_workers_play_a_game_that_the_caller_registered():
    alone, shared = (
        run_tournament(["scripted", "random"], "chase-yard", episodes=4, workers=workers)
        for workers in (1, 2)
    )
    assert shared.rows() == alone.rows()
