import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import pytest

import zwar_env
from support.environments import AGENT_Z, COOP, EACH_GAME, SIDES, VIEWS, same, single

pytest.importorskip("sb3_contrib")

from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.callbacks import MaskableEvalCallback
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common import evaluation, vec_env
from stable_baselines3.common.callbacks import EvalCallback
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.preprocessing import is_image_space
from stable_baselines3.common.vec_env import VecNormalize

SMALL = {"n_steps": 64, "batch_size": 64, "n_epochs": 1, "seed": 0, "device": "cpu"}


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("side", SIDES)
def test_sb3_accepts_it_and_takes_nothing_for_an_image(side, view):
    env = single(side, view=view, on_illegal="fallback")
    with warnings.catch_warnings():
        # It takes planes for a picture, and its random actions are illegal.
        warnings.simplefilter("error" if view in ("flat", "entities") else "ignore")
        warnings.filterwarnings("ignore", "an action that the mask forbids")
        check_env(env)
    assert not any(is_image_space(space) for space in env.observation_space.values())


@pytest.mark.parametrize("view", ["local", "entities"])
def test_stock_maskable_ppo_learns_with_no_wrapper(view):
    model = MaskablePPO("MultiInputPolicy", single(view=view), **SMALL)
    before = model.policy.parameters_to_vector()
    model.learn(256)
    assert len(model.ep_info_buffer) > 0
    assert not np.array_equal(model.policy.parameters_to_vector(), before)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("view", ["local", "entities"])
def test_maskable_ppo_learns_and_evaluates_on_the_native_batch(view):
    options = {"scenario": COOP, "view": view, "on_illegal": "raise", "max_episode_steps": 30}
    env = zwar_env.sb3_vec_env("ZWar/Heroes-v0", 4, **options)
    model = MaskablePPO("MultiInputPolicy", VecNormalize(env, norm_obs=False), **SMALL).learn(256)
    assert len(model.ep_success_buffer) == len(model.ep_info_buffer) > 0
    _, lengths = evaluate_policy(model, env, 4, return_episode_rewards=True)
    assert len(lengths) == 4


def pair(env_id="ZWar/Heroes-v0", games=3, **options):
    """The native batch, and SB3's own `DummyVecEnv` of `Monitor`s."""
    options = {"scenario": COOP} | options if env_id == "ZWar/Heroes-v0" else options
    theirs = make_vec_env(env_id, games, seed=5, env_kwargs={"render_mode": None} | options)
    return zwar_env.sb3_vec_env(env_id, games, seed=5, **options), theirs


def play_alike(ours, theirs, steps):
    """Returns each game's episode seeds."""
    assert same(ours.reset(), theirs.reset())
    seeds = [[] for _ in range(ours.num_envs)]
    for _ in range(steps):
        assert ours.unwrapped.reset_infos == theirs.unwrapped.reset_infos
        assert same(ours.env_method("action_masks"), theirs.env_method("action_masks"))
        actions = np.array(ours.env_method("sample_action"))
        assert actions.tolist() == theirs.env_method("sample_action")
        mine, expected = ours.step(actions), theirs.step(actions)
        for game in mine[2].nonzero()[0]:
            one, other = (step[3][game].pop("episode") for step in (mine, expected))
            assert (one["r"], one["l"]) == pytest.approx((other["r"], other["l"]), abs=1e-5)
            seeds[game].append(mine[3][game]["seed"])
        assert same(mine, expected)
        assert [part.dtype for part in mine[1:3]] == [part.dtype for part in expected[1:3]]
        assert len({id(info) for info in mine[3]}) == ours.num_envs
    return seeds


@pytest.mark.parametrize("env_id", EACH_GAME)
def test_every_game_plays_as_in_a_dummy_vec_env(env_id):
    ours, theirs = pair(env_id, shaping=1, max_episode_steps=9, info_counts=True)
    assert [len(seeds) for seeds in play_alike(ours, theirs, 20)] == [2, 2, 2]
    play_alike(ours, theirs, 3)  # a second reset goes on with the same streams


