"""PettingZoo's two interfaces, and the batch in which the caller plays every seat."""

import copy
import pickle
from collections import Counter
from functools import partial

import numpy as np
import pettingzoo
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from pettingzoo.test import (
    api_test,
    parallel_api_test,
    parallel_seed_test,
    render_test,
    seed_test,
    state_test,
)

import zwar_env
from support.environments import AGENT_Z, COOP, DIRECTOR, MODES, VIEWS, result_for, row, same, wait_action
from zwar_env.game.game import with_checksum

# Kat turns in the first infection phase or soon after, and the game goes on without her.
DYING = DIRECTOR | {
    "heroes": [{"name": "sam", "at": "a4"}, {"name": "kat", "at": "e2", "stage": 3, "grapplers": 2}],
    "fatal_deaths": 2,
}
SCENARIOS = MODES | {"dying": DYING}
in_every_mode = pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=SCENARIOS)


def play_aec(env, seed):
    """(agent, observation, reward, ended, info) for each turn of an episode of random legal actions."""
    env.reset(seed=seed)
    return finish_aec(env)


def finish_aec(env):
    turns = []
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, info = env.last()
        turns.append((agent, observation, reward, terminated or truncated, info))
        env.step(None if terminated or truncated else env.sample_action())
    return turns


def with_dice_of(game, other):
    """`other`, which differs from `game` in a hand and in the seed of its dice, with that seed put back."""
    saved = other.__reduce__()[2]
    saved["state"]["seed"] = game.__reduce__()[2]["state"]["seed"]
    other.__setstate__(with_checksum(saved))
    return other


def results(game):
    return {seat.agent: result_for(game.snapshot(), seat.name) for seat in game.level.seats}


@pytest.mark.filterwarnings(
    "error",
    "ignore:an action that the mask forbids",
    "ignore:Observation space for each",
    "ignore:Observation is not a NumPy",
)
@in_every_mode
def test_pettingzoo_accepts_both_interfaces(scenario):
    aec, parallel = partial(zwar_env.aec_env, scenario), partial(zwar_env.parallel_env, scenario)
    api_test(aec(on_illegal="raise"), num_cycles=200)
    seed_test(aec, num_cycles=50)
    parallel_api_test(parallel(on_illegal="raise"), num_cycles=400)
    parallel_seed_test(parallel, num_cycles=20)
    state_test(aec(), parallel())
    render_test(aec)
    assert aec().possible_agents == [seat.agent for seat in zwar_env.load_level(scenario).seats]


@pytest.mark.parametrize("view", VIEWS)
def test_every_seat_has_the_same_spaces_and_stays_in_them(view):
    env = zwar_env.aec_env(DIRECTOR, view=view)
    assert env.possible_agents == ["hero_0", "hero_1", "director_0"]
    assert env.observation_space("hero_0") == env.observation_space("director_0")
    assert all(turn[1] in env.observation_space(turn[0]) for turn in play_aec(env, 0))


@pytest.mark.skipif(not hasattr(pettingzoo, "make"), reason="this PettingZoo has no registry")
def test_pettingzoos_registry_knows_the_ids():
    env = pettingzoo.make("aec", "ZWar/AgentZ-v0", scenario=AGENT_Z, max_cycles=3)
    assert [turn[3] for turn in play_aec(env, 0)] == [False] * 3 + [True] * 2
    assert pettingzoo.make("parallel", "ZWar/Heroes-v0", scenario=COOP).possible_agents == [
        "hero_0",
        "hero_1",
    ]


def test_a_dead_hero_stays_unasked_and_ends_with_the_rest():
    env = zwar_env.aec_env(DYING)
    survived_her = 0
    for seed in range(10):
        env.reset(seed=seed)
        while not any(env.terminations.values()):
            if env.game.snapshot()["heroes"]["kat"]["dead"]:
                survived_her += 1
                assert "hero_1" in env.agents
                assert env.agent_selection != "hero_1"
            env.step(env.sample_action())
        assert all(env.terminations.values())
        assert env.rewards["hero_1"] == env.rewards["hero_0"]
    assert survived_her


@in_every_mode
def test_each_seats_summed_reward_is_the_engines_result(scenario):
    aec, parallel = zwar_env.aec_env(scenario), zwar_env.parallel_env(scenario)
    for seed in range(8):
        totals = Counter()
        for agent, _, reward, _, _ in play_aec(aec, seed):
            totals[agent] += reward
        assert dict(totals) == results(aec.game)
        totals = Counter()
        parallel.reset(seed=seed)
        while parallel.agents:
            actions = dict.fromkeys(parallel.agents, wait_action()) | {
                parallel.to_act: parallel.sample_action()
            }
            totals.update(parallel.step(actions)[1])
        assert dict(totals) == results(parallel.game) == results(aec.game)

    env = zwar_env.all_seats_vec_env(scenario, 16, autoreset_mode=AutoresetMode.DISABLED)
    env.reset(seed=0)
    totals = np.zeros((16, len(env.seats)))
    while not env.finished.all():
        totals += env.step(env.sample_actions())[1]
    for game, total in enumerate(totals):
        assert {seat.agent: total[column] for column, seat in enumerate(env.seats)} == results(env.game(game))


