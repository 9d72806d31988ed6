"""Bots, search, training and evaluation, for every game."""

import pytest

from zwar_agents.cli import run
from zwar_agents.evaluation.evaluation import evaluate, seed_list
from zwar_agents.search import Search
from zwar_env.replays import Replay

TINY = "--num-envs 16 --n-steps 8 --width 16 --steps 256 --imitation 0.5 --eval-episodes 0 --threads 1"


def test_scripted_beats_random_on_every_side(subject):
    """Against whichever opponent tells the two apart: one may always win, or never."""
    seeds = seed_list(100, reserved=False)
    for side, mission in subject.sides.items():

        def clearly_better(opponent, side=side, mission=mission):
            scripted, random = (
                evaluate(bot, mission, side=side, seeds=seeds, opponent=opponent)
                for bot in ("scripted", "random")
            )
            return scripted.gain_over(random)[1] > 0

        assert clearly_better("scripted") or clearly_better("random"), side


def test_search_plays_legally(subject):
    search = Search(budget=60)
    for game in subject.positions()[::2]:
        before = game.__getstate__()
        assert search.plan(game).action in game.legal_actions()
        assert game.__getstate__() == before


def test_every_side_trains_and_is_evaluated(subject, tmp_path, monkeypatch):
    training = pytest.importorskip("zwar_agents.training.run")
    monkeypatch.setattr(training, "draw_curve", lambda *_: None)  # which is slow, and knows no game
    for side, mission in subject.sides.items():
        game, folder = f"--scenario {mission} --side {side} --set turn_limit=2", tmp_path / side
        assert run(f"train {game} {TINY} --out {tmp_path} --name {side}".split()) == 0
        # In this process: the command would start a worker for each side, and torch in it.
        played = evaluate(
            folder, mission, side=side, seeds=seed_list(1), turn_limit=2, record=folder / "games"
        )
        assert played.counts["turn"].tolist() in ([1], [2])
        (file,) = (folder / "games").iterdir()
        assert Replay.load(file).verify() is None


def test_the_commands_list_and_check_every_mission(subject, capsys):
    assert run(["scenarios"]) == 0
    listed = [line.split()[:2] for line in capsys.readouterr().out.splitlines()]
    assert all([mission, subject.name] in listed for mission in subject.missions)
    assert run(["check", *subject.missions]) == 0
    assert capsys.readouterr().out.count(": ok (") == len(subject.missions)
