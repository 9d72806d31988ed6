import copy
import json
import pickle

import gymnasium as gym
import numpy as np
import pytest

from zwar_agents import evaluate, seed_list
from zwar_agents.policies import resolve
from zwar_agents.search import Search
from zwar_agents.session import Session
from zwar_env import Game
from zwar_env.core.batch.playouts import Playouts
from zwar_env.core.errors import IllegalMove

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


def values(worlds, actions, turns=2, prices=None, budget=10**6):
    return Playouts().values(worlds, actions, "scripted", turns, 0.5, prices or {}, budget)


class Cheat:
    """Plans in the very game that it is given."""

    def __init__(self, keep_dice):
        self.keep_dice = keep_dice

    def plan(self, game):
        # Redrawing for the rival changes the dice, but leaves the rival's hand as it is.
        rival = next(seat.name for seat in game.level.seats[::-1] if seat.name != game.seat)
        world = game if self.keep_dice else game.resample(rival, 0)
        return game.legal_actions()[values([world], game.legal_actions())[0].argmax()]


@pytest.mark.parametrize(("mission", "side"), ROLES)
def test_future_dice_change_no_choice(mission, side):
    games = positions(mission, side, 60)
    others = [game.resample(game.seat, 99) for game in games]
    search, cheat = Search(2000), Cheat(keep_dice=True)
    assert list(map(search.plan, games)) == list(map(search.plan, others))
    assert act(search, games) == act(search, others) != [game.bot_action() for game in games]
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
    assert act(search, games) != [game.bot_action() for game in games]
    assert list(map(cheat.plan, games)) != list(map(cheat.plan, others))


@pytest.mark.parametrize(("mission", "side"), ROLES)
@pytest.mark.parametrize("budget", [1, 40, 150, 1000])
def test_a_move_is_legal_keeps_to_the_budget_and_leaves_the_game_alone(mission, side, budget):
    search, most = Search(budget), 0
    for game in positions(mission, side, 30):
        before, spent = pickle.dumps(game), search.playouts.decisions
        plan = search.plan(game)
        assert plan.decisions == search.playouts.decisions - spent <= budget
        assert plan.action in game.legal_actions()
        assert budget > 1 or plan.action == game.bot_action()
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
    scripted = evaluate("scripted", mission, side=side, seeds=seeds)
    assert together.counts["length"].tolist() != scripted.counts["length"].tolist()


def test_it_beats_the_scripted_agent_as_the_opponent():
    seeds = seed_list(24, reserved=False)
    assert evaluate("scripted", side="agent", seeds=seeds, opponent="search:2000").wins <= 8


def test_one_policy_serves_spec_of_any_size_and_can_be_copied():
    search = Search(300)
    games = [*positions("first-steps", "heroes", 5), *positions("supply-run", "heroes", 5)]
    alone = [Search(300).plan(game) for game in games]
    for policy in (search, copy.deepcopy(search), pickle.loads(pickle.dumps(search))):
        assert list(map(policy.plan, games)) == alone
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


def test_a_playout_is_the_game_that_the_bot_plays():
    world = positions("supply-run", "heroes", 1)[0]
    game, action = world.clone(), world.legal_actions()[-1]
    game.step(action)
    while game.result is None:
        game.step(game.bot_action())
    assert values([world], [action], turns=1000) == (0.5 if game.result == "heroes" else -0.5)
    priced = values([world], [action], prices={"turn": 10, "no-such-count": 1})
    assert priced - values([world], [action]) == pytest.approx(20)


def test_playouts_refuse_what_they_cannot_play():
    game = Game("first-steps", 0)
    legal = game.legal_actions()
    assert values([game], legal, budget=1).shape == (0, len(legal))
    for action in (-1, 0, 10**6):
        with pytest.raises(IllegalMove):
            values([game], [action])
    with pytest.raises(TypeError):
        values([None], legal)
    with pytest.raises(ValueError, match="turns"):
        values([game], legal, turns=0)
    while game.result is None:
        game.step(game.bot_action())
    with pytest.raises(ValueError, match="no seat"):
        values([game], legal)
    with pytest.raises(ValueError, match="a seat is to act"):
        Search().plan(game)