@in_every_mode
def test_the_batch_tells_whose_turn_it_is_and_plays_as_the_aec_does(scenario):
    env = zwar_env.all_seats_vec_env(scenario, 3, shaping=1, gamma=0.9)
    aec = zwar_env.aec_env(scenario, shaping=1, gamma=0.9)
    observations, info = env.reset(seed=4)
    aec.reset(seed=4)
    while not any(aec.terminations.values()):
        seat = env.seats[info["to_act"][0]]
        assert (seat.agent, seat.name) == (aec.agent_selection, env.game(0).snapshot()["seat"])
        assert same(row(observations, 0), aec.observe(seat.agent))
        assert same(row(env.observe(games=[0], seats=1), 0), aec.observe(env.seats[1].agent))
        actions = env.sample_actions()
        observations, rewards, _, _, info = env.step(actions)
        aec.step(actions[0])
        assert same(rewards[0], [aec.rewards[seat.agent] for seat in env.seats])
    assert info["to_act"][0] == -1
    assert same(info["result"][0], [results(aec.game)[seat.agent] for seat in env.seats])


def test_an_idle_seat_may_only_wait():
    env = zwar_env.parallel_env(DIRECTOR)
    observations, _ = env.reset(seed=0)
    for agent, observation in observations.items():
        assert (list(np.flatnonzero(observation["action_mask"])) == [wait_action()]) == (agent != env.to_act)
    with pytest.raises(ValueError, match=f"none for {env.to_act}"):
        env.step({})
    with pytest.raises(ValueError, match="must lie between"):
        env.step(dict.fromkeys(env.agents, -1) | {env.to_act: env.sample_action()})


@pytest.mark.parametrize("scenario", [DIRECTOR, AGENT_Z], ids=["director", "agent-z"])
def test_shaping_telescopes_over_a_seats_own_decisions(scenario):
    """Rewards that fall on others' turns add up to what a lone learner in the seat would get."""
    gamma = 0.9
    env = zwar_env.aec_env(scenario, shaping=1, gamma=gamma)
    env.reset(seed=0)
    start, first = env.game, env.agent_selection
    added = []
    for seed in range(6):
        env.reset(seed=seed, options={"game": start})
        own = [turn for turn in finish_aec(env) if turn[0] == first]
        rewards = np.array([turn[2] for turn in own[1:]])
        assert rewards[:-1].any()
        rewards[-1] -= own[-1][4]["result"]
        added.append(rewards @ gamma ** np.arange(len(rewards)))
    assert np.allclose(added, added[0], atol=1e-5)


def test_in_parallel_shaping_telescopes_over_steps():
    env = zwar_env.parallel_env(DIRECTOR, shaping=1, gamma=0.9)
    added = []
    for seed in range(4):
        env.reset(seed=seed, options={"game": zwar_env.Game(DIRECTOR, seed=0)})
        rewards = []
        while env.agents:
            _, reward, *_, infos = env.step({env.to_act: env.sample_action()})
            rewards.append([reward[agent] - infos[agent].get("result", 0) for agent in reward])
        added.append(0.9 ** np.arange(len(rewards)) @ np.array(rewards))
    assert np.allclose(added, added[0], atol=1e-5)


def test_bots_can_take_some_of_the_seats():
    env = zwar_env.aec_env(DIRECTOR, seats=["sam", "director_0"], teammates="random")
    assert {turn[0] for turn in play_aec(env, 0)} == {"hero_0", "director_0"}


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_in_mid_play_goes_on_alike(clone):
    env = zwar_env.aec_env(DIRECTOR, shaping=1)
    env.reset(seed=0)
    for _ in range(10):
        env.step(env.sample_action())
    assert same(finish_aec(clone(env)), finish_aec(env))


def test_a_step_needs_a_running_episode():
    for env, action in ((zwar_env.aec_env(COOP), 0), (zwar_env.parallel_env(COOP), {"hero_0": 0})):
        with pytest.raises(ResetNeeded):
            env.step(action)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    ("scenario", "holder", "other"),
    [(DIRECTOR, "director", "sam"), (AGENT_Z, "han", "jack")],
    ids=["director", "han"],
)
def test_a_seats_hidden_cards_change_nothing_that_the_others_see(scenario, holder, other, view):
    env = zwar_env.aec_env(scenario, view=view, info_counts=True, render_mode="ansi")
    hidden = next(seat.agent for seat in zwar_env.load_level(scenario).seats if seat.name == holder)

    def seen_by_the_others(game):
        env.reset(seed=0, options={"game": game})
        seen, state = [], env.state()
        while not any(env.terminations.values()):
            env.step(env.bot_action("passive") if env.agent_selection == hidden else env.sample_action())
            others = [(env.observe(a), env.infos[a], env.rewards[a]) for a in env.agents if a != hidden]
            seen.append((env.agent_selection, others, env.render() if len(seen) % 20 == 0 else ""))
        return seen, state

    for seed in range(2):
        game = zwar_env.Game(scenario, seed=seed)
        kept, changed = game.resample(other, 7), game.resample(other, 8)
        changed = with_dice_of(kept, changed)
        assert kept.snapshot(holder) != changed.snapshot(holder)
        (one, state), (another, other_state) = seen_by_the_others(kept), seen_by_the_others(changed)
        assert same(one, another)
        assert not same(state, other_state)
