"""The soak in brief, and misuse of every game: each gives a clear error or the right result."""

import copy
import pickle
import threading
from contextlib import closing
from functools import cache

import gymnasium as gym
import pytest
from gymnasium.error import ResetNeeded
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import soak
from support.subjects import same
from zwar_env import Game, load_level
from zwar_env.core.checksums import checksum
from zwar_env.envs.registry import ENVIRONMENTS
from zwar_env.envs.runner.runner import Runner

SEEDED = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=15,
    suppress_health_check=[HealthCheck.too_slow],
)
GAMES = 4

every_id = pytest.mark.parametrize("env_id", ENVIRONMENTS)


def started(env_id, steps=30, **options):
    env = gym.make_vec(env_id, GAMES, validate=True, **options)
    env.reset(seed=0)
    for _ in range(steps):
        env.step(env.sample_actions())
    return env


in_play = cache(started)


@settings(SEEDED, max_examples=40)
@given(st.data(), st.integers(0, 2**32), st.integers(1, 8))
def test_any_workload_survives_a_short_soak(data, seed, games):
    with closing(data.draw(st.sampled_from(soak.workloads())).batch(games, seed)) as env:
        *_, totals = soak.play(env, 320, seed)
    assert totals["decisions"] == 320 * games


def test_the_soak_notices_a_turn_that_does_not_end(monkeypatch):
    env = soak.Workload("first-steps").batch(GAMES, 0)
    monkeypatch.setattr(env.runner, "step", lambda actions: None)
    with pytest.raises(AssertionError, match="does not end"):
        list(soak.play(env, 2 * soak.LONGEST_TURN, 0))


def test_the_soak_names_an_entry_outside_its_range(monkeypatch):
    env = soak.Workload("first-steps").batch(GAMES, 0)
    entities, observe = env.level.ruleset.layout.entities, env.observe

    def spoilt(view):
        seen = observe(view)
        if view == "entities":
            seen["observation"][2, 5] = -128
        return seen

    monkeypatch.setattr(env, "observe", spoilt)
    with pytest.raises(AssertionError, match=f"{entities.names[5]} is -128 in game 2"):
        list(soak.play(env, 1, 0))


def test_the_soak_notices_an_action_that_the_mask_forbids(monkeypatch):
    env = soak.Workload("first-steps").batch(GAMES, 0)
    monkeypatch.setattr(env, "sample_actions", lambda: env.action_masks().argmin(axis=1))
    with pytest.raises(ValueError, match="is not legal"):
        list(soak.play(env, 1, 0))


@every_id
@pytest.mark.filterwarnings("ignore:an action that the mask forbids")
@SEEDED
@given(
    arrays.arrays(arrays.scalar_dtypes(), st.just(GAMES) | arrays.array_shapes(min_dims=0, min_side=0))
    | arrays.arrays(arrays.integer_dtypes(), 2 * GAMES, elements=st.integers(0, 60)).map(
        lambda ids: ids[::-2]
    )
)
def test_any_array_is_played_as_its_integers_or_refused(env_id, actions):
    env, twin = (copy.deepcopy(in_play(env_id)) for _ in range(2))
    ids = range(env.single_action_space.n)
    if actions.dtype.kind in "iu" and actions.shape == (GAMES,) and all(a in ids for a in actions.tolist()):
        assert same(env.step(actions)[0], twin.step(actions.tolist())[0])
    else:
        with pytest.raises((TypeError, ValueError), match="actions must"):
            env.step(actions)
        assert same(env.observe(), twin.observe())


@every_id
def test_a_step_needs_an_open_environment_in_an_episode(env_id):
    env = gym.make(env_id).unwrapped
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=0)
    while not env.step(env.sample_action())[2]:
        pass
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.close()
    for call in (env.reset, env.action_masks, lambda: env.step(0), lambda: pickle.dumps(env)):
        with pytest.raises(RuntimeError, match="closed"):
            call()


@every_id
def test_threads_that_race_for_a_batch_play_one_game(env_id):
    env, twin, taken, errors = started(env_id, 0, num_threads=2), started(env_id, 0), [], []

    def race():
        while len(taken) < 200 and not errors:
            try:
                with env.runner.batch:
                    taken.append(env.sample_actions())
                    env.step(taken[-1])
            except Exception as error:
                if "another thread" not in str(error):
                    errors.append(error)
                threading.Event().wait(1e-4)

    threads = [threading.Thread(target=race) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for actions in taken:
        twin.step(actions)
    assert errors == []
    assert same(env.observe(), twin.observe())
    env.close()


def damage(data, fields):
    """Change or remove one value, at any depth."""
    key = data.draw(st.sampled_from(list(fields) if isinstance(fields, dict) else range(len(fields))))
    value = fields[key]
    if value and isinstance(value, dict | list):
        damage(data, value)
    elif data.draw(st.integers(0, 7)) == 7:
        del fields[key]
    else:
        wrong = st.integers() | st.sampled_from([None, "x", b"x", 0.5, [0]])
        fields[key] = data.draw(wrong.filter(lambda other: other != value))


@every_id
@SEEDED
@given(st.data())
def test_a_damaged_game_is_refused(env_id, data):
    game = in_play(env_id).game(0)
    before, saved = game.__getstate__(), game.__getstate__()
    damage(data, saved["state"])
    if data.draw(st.booleans()):
        del saved["checksum"]
    with pytest.raises(ValueError, match="the saved game is damaged"):
        game.__setstate__(saved)
    assert game.__getstate__() == before


@every_id
@SEEDED
@given(st.data())
def test_a_damaged_batch_is_refused(env_id, data):
    state = in_play(env_id).runner.__getstate__()
    damage(data, data.draw(st.sampled_from(state["saved"]["games"]))[0])
    with pytest.raises(ValueError, match="the saved batch is damaged"):
        Runner.__new__(Runner).__setstate__(state)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda games: games.pop(), "it has 3 games, not 4"),
        (lambda games: games[0][0].update(pool_index=2), "progress of game 0 is damaged"),
        (lambda games: games[0][0].update(pool_index=-2), "progress of game 0 is damaged"),
        (lambda games: games[0][0].update(pool_index=1 - games[0][0]["pool_index"]), "on another level"),
    ],
)
def test_a_batch_that_does_not_fit_its_levels_is_refused(edit, cause):
    state = started("ZWar/Heroes-v0", scenario=["first-steps", "lockdown"]).runner.__getstate__()
    saved = state["saved"]
    edit(saved["games"])
    saved["checksum"] = checksum([None, [(progress, False) for progress, _ in saved["games"]]])
    with pytest.raises(ValueError, match=cause):
        Runner.__new__(Runner).__setstate__(state)


@every_id
def test_a_pickle_with_a_damaged_map_is_refused(env_id):
    whole = pickle.dumps(Game(load_level(ENVIRONMENTS[env_id][1]), 0))
    with pytest.raises(ValueError, match="the saved scenario is damaged"):
        pickle.loads(whole.replace(b". .", b". #", 1))
