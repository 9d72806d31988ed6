import copy
import json
import pickle
from functools import partial
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest

from zwar_agents import evaluate, seed_list, train
from zwar_agents.checkpoint import load_policy
from zwar_agents.policies import resolve
from zwar_agents.search import JUDGED, Search
from zwar_agents.session import Session
from zwar_env import Game
from zwar_env.core.errors import IllegalMove
from zwar_env.game.playouts import Playouts
from zwar_env.replays import Replay

ROLES = [("supply-run", "heroes"), ("hold-out", "director"), ("deathmatch", "agent")]


def positions(mission, side, count, every=5):
    """Choices of a side from scripted games, from the third turn on."""
    level, found = Game(mission, 0).level, []
    seats = {seat.name for seat in level.seats if seat.side == side}
    for seed in range(100):
        game = Game(level, seed)
        while game.result is None:
            if game.seat in seats and game.turn > 2 and len(game.legal_actions()) > 1:
                found.append(game.clone())
            game.step(game.bot_action())
        if len(found) >= count * every:
            return found[: count * every : every]
    raise AssertionError("too few positions")


def act(policy, games):
    """Hands over the live games, which is more than an environment would."""
    rows = np.empty(len(games), object)
    rows[:] = games
    return policy.act({"game": rows}, np.arange(len(games)), np.zeros(len(games), bool)).tolist()


def playouts(game, own="scripted", rivals=("scripted",), turns=2, gamma=1):
    return Playouts(game.level.ruleset, own, rivals, turns, 1, gamma)


def alone(game, side):
    """What the network in the box plays with no search."""
    return game.bot_action(load_policy("pretrained", ruleset=game.level.ruleset, side=side))


class Cheat:
    """Plans in the very game that it is given."""

    def __init__(self, keep_dice):
        self.keep_dice = keep_dice

    def plan(self, game):
        # Redrawing for the rival changes the dice, but leaves the rival's hand as it is.
        rival = next(seat.name for seat in game.level.seats[::-1] if seat.name != game.seat)
        world = game if self.keep_dice else game.resample(rival, 0)
        return max(game.legal_actions(), key=partial(playouts(world).value, world))


@pytest.mark.parametrize(("mission", "side"), ROLES)
def test_future_dice_change_no_choice(mission, side):
    games = positions(mission, side, 60)
    others = [game.resample(game.seat, 99) for game in games]
    search, cheat = Search(2000), Cheat(keep_dice=True)
    assert list(map(search.plan, games)) == list(map(search.plan, others))
    assert act(search, games) == act(search, others) != [alone(game, side) for game in games]
    assert list(map(cheat.plan, games)) != list(map(cheat.plan, others))


def test_the_other_hand_changes_no_choice():
    seen = positions("hold-out", "heroes", 60)
    # Each pair has the same dice to come, and two different hands.
    games, others = (
        [game.resample(game.seat, deal).resample("director", 7) for game in seen] for deal in (1, 2)
    )
    for game, other in zip(games, others, strict=True):
        assert game.snapshot() == other.snapshot()
        assert game.snapshot("director")["hand"] != other.snapshot("director")["hand"]
    search, cheat = Search(2000, turns=2), Cheat(keep_dice=False)
    assert list(map(search.plan, games)) == list(map(search.plan, others))
    assert act(search, games) != [alone(game, "heroes") for game in games]
    assert list(map(cheat.plan, games)) != list(map(cheat.plan, others))


@pytest.mark.parametrize(("mission", "side"), ROLES)
@pytest.mark.parametrize("budget", [1, 40, 150])
def test_a_move_is_legal_keeps_to_the_budget_and_leaves_the_game_alone(mission, side, budget):
    search, most = Search(budget), 0
    for game in positions(mission, side, 30):
        before, plan = pickle.dumps(game), search.plan(game)
        assert plan.action in game.legal_actions()
        assert budget > 1 or plan.action == alone(game, side)
        assert pickle.dumps(game) == before
        most = max(most, plan.decisions)
    assert most == budget