@pytest.mark.parametrize(
    "wrap",
    [
        lambda env: env,
        lambda env: vec_env.VecMonitor(env, info_keywords=("is_success",)),
        lambda env: VecNormalize(env, norm_obs_keys=["features"]),
        lambda env: vec_env.VecFrameStack(env, 3),
        lambda env: vec_env.VecCheckNan(env, raise_exception=True),
        lambda env: vec_env.VecExtractDictObs(env, "features"),
    ],
)
@pytest.mark.filterwarnings("ignore:The environment is already wrapped")
def test_sb3s_wrappers_give_the_same_results(wrap):
    assert all(play_alike(*map(wrap, pair(turn_limit=1)), 25))


def test_each_game_takes_its_own_options():
    ours, theirs = pair(max_episode_steps=3, log=True)
    position = zwar_env.Game(COOP, seed=4)
    position.play(position.legal_moves()[0])
    for options, first in [
        ([{"seeds": [11]}, {}, {"game": position, "seeds": 33}], {0: 11, 2: 33}),
        ({"seeds": [7]}, {0: 7, 1: 7, 2: 7}),
        ({"game": position}, {}),
    ]:
        for env in (ours, theirs):
            env.set_options(options)
        seeds = play_alike(ours, theirs, 6)
        assert {game: seeds[game][0] for game in first} == first
    for wrong in ([{}], [{}, {}, None]):
        with pytest.raises(ValueError, match="each of the 3 games"):
            ours.set_options(wrong)
    ours.set_options([{}, {}, {"scenario": "hold-out"}])
    with pytest.raises(ValueError, match="'scenario' is fixed"):
        ours.reset()


class FirstLegal:
    def predict(self, observations, **ignored):
        return observations["action_mask"].argmax(1), None


@pytest.mark.parametrize("evaluate", [evaluate_policy, evaluation.evaluate_policy])
@pytest.mark.parametrize("episodes", [2, 8, 10])
def test_an_evaluation_plays_exactly_the_named_seeds(evaluate, episodes):
    def note(names, _):
        if names["done"]:
            played[names["info"]["seed"]] = names["info"]["episode"]["r"]

    options = {"scenario": COOP, "max_episode_steps": 12, "shaping": 1, "on_illegal": "raise"}
    env, played = zwar_env.sb3_vec_env("ZWar/Heroes-v0", 4, **options), {}
    seeds = zwar_env.evaluation_seeds(episodes).tolist()
    env.set_options({"seeds": seeds})
    evaluate(FirstLegal(), env, episodes, callback=note)
    assert sorted(played) == seeds
    alone = make_vec_env("ZWar/Heroes-v0", env_kwargs=options)
    alone.set_options({"seeds": seeds[-1:]})
    assert evaluate(FirstLegal(), alone, 1)[0] == pytest.approx(played[seeds[-1]], abs=1e-5)
    env.set_options({"seeds": seeds})
    assert len(evaluate(FirstLegal(), env, 13, return_episode_rewards=True)[0]) == 13


@pytest.mark.filterwarnings("ignore::UserWarning")  # EvalCallback's policy knows no mask
@pytest.mark.parametrize("kind", [EvalCallback, MaskableEvalCallback])
def test_the_callbacks_count_a_capped_episode_as_no_success(kind, tmp_path):
    ours, theirs = pair(max_episode_steps=4, shaping=1)
    callbacks = [
        kind(env, n_eval_episodes=5, eval_freq=8, log_path=tmp_path, verbose=0) for env in (ours, theirs)
    ]
    MaskablePPO("MultiInputPolicy", single(), **SMALL | {"n_steps": 8, "batch_size": 8}).learn(8, callbacks)
    assert [each.evaluations_successes for each in callbacks] == [[[False] * 5]] * 2
    assert np.allclose(*(each.evaluations_results for each in callbacks), atol=1e-5)


