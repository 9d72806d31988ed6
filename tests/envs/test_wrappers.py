"""Gymnasium's stock wrappers, and the step cap on every route."""

import pickle
from contextlib import closing

import gymnasium as gym
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.vector import AutoresetMode

import zwar_env
from support.environments import COOP, EACH_GAME, batch, episode, mission_of, same, single

CAP = 5


def last_of_batch(envs):
    with closing(envs):
        seen, _ = envs.reset(seed=[0])
        for _ in range(CAP):
            seen, *_, infos = envs.step(seen["action_mask"].argmax(1))
    return {key: column[0] for key, column in infos.items() if key[0] != "_"}


def last_of(env):
    seen, info = env.reset(seed=0)
    for _ in range(CAP):
        assert not info
        seen, _, terminated, truncated, info = env.step(seen["action_mask"].argmax())
    assert (terminated, truncated) == (False, True)
    return info


@pytest.mark.parametrize("env_id", EACH_GAME)
def test_a_step_cap_gives_the_same_last_info_on_every_route(env_id):
    expected = last_of_batch(gym.make_vec(env_id, max_episode_steps=CAP))
    assert (expected["cause"], expected["length"], expected["is_success"]) == ("truncated", CAP, False)
    made = gym.make(env_id, max_episode_steps=CAP)
    by_hand = wrappers.TimeLimit(wrappers.TimeLimit(gym.make(env_id), CAP), CAP + 1)
    for env in (made, made, gym.make(made.spec), by_hand):
        assert last_of(env) == expected
    for mode in ("sync", "async"):
        assert last_of_batch(gym.make_vec(env_id, 1, mode, max_episode_steps=CAP)) == expected
    for cap in ("max_cycles", "max_episode_steps"):
        env = zwar_env.aec_env(mission_of(env_id), **{cap: CAP})
        env.reset(seed=0)
        for _ in range(CAP):
            env.step(env.sample_action())
        for info in env.infos.values():
            shared = {key for key in info if not key.startswith("own_")}
            assert (shared, info["cause"], info["is_success"]) == (expected.keys(), "truncated", False)


def test_a_copy_keeps_its_step_cap():
    env = single(max_episode_steps=2)
    env.reset(seed=0)
    env.step(env.unwrapped.sample_action())
    twin = pickle.loads(pickle.dumps(env))
    assert twin.step(twin.unwrapped.sample_action())[4]["cause"] == "truncated"


def test_a_cap_counts_the_steps_of_the_wrapper_that_it_is_round():
    outside = wrappers.TimeLimit(zwar_env.TextWrapper(single(log=True)), 1)
    inside = zwar_env.TextWrapper(single(log=True, max_episode_steps=1))
    for env, ends in ((outside, True), (inside, False)):
        env.reset(seed=0)
        *_, truncated, info = env.step("nonsense")
        assert truncated == ("is_success" in info) == ends


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("mission", ["deathmatch", *map(mission_of, EACH_GAME[1:])])
@pytest.mark.parametrize("games", [2, 3])  # as many as a duel's seats, and not
def test_the_all_seat_batchs_statistics_are_the_first_seats(mission, games, mode):
    plain, inner = (
        zwar_env.all_seats_vec_env(mission, games, shaping=1, max_episode_steps=20, autoreset_mode=mode)
        for _ in range(2)
    )
    counted = wrappers.vector.RecordEpisodeStatistics(inner)
    scaled = wrappers.vector.NormalizeReward(counted)
    plain.reset(seed=0), scaled.reset(seed=0)
    returns = np.zeros((games, len(plain.seats)))
    for _ in range(20):
        actions = plain.bot_actions()
        rewards, (_, normalized, *_, infos) = plain.step(actions)[1], scaled.step(actions)
        assert type(rewards) is np.ndarray
        assert np.allclose(normalized * np.sqrt(scaled.return_rms.var + scaled.epsilon), rewards)
        returns += rewards
    assert infos["episode"]["l"].tolist() == [20] * games
    assert np.allclose(infos["episode"]["r"], returns[:, 0])


