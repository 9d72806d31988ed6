import json
from collections import Counter
from contextlib import closing

import pytest
import torch

from support.checkpoints import described, flat_weights
from zwar_agents import train
from zwar_agents.evaluation.ratings import Tally, ratings
from zwar_agents.training.config import TrainConfig
from zwar_agents.training.inputs import Inputs
from zwar_agents.training.league import League, Member
from zwar_agents.training.sides import Side


@pytest.fixture
def duel(tiny_run):
    game = {"scenario": "deathmatch", "side": "agent", "turn_limit": 2, "league_episodes": 4}
    return tiny_run | game | {"opponent": ("scripted", "passive")}


def test_ratings_are_on_the_elo_scale():
    rated = ratings("abc", [Tally("b", "a", 10_000, 0, 1_000), Tally("b", "c", 0, 50, 0)])
    assert rated == pytest.approx({"a": 0, "b": 400, "c": 400}, abs=1)
    assert 0 < ratings("ab", [Tally("b", "a", 9, 0, 0)])["b"] < 1000


def test_self_play_freezes_and_rates_copies(duel):
    folder = train(**duel | {"steps": 512}, snapshots=2)
    league = json.loads((folder / "league.json").read_text())
    assert [(each["name"], each["steps"]) for each in league["members"]] == [
        *[("scripted", 0), ("passive", 0), ("agent-01", 256), ("agent-02", 512)]
    ]
    assert [match["opponent"] for match in league["matches"][2:]] == ["scripted", "passive", "agent-01"]
    assert {match["wins"] + match["draws"] + match["losses"] for match in league["matches"]} == {4}
    assert (folder / "ratings.png").read_bytes().startswith(b"\x89PNG")
    early, last, final = (flat_weights(folder / name) for name in ("league/agent-01", "league/agent-02", ""))
    assert (last == final).all()
    assert (early != final).any()


@pytest.mark.parametrize("scenario", ["deathmatch", "hold-out"])
def test_exploiters_train_within_the_budget_and_join_the_league(duel, scenario, no_pictures):
    side = "agent" if scenario == "deathmatch" else "heroes"
    folder = train(**duel | {"scenario": scenario, "side": side, "steps": 2048}, snapshots=3, exploiters=0.25)
    league = json.loads((folder / "league.json").read_text())
    steps = {each["name"]: each["steps"] for each in league["members"]}
    exploiters = [name for name in steps if "exploiter" in name]
    assert len(exploiters) == (1 if side == "agent" else 2)
    spent = sum(steps[name] - steps[name.replace("-exploiter", "")] for name in exploiters)
    learners = [folder, folder / "director"][: len(exploiters)]
    assert (spent, sum(described(each)["steps"] for each in learners)) == (512, 1536)
    assert set(exploiters) <= {match["opponent"] for match in league["matches"]}
    own, learner = (flat_weights(folder / "league" / f"{side}{name}-02") for name in ("-exploiter", ""))
    assert (own != learner).any()


def test_exploiters_need_a_league(duel):
    with pytest.raises(ValueError, match="set snapshots to 3 or more"):
        train(**duel, exploiters=0.1)


def test_hard_opponents_are_drawn_most(duel, tmp_path):
    config = TrainConfig(**duel | {"num_envs": 2000}, snapshots=2, self_play=0.25)
    learner = Side(config, Inputs(config), torch.device("cpu"))
    league = League(tmp_path, [learner])
    league.freeze(0)
    league.matches = [Tally("agent-01", "scripted", 1, 0, 3), Tally("agent-01", "passive", 3, 0, 1)]
    weights = {"scripted": 0.75 * 0.9, "passive": 0.75 * 0.1, "agent-01": 0.25}
    assert {member.name: weight for member, weight in league.weights(learner).items()} == pytest.approx(
        weights
    )
    assert league.members[-1] == Member("agent-01", "agent")

    league.seat_opponents()
    with closing(learner.env) as env:
        env.reset(seed=0)
        firsts = {}
        while len(firsts) < env.num_envs:
            *_, ended, _, info = env.step(env.bot_actions("passive"))
            for game in ended.nonzero()[0]:
                firsts.setdefault(game, info["final_info"]["opponent"][game])
    shares = {list(weights)[index]: n / len(firsts) for index, n in Counter(firsts.values()).items()}
    assert shares == pytest.approx(weights, abs=0.03)


def test_two_sides_learn_against_each_other(tiny_run):
    game = {"scenario": "hold-out", "turn_limit": 2, "league_episodes": 2, "steps": 512}
    folder = train(**tiny_run | game, snapshots=2)
    pairs = {
        (m["player"], m["opponent"]) for m in json.loads((folder / "league.json").read_text())["matches"]
    }
    assert {("heroes-02", "director-01"), ("director-02", "heroes-02")} < pairs
    assert ("director-01", "scripted (heroes)") in pairs
    assert described(folder / "director")["env_id"] == "ZWar/Director-v0"
    assert described(folder)["steps"] == described(folder / "director")["steps"] == 256


@pytest.mark.parametrize("options", [{"snapshots": 2}, {"mirror": 0.5}])
def test_self_play_needs_an_opponent(tiny_run, tmp_path, options):
    with pytest.raises(ValueError, match="first-steps has none"):
        train(**tiny_run, **options)
    assert not list(tmp_path.iterdir())