@pytest.mark.parametrize("indices", [None, 1, [2, 0], [-1]])
def test_attributes_and_methods_answer_for_each_game(indices):
    ours, theirs = pair("ZWar/AgentZ-v0", scenario=AGENT_Z, render_mode="ansi")
    play_alike(ours, theirs, 5)

    def ask(env):
        env.set_attr("notes", 3, indices)
        env.env_method("set_players", opponent="random")
        names = ("seat", "render_mode", "observation_space", "action_space", "info_counts", "notes")
        methods = ("action_masks", "sample_action", "bot_action", "counts", "render")
        return (
            [env.get_attr(name, indices) for name in names],
            [np.array(env.env_method(name, indices=indices)).tolist() for name in methods],
            [env.has_attr(name) for name in (*methods, "game", "seat", "spec", "nothing")],
            [game.snapshot() for game in env.get_attr("game", indices)],
            [masks().tolist() for masks in env.get_attr("action_masks", indices)],
            [level.name for level in env.env_method("level_for", 1, indices=indices)],
            env.env_method("get_wrapper_attr", "seat", indices=indices),
            env.env_is_wrapped(Monitor, indices),
            env.metadata["render_fps"],
            env.seed(9),
        )

    assert ask(ours) == ask(theirs)
    assert ours.env_method("render", indices=1)[0] in ours.render()
    play_alike(ours, theirs, 5)


def test_what_cannot_be_done_is_refused():
    env = zwar_env.sb3_vec_env("ZWar/Heroes-v0", 2, scenario=COOP)
    for call, message in [
        (lambda: env.set_attr("shaping", 1), "'shaping' is fixed"),
        (lambda: env.set_attr("turn_limit", 1, 0), "'turn_limit' is fixed"),
        (lambda: env.env_method("set_wrapper_attr", "shapping", 1), "did you mean 'shaping'"),
        (lambda: env.set_attr("opponent", "random"), "set_players"),
        (lambda: env.set_attr("game", None), "cannot be set"),
        (lambda: env.set_attr("info_counts", True, 0), "leave out `indices`"),
        (lambda: env.env_method("set_players", opponent="random", indices=0), "leave out `indices`"),
        (lambda: env.env_method("reset"), "no 'reset' of its own"),
        (lambda: zwar_env.sb3_vec_env(copy=False), "copy=True"),
        (lambda: zwar_env.sb3_vec_env(vectorization_mode="sync"), "make_vec_env"),
    ]:
        with pytest.raises((AttributeError, ValueError), match=message):
            call()
    env.reset()
    env.set_attr("render_mode", "ansi")
    assert "yard" in env.render()
    with pytest.warns(UserWarning, match="rgb_array"):
        assert env.render("rgb_array") is None


def test_a_video_has_the_games_frame_rate_and_pictures(tmp_path):
    envs = pair(games=2, render_mode="rgb_array")
    ours, theirs = (vec_env.VecVideoRecorder(env, tmp_path, lambda step: step == 0) for env in envs)
    play_alike(ours, theirs, 1)
    assert ours.frames_per_sec == theirs.frames_per_sec == 4
    assert len(ours.recorded_frames) == 2
    assert same(ours.recorded_frames, theirs.recorded_frames)
    ours.recorded_frames = theirs.recorded_frames = []


def test_a_fresh_worker_makes_the_id_with_no_render_extra():
    code = (
        "import sys; sys.modules['pygame'] = sys.modules['PIL'] = None; import gymnasium as gym;"
        "env = gym.make('zwar_env:ZWar/Heroes-v0', render_mode='rgb_array');"  # as `make_vec_env` calls it
        "env.reset(); env.step(env.unwrapped.sample_action()); env.close()"
    )
    subprocess.run([sys.executable, "-c", code], cwd=Path(zwar_env.__file__).parents[1], check=True)