@pytest.mark.parametrize(("mission", "side"), ROLES)
def test_a_result_depends_on_its_seed_alone(mission, side):
    seeds = seed_list(3, reserved=False)
    together = evaluate("search:500", mission, side=side, seeds=seeds)
    in_turn = evaluate("search:500", mission, side=side, seeds=seeds[::-1], num_envs=1)
    assert together.results.tolist() == in_turn.results[::-1].tolist()
    for name, column in together.counts.items():
        assert column.tolist() == in_turn.counts[name][::-1].tolist()
    network = evaluate("pretrained", mission, side=side, seeds=seeds)
    assert together.counts["length"].tolist() != network.counts["length"].tolist()


def test_it_beats_the_scripted_agent_as_the_opponent():
    seeds = seed_list(16, reserved=False)
    assert evaluate("scripted", side="agent", seeds=seeds, opponent="search:500").wins <= 5


def test_one_policy_serves_levels_of_any_size_and_can_be_copied():
    search = Search(300)
    games = [*positions("first-steps", "heroes", 5), *positions("supply-run", "heroes", 5)]
    apart = [Search(300).plan(game) for game in games]
    for policy in (search, copy.deepcopy(search), pickle.loads(pickle.dumps(search))):
        assert list(map(policy.plan, games)) == apart
    env = gym.make("ZWar/Heroes-v0", scenario="generated", seats=["kat"], teammates=search).unwrapped
    for seed in range(3):
        observation, _ = env.reset(seed=seed)
        env.step(observation["action_mask"].argmax())


def test_the_name_sets_the_budget():
    level = Game("first-steps", 0).level
    assert resolve("search", level=level, side="heroes").budget is None
    assert resolve("search:2000", level=level, side="heroes").budget == 2000
    with pytest.raises(ValueError, match="cannot import the policy search:Planner"):
        resolve("search:Planner", level=level, side="heroes")


@pytest.mark.parametrize(
    "name", ["search:0", "search:-5", "search:", "search:1.5", "search:2x", "search:" + "9" * 30]
)
def test_a_bad_budget_is_refused_by_name(zwar, name):
    status, _, error = zwar("eval", "--policy", name, "--episodes", 1)
    assert status != 0
    assert "budget must" in error


@pytest.mark.parametrize("keyword", ["budget", "turns"])
@pytest.mark.parametrize(("value", "error"), [(0, ValueError), (1.5, TypeError), (True, TypeError)])
def test_bad_settings_are_refused(keyword, value, error):
    with pytest.raises(error, match=keyword):
        Search(**{keyword: value})


def test_it_is_recorded_gives_hints_and_takes_a_seat(zwar, tmp_path):
    command = "eval --side agent --policy search:300 --episodes 2 --tuning --json --record"
    status, output, _ = zwar(*command.split(), tmp_path)
    assert (status, json.loads(output)["episodes"], len(list(tmp_path.iterdir()))) == (0, 2, 2)
    advice = [step.advice for step in Replay.load(min(tmp_path.iterdir())).steps if step.advice]
    assert max(len(each.choices) for each in advice) > 1
    assert len({each.value for each in advice}) > 1
    session = Session(
        Game("deathmatch", 0, log=True), {"jack": "human"}, others="search:300", adviser="search:300"
    )
    session.save(tmp_path / "saved.json")
    session = Session.load(tmp_path / "saved.json")
    assert session.adviser == session.players["han"] == "search:300"
    while session.game.result is None:
        if not session.advance():
            session.play(session.hint())
    assert session.is_recorded


@pytest.mark.parametrize(("mission", "side"), ROLES)
def test_it_plays_the_likeliest_of_the_choices_that_it_shows(mission, side):
    games, search = positions(mission, side, 20), Search(500)
    chances, values = search.assess({"game": games})
    assert chances.argmax(1).tolist() == act(search, games)
    assert chances.sum(1) == pytest.approx(1)
    assert 0 < abs(values).max() <= 1


