"""Lists of players that are drawn from by weight."""

import gymnasium as gym
import numpy as np
import pytest

import zwar_env
from zwar_agents import evaluate
from zwar_env.envs.vector import SideVectorEnv

BOTS = ["passive", "random", "scripted"]


def duel(**options):
    return SideVectorEnv(600, "deathmatch", "agent", max_episode_steps=1, view="entities", **options)


def drawn(env):
    env.reset(seed=0)
    return env.step(env.sample_actions())[4]["opponent"]


def shares(env):
    return np.bincount(drawn(env), minlength=3) / env.num_envs


def test_episodes_draw_by_the_weights():
    env = duel(opponent=BOTS, opponent_weights=[1, 0, 3])
    assert shares(env) == pytest.approx([0.25, 0, 0.75], abs=0.05)
    assert 1 not in drawn(env)
    for weights in ([0, 2, 0], np.array([0, 1e308, 0]), (0, 5e-324, 0)):
        env.set_players(opponent_weights=weights)
        assert shares(env).tolist() == [0, 1, 0]
    env.set_players(teammates="scripted")
    assert shares(env).tolist() == [0, 1, 0]
    env.set_players(opponent=BOTS[:2], opponent_weights=[1e308, 1e308])
    assert shares(env) == pytest.approx([0.5, 0.5, 0], abs=0.05)


def test_a_list_alone_is_drawn_from_evenly_as_by_equal_weights():
    env, even = duel(opponent=BOTS, opponent_weights=[1, 0, 0]), drawn(duel(opponent=BOTS)).tolist()
    env.set_players(opponent=BOTS)
    assert drawn(env).tolist() == even
    env.set_players(opponent_weights=[2, 2, 2])
    assert drawn(env).tolist() == even


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, 2], "one number for each of the 3 players, not 2"),
        ([], "one number for each"),
        ([1, -1, 1], "not negative"),
        ([0, 0, 0], "not all zero"),
        ([1, np.nan, 1], "finite"),
        ([1, np.inf, 1], "finite"),
        ("1,2,3", "a list of numbers"),
        ([1, None, 1], "a list of numbers"),
        ([[1], [2, 3], 1], "a list of numbers"),
        ({"passive": 1}, "a list of numbers"),
    ],
)
def test_bad_weights_are_refused_and_change_nothing(weights, message):
    env = duel(opponent=BOTS, opponent_weights=[0, 0, 1])
    for players in (None, BOTS[::-1]):
        with pytest.raises((TypeError, ValueError), match=f"opponent_weights must .*{message}"):
            env.set_players(opponent=players, opponent_weights=weights)
    with pytest.raises(ValueError, match="nobody"):
        env.set_players(opponent=["nobody"], opponent_weights=[1])
    assert env.runner.bench.opponents == BOTS
    assert shares(env).tolist() == [0, 0, 1]


def test_every_interface_takes_weights():
    options = {"scenario": "deathmatch", "opponent": BOTS, "opponent_weights": [0, 1, 0]}
    for env in (gym.make("ZWar/AgentZ-v0", **options), zwar_env.aec_env(seats="agent_0", **options)):
        env.reset(seed=0)
        assert env.unwrapped.runner.batch.facts_so_far(0)[3] == 1


@pytest.mark.parametrize(
    ("role", "weights", "options"),
    [
        ("opponent", "opponent_weights", {"side": "agent"}),
        ("teammates", "teammate_weights", {"seats": "hero_0"}),
    ],
)
def test_evaluate_takes_weights(role, weights, options):
    mixed = evaluate(seeds=range(8), **{role: BOTS, weights: [1, 0, 0]}, **options)
    assert mixed.as_dict() == evaluate(seeds=range(8), **{role: "passive"}, **options).as_dict()