@pytest.mark.parametrize("env_id", EACH_GAME)
def test_numpy_to_torch_converts_the_numbers_and_keeps_the_words(env_id):
    torch = pytest.importorskip("torch")

    def as_numpy(value):
        if isinstance(value, dict):
            return {key: as_numpy(each) for key, each in value.items()}
        if isinstance(value, np.ndarray):
            assert value.dtype == object
            return [as_numpy(each) for each in value]
        return value if isinstance(value, str | None) else value.numpy()

    def makers():
        options = {"max_episode_steps": 1}
        same_step = {"autoreset_mode": AutoresetMode.SAME_STEP}
        yield gym.make(env_id, **options)
        yield gym.make_vec(env_id, 2, **options)
        yield gym.make_vec(env_id, 2, "sync", same_step, **options)
        yield gym.make_vec(env_id, 2, **options, **same_step)
        yield zwar_env.all_seats_vec_env(mission_of(env_id), 2, **options)

    for plain, inner in zip(makers(), makers(), strict=True):
        env = (wrappers if isinstance(inner, gym.Env) else wrappers.vector).NumpyToTorch(inner)
        options = {"game": zwar_env.Game(mission_of(env_id), seed=1)} if hasattr(inner, "seats") else None
        actions = plain.reset(seed=0, options=options)[0]["action_mask"].argmax(-1)
        env.reset(seed=0, options=options)
        info = env.step(torch.as_tensor(actions))[4]
        assert same(as_numpy(info), plain.step(actions)[4])
        assert np.all(info.get("final_info", info)["cause"] == "truncated")


SINGLE_WRAPPERS = [
    wrappers.FlattenObservation,
    wrappers.RecordEpisodeStatistics,
    wrappers.NormalizeReward,
    wrappers.TimeAwareObservation,
    lambda env: wrappers.FilterObservation(env, ["observation"]),
    lambda env: wrappers.FrameStackObservation(env, 2),
    lambda env: wrappers.DelayObservation(env, 1),
    lambda env: wrappers.NormalizeObservation(wrappers.FlattenObservation(env)),
    lambda env: wrappers.ClipReward(env, -0.5, 0.5),
]


@pytest.mark.parametrize("view", ["local", "entities"])
@pytest.mark.parametrize("env_id", EACH_GAME)
def test_the_stock_wrappers_keep_to_their_spaces_and_pass_on_the_last_info(env_id, view):
    expected = episode(gym.make(env_id, max_episode_steps=3), seed=0)[-1][-1]
    for wrap in SINGLE_WRAPPERS:
        env = wrap(gym.make(env_id, view=view, max_episode_steps=3))
        _, seen, *_, info = episode(env, seed=0)[-1]
        assert seen in env.observation_space
        assert info.items() >= expected.items()


@pytest.mark.parametrize(
    "wrap",
    [
        wrappers.vector.FlattenObservation,
        wrappers.vector.NormalizeReward,
        wrappers.vector.DictInfoToList,
        lambda envs: wrappers.vector.FilterObservation(envs, ["observation"]),
        lambda envs: wrappers.vector.NormalizeObservation(wrappers.vector.FlattenObservation(envs)),
        lambda envs: wrappers.vector.ClipReward(envs, -0.01, 0.01),
    ],
)
@pytest.mark.parametrize("view", ["local", "entities"])
def test_the_vector_wrappers_give_what_they_do_round_gymnasiums_own_batch(wrap, view):
    options = {"scenario": COOP, "view": view, "shaping": 1, "max_episode_steps": 4}
    ours, theirs = wrap(batch(games=2, **options)), wrap(batch(games=2, vectorization_mode="sync", **options))
    assert same(ours.reset(seed=[1, 2]), theirs.reset(seed=[1, 2]))
    for _ in range(7):
        actions = ours.unwrapped.sample_actions()
        (seen, rewards, *rest), (expected, paid, *others) = ours.step(actions), theirs.step(actions)
        assert same((seen, rest), (expected, others))
        assert np.allclose(rewards, paid, atol=1e-5)
