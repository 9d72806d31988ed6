import numpy as np
import pytest

import zwar_env
from envs.support import COOP, SIDES, VIEWS, row, same, single

pytest.importorskip("sb3_contrib")

from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.preprocessing import is_image_space
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

SMALL = {"n_steps": 64, "batch_size": 64, "n_epochs": 1, "seed": 0, "device": "cpu"}


@pytest.mark.filterwarnings("ignore::UserWarning")  # that the planes are no picture
@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("side", SIDES)
def test_sb3_accepts_it_and_takes_nothing_for_an_image(side, view):
    env = single(side, view=view, on_illegal="fallback")
    check_env(env)
    assert not any(is_image_space(space) for space in env.observation_space.values())


def test_stock_maskable_ppo_learns_with_no_wrapper():
    model = MaskablePPO("MultiInputPolicy", single(), **SMALL)
    before = model.policy.parameters_to_vector()
    model.learn(256)
    assert len(model.ep_info_buffer) > 0
    assert not np.array_equal(model.policy.parameters_to_vector(), before)


@pytest.mark.filterwarnings("error")
def test_maskable_ppo_learns_and_evaluates_on_the_native_batch():
    env = zwar_env.sb3_vec_env("ZWar/Heroes-v0", 4, scenario=COOP, on_illegal="raise", max_episode_steps=30)
    model = MaskablePPO("MultiInputPolicy", VecNormalize(env, norm_obs=False), **SMALL).learn(256)
    assert len(model.ep_success_buffer) == len(model.ep_info_buffer) > 0
    _, lengths = evaluate_policy(model, env, 4, return_episode_rewards=True)
    assert len(lengths) == 4


@pytest.mark.parametrize("cap", [None, 9])
def test_it_steps_as_a_monitored_dummy_vec_env_does(cap):
    ours = zwar_env.sb3_vec_env("ZWar/Heroes-v0", 3, seed=5, scenario=COOP, shaping=1, max_episode_steps=cap)
    theirs = DummyVecEnv([lambda: Monitor(single(shaping=1, max_episode_steps=cap))])
    theirs.seed(5)
    assert same(row(ours.reset(), [0]), dict(theirs.reset()))
    episodes = 0
    while episodes < 3:
        assert same(ours.env_method("action_masks", indices=0), theirs.env_method("action_masks"))
        actions = ours.sample_actions()
        observations, rewards, dones, infos = ours.step(actions)
        expected, (reward,), (done,), (info,) = theirs.step(actions[:1])
        assert same((row(observations, [0]), rewards[0], dones[0]), (dict(expected), reward, done))
        assert len({id(each) for each in infos}) == 3
        if done:
            episodes += 1
            mine, monitored = infos[0]["episode"], info.pop("episode")
            assert (mine["r"], mine["l"]) == pytest.approx((monitored["r"], monitored["l"]), abs=1e-5)
            assert same({key: infos[0][key] for key in info}, info)


def test_attributes_and_methods_answer_for_each_game():
    env = zwar_env.sb3_vec_env("ZWar/Heroes-v0", 3, scenario=COOP, render_mode="ansi")
    env.reset()
    assert env.has_attr("action_masks")
    assert not env.has_attr("nothing")
    assert env.get_attr("render_mode") == ["ansi"] * 3
    assert [game.snapshot()["turn"] for game in env.get_attr("game", [0, 2])] == [1, 1]
    assert env.env_method("render", indices=1)[0] in env.render()
    with pytest.raises(AttributeError):
        env.env_method("nothing")
