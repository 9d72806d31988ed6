"""Counts by seat, the option `reward`, and what the all-seat batch keeps for self-play."""

import pickle

import gymnasium as gym
import numpy as np
import pytest

import zwar_env
from zwar_env import games

MISSIONS = [mission for game in games.PACKAGES for mission in games.scenarios(game)]
NOBODYS = {"goals", "restarts", "spawns", "survivors"}  # of which some may be the game's alone


def endings(envs, episodes=24):
    """Each game's rewards summed over its first episode, and that episode's last info."""
    envs.reset(options={"seeds": range(episodes)})
    totals, last = 0, {}
    while not envs.finished.all():
        _, rewards, ended, _, info = envs.step(envs.bot_actions())
        totals = totals + rewards
        for key in info if ended.any() else ():
            last.setdefault(key, info[key].copy())[ended] = info[key][ended]
    return totals, last


@pytest.mark.parametrize("mission", [*MISSIONS, "campaign"])
def test_the_seats_counts_add_up_to_the_games(mission):
    envs = zwar_env.all_seats_vec_env(mission, 8)
    _, last = endings(envs, 8)
    for event, own in envs.seat_counts().items():
        assert np.array_equal(own, last[f"own_{event}"])
        assert (own >= 0).all()
        assert (np.less_equal if event in NOBODYS else np.equal)(own.sum(axis=1), last[event]).all(), event
        assert [envs.game(3).counts(seat.name)[event] for seat in envs.seats] == own[3].tolist()


def test_a_count_is_its_own_heros():
    env = zwar_env.aec_env("first-steps")
    for seed in range(6):
        env.reset(seed=seed)
        while env.game.result is None:
            env.step(env.bot_action())
        for agent, (name, hero) in zip(env.agents, env.game.snapshot()["heroes"].items(), strict=True):
            own = env.counts(agent)
            assert own == env.counts(name) == {event: env.infos[agent][f"own_{event}"] for event in own}
            assert own["bites"] >= hero["bitten"]  # a bite may have been cured
            assert own["deaths"] == (hero["status"] == "dead")


@pytest.mark.parametrize("mission", MISSIONS[::3])
def test_every_event_can_be_weighed(mission):
    level = zwar_env.load_level(mission)
    side = level.seats[0].side
    weights = {event: 0.5**place for place, event in enumerate(level.ruleset.events)}
    envs = zwar_env.all_seats_vec_env(mission, 24, reward={side: weights})
    envs.reset(options={"seeds": range(24)})
    counts = (
        {event: own[:, 0] for event, own in envs.seat_counts().items()} if side == "agent" else envs.counts()
    )
    totals, last = endings(envs)
    for event, weight in weights.items():
        totals[:, 0] -= weight * (
            (last[f"own_{event}"][:, 0] if side == "agent" else last[event]) - counts[event]
        )
    assert totals[:, 0] == pytest.approx(last["result"][:, 0], abs=1e-3)


def test_own_and_rival_weigh_a_seats_share():
    totals, last = endings(
        zwar_env.all_seats_vec_env("deathmatch", 24, reward={"wounds": -1, "rival_wounds": 0.25})
    )
    wounds = last["own_wounds"]
    assert wounds.any()
    assert totals == pytest.approx(last["result"] - wounds + 0.25 * wounds[:, ::-1])

    _, last = endings(zwar_env.all_seats_vec_env("hold-out", 24))
    kat = gym.make_vec(
        "ZWar/Heroes-v0", 24, scenario="hold-out", seats="kat", reward={"own_kills": 1, "bites": -2}
    )
    assert endings(kat)[0] == pytest.approx(
        last["result"][:, 1] + last["own_kills"][:, 1] - 2 * last["bites"]
    )
    director = gym.make_vec("ZWar/Director-v0", 24, reward={"bites": 0.5})
    assert endings(director)[0] == pytest.approx(last["result"][:, -1] + 0.5 * last["bites"])


@pytest.mark.parametrize(
    ("reward", "words"),
    [
        ({"heroes": {"bite": 1}}, "did you mean 'bites'"),
        ({"heroes": {"turn": 1}}, "no event is called 'turn'"),
        ({"heroes": {"bites": float("nan")}}, "finite"),
        ({"agent": {"bites": 1}}, "no side 'agent'"),
        ({"bites": -1}, "opposed sides"),
    ],
)
def test_a_wrong_reward_is_named(reward, words):
    with pytest.raises(ValueError, match=words):
        zwar_env.aec_env("hold-out", reward=reward)


@pytest.mark.parametrize("mode", ["SameStep", "NextStep"])
@pytest.mark.parametrize(
    "mission", ["deathmatch", "hold-out", "plague-cabin", "squad-alley", "skirmish-street"]
)
def test_each_decision_is_told_what_it_earned(mission, mode):
    options = {"shaping": 1, "gamma": 0.9, "max_episode_steps": 90, "autoreset_mode": mode}
    envs = zwar_env.all_seats_vec_env(mission, 4, **options)
    _, info = envs.reset(seed=0)
    (sums, ages), told = np.zeros((2, 4, len(envs.seats))), 0
    for step in range(200):
        envs = pickle.loads(pickle.dumps(envs)) if step == 50 else envs
        asked = info["to_act"][:, None] == np.arange(len(envs.seats))
        _, rewards, terminated, truncated, info = envs.step(envs.sample_actions())
        ages += asked | (ages > 0)
        sums += rewards * (ages > 0)
        due = (info["to_act"][:, None] == np.arange(len(envs.seats))) | (terminated | truncated)[:, None]
        assert np.array_equal(info["waited"], ages * due)
        assert info["earned"] == pytest.approx(sums * due, abs=1e-5)
        told, sums[due], ages[due] = told + (ages * due > 1).sum(), 0, 0
    assert told


@pytest.mark.parametrize(
    "scenario", [["first-steps", "hold-out"], "plague-house", "squad-alley", "skirmish-rivals"]
)
def test_the_batchs_state_is_pettingzoos(scenario):
    envs, env = zwar_env.all_seats_vec_env(scenario, 6), zwar_env.aec_env(scenario)
    envs.reset(options={"seeds": range(6)})
    states, entities = envs.state(), envs.state("entities").reshape(6, len(envs.seats), -1)
    for seed in range(6):
        env.reset(options={"seeds": [seed]})
        assert np.array_equal(states[seed], env.state())
        assert states[seed] in envs.single_state_space
        seen = {seat.number: env.game.observe(seat.name, view="entities") for seat in env.game.level.seats}
        for seat, row in zip(envs.seats, entities[seed], strict=True):
            assert (row == (seen[seat.number]["observation"] if seat.number in seen else 0)).all()
