"""The Gymnasium, batch and PettingZoo adapters, for every game."""

import pickle
import warnings
from contextlib import closing
from functools import partial

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, seed_test

import zwar_env
from support.environments import VIEWS, row
from support.subjects import same
from zwar_env.envs.registry import env_id_for

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # the checkers' advice, and their illegal ids


def single(side, mission, **options):
    return gym.make(env_id_for(mission, side), scenario=mission, side=side, **options)


def batch(side, mission, games, **options):
    return gym.make_vec(env_id_for(mission, side), games, scenario=mission, side=side, **options)


def check_views(views, check):
    """`check` passes in each view, and has no warning for the entity view that it lacks for the local one."""
    said = {}
    for view in views:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            check(view=view)
        said[view] = {str(warning.message) for warning in caught}
    assert said["entities"] <= said["local"]


def test_gymnasium_accepts_every_side(subject):
    def check(side, mission, view):
        check_env(single(side, mission, view=view).unwrapped, skip_render_check=True)

    for side, mission in subject.sides.items():
        check_views(VIEWS, partial(check, side, mission))


def test_pettingzoo_accepts_every_mode(subject):
    def check(mission, view):
        aec = partial(zwar_env.aec_env, mission, view=view)
        api_test(aec(on_illegal="raise"), num_cycles=15)
        seed_test(aec, num_cycles=10)
        parallel_api_test(zwar_env.parallel_env(mission, view=view, on_illegal="raise"), num_cycles=30)

    for mission in subject.modes:
        check_views(("local", "entities"), partial(check, mission))


def test_every_seat_sees_inside_its_space_in_every_view(subject):
    layout = zwar_env.observation_layout(subject.missions[0])
    assert len({*layout.features}) == len(layout.features)
    for mission in subject.missions:
        assert zwar_env.observation_layout(mission) == layout
        for view in VIEWS if mission in subject.modes else VIEWS[:1]:
            env = zwar_env.aec_env(mission, view=view, validate=True)
            env.reset(seed=0)
            assert env.agents == [seat.agent for seat in env.game.level.seats]
            for step in range(200 if mission in subject.modes else 20):
                if any(env.terminations.values()):
                    break
                if step % 19 == 0:
                    assert all(env.observe(agent) in env.observation_space(agent) for agent in env.agents)
                    assert env.state() in env.state_space
                env.step(env.bot_action() if step % 4 else env.sample_action())
            assert all(env.observe(agent) in env.observation_space(agent) for agent in env.agents)


def test_random_batches_stay_valid_and_in_bounds(subject):
    for mission in subject.missions:
        with closing(zwar_env.all_seats_vec_env(mission, 16, validate=True, shaping=1.0)) as env:
            env.reset(seed=0)
            highs = env.single_observation_space["observation"].high
            for step in range(250 if mission in subject.modes else 30):
                seen, rewards, *_ = env.step(env.bot_actions() if step % 3 else env.sample_actions())
                assert (seen["observation"] <= highs).all()
                assert np.abs(seen["features"]).max() <= 1
                assert np.isfinite(rewards).all()


def test_one_environment_a_batch_threads_and_a_game_agree(subject):
    seeds = [11, 12, 13, 14]
    for side, mission in subject.sides.items():
        env = single(side, mission, log=True, on_illegal="raise").unwrapped  # its log is kept by a `Game`
        plain, threaded = (batch(side, mission, len(seeds), num_threads=threads) for threads in (1, 2))
        seen, _ = env.reset(seed=0, options={"seeds": seeds[:1]})
        first, second = (each.reset(seed=0, options={"seeds": seeds})[0] for each in (plain, threaded))
        for step in range(150):
            assert same(first, second)
            assert same(seen, {key: rows[0] for key, rows in first.items()})
            assert same(seen, env.game.observe(env.seat))
            for view in VIEWS if step % 25 == 0 else ():
                assert same(row(plain.observe(view), 0), env.game.observe(env.seat, view=view))
            actions = plain.bot_actions() if step % 4 else plain.sample_actions()
            seen, reward, over, _, _ = env.step(actions[0])
            (first, rewards, ends, *_), (second, *_) = plain.step(actions), threaded.step(actions)
            assert (reward, over) == (rewards[0], ends[0])
            if over:
                assert env.game.rewards()[env.seat] == reward
                break
        threaded.close()


def test_an_environment_pickles_in_mid_play(subject):
    for side, mission in subject.sides.items():
        env = batch(side, mission, 2)
        env.reset(seed=0)
        for _ in range(10):
            env.step(env.sample_actions())
        twin = pickle.loads(pickle.dumps(env))
        for _ in range(20):
            actions = env.sample_actions()
            assert same(env.step(actions)[0], twin.step(actions)[0])


def test_an_environment_starts_from_a_position(subject):
    for game in subject.positions()[::4]:
        if len(game.legal_actions()) > 1:
            env = zwar_env.aec_env(game.level)
            env.reset(options={"game": game})
            assert same(env.observe(env.agent_selection), game.observe())


def test_an_illegal_action_forfeits_if_asked(subject):
    for side, mission in subject.sides.items():
        env = single(side, mission, on_illegal="forfeit", log=True)
        seen, _ = env.reset(seed=0)
        _, reward, over, _, info = env.step(int(seen["action_mask"].argmin()))
        assert (reward, over, info["cause"], info["illegal_action"]) == (-1, True, "forfeit", True)
        assert env.unwrapped.game.rewards()[env.unwrapped.seat] == -1


def test_a_reader_can_play(subject):
    for side, mission in subject.sides.items():
        env = zwar_env.TextWrapper(single(side, mission, log=True))
        text, info = env.reset(seed=0)
        assert "invalid_move" in env.step("I have no idea what to do here")[4]
        for step in range(8):
            assert text in env.observation_space
            assert env.unwrapped.game.TITLE in text
            assert all(move in text for move in info["legal_moves"])
            move = info["legal_moves"][step % len(info["legal_moves"])]
            text, _, over, _, info = env.step(f"Move: {move}")
            assert "invalid_move" not in info
            if over:
                break
