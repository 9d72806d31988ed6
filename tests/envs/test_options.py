"""No option is silently ignored, and a misspelt one suggests the right one."""

import copy
import pickle

import gymnasium as gym
import numpy as np
import pytest

import zwar_env
from support.environments import AGENT_Z, COOP, EACH_GAME, batch, episode, mission_of, single

ROUTES = {
    "single": gym.make,
    "batch": gym.make_vec,
    "sync": lambda env_id, **options: gym.make_vec(env_id, 1, "sync", **options),
    "aec": lambda env_id, **options: zwar_env.aec_env(mission_of(env_id), **options),
    "parallel": lambda env_id, **options: zwar_env.parallel_env(mission_of(env_id), **options),
    "all seats": lambda env_id, **options: zwar_env.all_seats_vec_env(mission_of(env_id), **options),
}
OWN_OPTION = dict(zip(EACH_GAME, ("perks", "zombie_limit", "lasting_stuns", "reinforcements"), strict=True))


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("env_id", EACH_GAME)
def test_options_in_the_wrong_spelling_or_place_are_named(env_id, route):
    make, own = ROUTES[route], OWN_OPTION[env_id]
    for meant in ("shaping", "scenario", "render_mode", "autoreset_mode", "turn_limit", own):
        with pytest.raises(TypeError, match=f"did you mean '{meant}'"):
            make(env_id, **{meant[:-1]: None})
    with pytest.raises(TypeError, match=f"the options are .*shaping.*{own}"):
        make(env_id, qqq=1)
    with pytest.raises(TypeError, match="give it to reset"):
        make(env_id, seed=0)

    env = make(env_id, perks=None)
    for name in ("scenario", "shaping", own):
        with pytest.raises(ValueError, match=f"'{name}' is fixed"):
            env.reset(options={name: 1})
    with pytest.raises(ValueError, match="did you mean 'seeds'"):
        env.reset(options={"seed": 1})
    with pytest.warns(UserWarning, match="ignores the option 'a_wrappers_own'"):
        env.reset(options={"a_wrappers_own": 1})


def test_gymnasiums_set_attr_takes_effect_or_is_refused():
    envs = batch(games=2, vectorization_mode="sync")
    envs.reset(seed=0)
    with pytest.raises(AttributeError, match="'shaping' is fixed"):
        envs.set_attr("shaping", 1.0)
    with pytest.raises(AttributeError, match="'level' is fixed"):
        envs.set_attr("level", 1)
    envs.set_attr("model", [1, 2])
    envs.set_attr("info_counts", True)
    assert envs.get_attr("model") == (1, 2)
    assert envs.step(envs.call("sample_action"))[4]["turn"].tolist() == [1, 1]


@pytest.mark.parametrize("route", ["single", "batch", "aec", "parallel", "all seats"])
def test_the_level_has_the_options(route):
    level = ROUTES[route]("ZWar/Squad-v0", turn_limit=7).unwrapped.level
    assert (level.name, level.chapters[0].turn_limit) == (mission_of("ZWar/Squad-v0"), 7)


def test_the_render_mode_can_be_changed():
    for env in (single().unwrapped, batch(games=1), zwar_env.aec_env(COOP)):
        env.reset(seed=0)
        env.render_mode = "ansi"
        assert "yard" in str(env.render())
        with pytest.raises(ValueError, match="render_mode"):
            env.render_mode = "text"


def test_an_option_that_can_have_no_effect_says_so():
    with pytest.warns(UserWarning, match="`opponent` has no effect"):
        zwar_env.aec_env(AGENT_Z, opponent="random")
    with pytest.warns(UserWarning, match="`teammates` has no effect"):
        batch().set_players(teammates="random")
    with pytest.raises(ValueError, match="one option"):
        zwar_env.aec_env(COOP, max_cycles=3, max_episode_steps=4)
    with pytest.raises(ValueError, match="reset_mask"):
        single().reset(options={"reset_mask": [False]})


@pytest.mark.parametrize("log", [False, True])
def test_the_opponent_is_an_index_into_the_current_list(log):
    def last_infos(*lists):
        envs = batch("agent", 16, opponent=["passive", "scripted"], max_episode_steps=1, log=log)
        envs.reset(seed=0)
        for players in lists:
            envs.set_players(opponent=players)
        return [envs.step(envs.sample_actions())[4] for _ in range(3)][::2]

    scripted = last_infos()[0]["opponent"] == 1
    assert 0 < scripted.sum() < 16
    under_way, next_one = last_infos(["random", "scripted"], ["scripted", "random", "scripted-rush"])
    assert under_way["opponent"].tolist() == np.where(scripted, 0, -1).tolist()
    assert under_way["_opponent"].tolist() == scripted.tolist()
    assert under_way["_result"].all()
    assert set(next_one["opponent"]) == {0, 1, 2}
    assert next_one["_opponent"].all()

    env = single("agent", opponent="passive", max_episode_steps=1, log=log)
    env.reset(seed=0)
    env.unwrapped.set_players(opponent="random")
    assert env.step(env.unwrapped.sample_action())[4]["opponent"] == -1


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize(("seed", "different"), [(None, 3), (0, 1)])
def test_only_copies_of_a_seeded_environment_repeat_its_next_episodes(clone, seed, different):
    env = single(max_episode_steps=1)
    env.reset(seed=seed)
    envs = [env, clone(env), clone(clone(env))]
    assert len({each.step(each.unwrapped.sample_action())[4]["seed"] for each in envs}) == 1
    assert len({episode(each)[-1][-1]["seed"] for each in envs}) == different
