import pickle
import runpy
import subprocess
import sys
from pathlib import Path

import gymnasium as gym
import imageio_ffmpeg
import numpy as np
import pygame
import pytest

import zwar_env
from support.environments import COOP, DIRECTOR, single
from zwar_env.render import ink
from zwar_env.render.pictures import draw


def shown(env):
    return pygame.surfarray.array3d(env.unwrapped.renderer.camera.screen.window.get_surface()).swapaxes(0, 1)


@pytest.mark.parametrize(("side", "seat"), [("director", "director"), ("against-director", None)])
def test_the_picture_holds_the_learners_hand_alone(side, seat):
    env = single(side, render_mode="rgb_array").unwrapped
    env.reset(seed=0)
    game, picture = env.game, env.render()
    panel = np.s_[:330]  # the events are below
    assert np.array_equal(picture[panel], draw(game.scenario, game.snapshot(seat))[panel])


@pytest.mark.parametrize("make", [zwar_env.aec_env, zwar_env.parallel_env])
def test_pettingzoo_shows_no_hand(make):
    env = make(DIRECTOR, render_mode="rgb_array")
    env.reset(seed=0)
    assert np.array_equal(env.render()[:330], draw(env.game.scenario, env.game.snapshot())[:330])


def test_events_outlast_a_second_look_and_a_pickle_but_not_a_reset():
    env = single(render_mode="rgb_array").unwrapped
    env.reset(seed=0)
    first = env.render()
    for _ in range(6):
        env.step(env.bot_action())
        picture = env.render()
    assert not np.array_equal(picture, draw(env.game.scenario, env.game.snapshot()))
    assert np.array_equal(picture, env.render())
    assert np.array_equal(picture, pickle.loads(pickle.dumps(env)).render())
    env.reset(seed=0)
    assert np.array_equal(first, env.render())


@pytest.mark.parametrize("scenario", [["first-steps", "lockdown"], "generated"])
def test_a_mix_has_one_size(scenario):
    envs = gym.make_vec("ZWar/Heroes-v0", 6, scenario=scenario, render_mode="rgb_array")
    envs.reset(seed=0)
    assert len({envs.game(game).scenario.name for game in range(6)}) > 1
    assert len({picture.shape for picture in envs.render()}) == 1


@pytest.mark.filterwarnings("ignore:.*Overwriting existing videos", "ignore::DeprecationWarning")
def test_record_video_writes_every_step(tmp_path):
    env = gym.wrappers.RecordVideo(single(render_mode="rgb_array"), tmp_path, lambda episode: True)
    env.reset(seed=0)
    for _ in range(3):
        env.step(env.unwrapped.bot_action())
    size = env.render().shape[1::-1]
    env.close()
    video = imageio_ffmpeg.read_frames(str(next(tmp_path.glob("*.mp4"))))
    assert next(video)["size"] == size
    assert sum(1 for _ in video) >= 4


def test_sb3_tiles_the_games():
    pytest.importorskip("stable_baselines3")
    envs = zwar_env.sb3_vec_env("ZWar/Heroes-v0", 4, scenario=COOP, render_mode="rgb_array")
    envs.reset()
    height, width, _ = envs.get_images()[0].shape
    assert envs.render().shape == (2 * height, 2 * width, 3)


def test_the_window_follows_the_game_until_the_user_closes_it():
    env, twin = single(render_mode="human"), single(render_mode="rgb_array")
    for each in (env, twin):
        each.reset(seed=0)
        each.render()
        each.step(each.unwrapped.bot_action())
    assert np.array_equal(shown(env), twin.render())
    assert pickle.loads(pickle.dumps(env.unwrapped)).game.snapshot() == env.unwrapped.game.snapshot()
    screen = env.unwrapped.renderer.camera.screen
    pygame.event.post(pygame.Event(pygame.WINDOWCLOSE, window=screen.window))
    for _ in range(2):
        env.step(env.unwrapped.bot_action())
    assert screen.window is None


def test_a_batch_shares_one_window():
    envs = gym.make_vec("ZWar/Heroes-v0", 5, scenario=COOP, render_mode="human")
    envs.reset(seed=0)
    before = shown(envs)
    envs.step(envs.bot_actions())
    assert not np.array_equal(before, shown(envs))
    assert envs.render() == (None,) * 5
    envs.close()


def test_pygame_is_needed_only_for_pictures():
    code = (
        "import sys; sys.modules['pygame'] = sys.modules['PIL'] = None; import zwar_env;"
        "env = zwar_env.aec_env(render_mode='ansi'); env.reset(); print(env.render());"
        "env.render_mode = 'rgb_array'; env.render()"
    )
    root = Path(zwar_env.__file__).parents[1]
    run = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True)
    assert "supply-run" in run.stdout
    assert "`render` extra" in run.stderr.splitlines()[-1]


def test_classic_pygame_is_named(monkeypatch):
    monkeypatch.delattr(pygame, "IS_CE")
    with pytest.raises(ImportError, match="hides pygame-ce"):
        runpy.run_path(ink.__file__, run_name="zwar_env.render.fresh_ink")