def test_it_reckons_with_the_rivals_that_it_is_given():
    games = positions("deathmatch", "agent", 30)
    values = {
        rivals: np.mean([Search(rivals=rivals).plan(game).value for game in games])
        for rivals in ("passive", "pretrained", ("pretrained", "passive"))
    }
    assert values["pretrained"] < values["pretrained", "passive"] < values["passive"]


@pytest.mark.filterwarnings("ignore:.*trained under rules_version 1")
def test_it_plans_with_a_network_of_ones_own(tiny_run):
    folder, games = train(**tiny_run), positions("first-steps", "heroes", 10)
    assert act(Search(1, network=folder), games) == [game.bot_action(load_policy(folder)) for game in games]
    released = Path(__file__).parents[1] / "fixtures" / "format-1" / "network.safetensors"
    with pytest.raises(ValueError, match="built-in network alone"):
        Search(network=released).plan(games[0])


def test_without_a_network_it_improves_on_the_bot():
    games = positions("deathmatch", "agent", 40)
    assert act(Search(network="scripted"), games) != act(Search(1, network="scripted"), games)


def test_a_playout_is_the_game_that_its_players_play():
    heroes, director = (load_policy("pretrained", side=side) for side in ("heroes", "director"))
    for world in positions("hold-out", "heroes", 4):
        game, action, decisions = world.clone(), world.legal_actions()[-1], 0
        game.step(action)
        while game.result is None:
            ours = game.seat != "director"
            decisions += ours and len(game.legal_actions()) > 1
            game.step(game.bot_action(heroes if ours else director))
        value = playouts(world, heroes, [director], turns=1000, gamma=0.999).value(world, action)
        assert value == pytest.approx(2 * (game.result == "heroes") * 0.999**decisions - 1, abs=1e-3)


def test_a_judge_scores_a_playout_where_it_is_asked():
    heroes, director = (load_policy("pretrained", side=side) for side in ("heroes", "director"))
    for world in positions("hold-out", "director", 4):
        game, action = world.clone(), world.legal_actions()[-1]
        game.step(action)
        while game.turn == world.turn or game.seat == "director":
            game.step(game.bot_action(director if game.seat == "director" else heroes))
        _, (value,) = heroes.assess({key: one[None] for key, one in game.observe(view="entities").items()})
        judged = playouts(world, director, [heroes, "scripted"], turns=1)
        judged.judge_by(0, 0)
        assert judged.value(world, action, 0) == pytest.approx(-value, abs=1e-3)
    with pytest.raises(ValueError, match="a rival's network"):
        judged.judge_by(1, 0)


@pytest.mark.parametrize(
    ("mission", "is_new"), [("inbound", False), ("supply-run", True), ("generated", True)]
)
def test_the_director_asks_a_judge_on_new_missions_alone(monkeypatch, mission, is_new):
    options = {"inbound": {}, "supply-run": {"directors_cut": True}, "generated": {"mode": "director"}}
    game = Game(mission, 0, **options[mission])
    while game.decision != "director-card" or len(game.legal_actions()) < 2:
        game.step(game.bot_action())
    judged = Search().plan(game)
    monkeypatch.delitem(JUDGED, "director")
    assert (Search().plan(game) != judged) == is_new


def test_playouts_refuse_what_they_cannot_play():
    game = Game("first-steps", 0)
    legal, played = game.legal_actions()[0], playouts(game)
    for action in (-1, 0, 10**6):
        with pytest.raises(IllegalMove):
            played.value(game, action)
    with pytest.raises(TypeError):
        played.value(None, legal)
    with pytest.raises(ValueError, match="these playouts are of z-war-one"):
        played.value(Game("squad-alley", 0), legal)
    with pytest.raises(ValueError, match="networks of squad"):
        playouts(Game("squad-alley", 0), load_policy("pretrained", side="heroes"))
    with pytest.raises(ValueError, match="rivals"):
        Search(rivals=[])
    while game.result is None:
        game.step(game.bot_action())
    with pytest.raises(ValueError, match="no seat"):
        played.value(game, legal)
    with pytest.raises(ValueError, match="a seat is to act"):
        Search().plan(game)
