import copy
import multiprocessing
import pickle
import threading

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

import zwar_env
from support.environments import (
    COOP,
    DIRECTOR,
    SIDES,
    VIEWS,
    LastLegal,
    batch,
    episode,
    rollout,
    row,
    same,
    single,
    wait_action,
)
from zwar_env.envs.runner.level_pools import LevelSource
from zwar_env.envs.vector import SideVectorEnv


def started(*args, seed=0, **options):
    env = batch(*args, **options)
    env.reset(seed=seed)
    return env


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("side", SIDES)
def test_game_0_plays_what_the_single_environment_plays(side, view):
    one = single(side, view=view, shaping=0.3)
    many = batch(side, 3, view=view, shaping=0.3, validate=True)
    observations, _ = many.reset(seed=7)
    assert same(row(observations, 0), one.reset(seed=7)[0])
    assert observations in many.observation_space
    episodes = 0
    while episodes < 3:
        actions = many.sample_actions()
        observations, rewards, terminated, _, infos = many.step(actions)
        observation, reward, done, _, info = one.step(actions[0])
        assert same((row(observations, 0), rewards[0], terminated[0]), (observation, reward, done))
        if done:
            episodes += 1
            assert same({key: infos[key][0] for key in info}, info)
            assert same(row(many.step(many.sample_actions())[0], 0), one.reset()[0])


@pytest.mark.parametrize("view", ["local", "entities"])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_each_autoreset_mode_is_gymnasiums_own(mode, view):
    options = {"scenario": COOP, "shaping": 0.5, "view": view}
    ours = gym.make_vec("ZWar/Heroes-v0", 4, autoreset_mode=mode, **options)
    theirs = gym.make_vec("ZWar/Heroes-v0", 4, "sync", {"autoreset_mode": mode}, **options)
    assert ours.metadata["autoreset_mode"] is mode
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert same(ours.reset(seed=[3, 1, 4, 5]), theirs.reset(seed=[3, 1, 4, 5]))
    endings = 0
    for _ in range(200):
        actions = ours.sample_actions()
        *mine, info = ours.step(actions)
        *expected, expected_info = theirs.step(actions)
        assert same(mine, expected)
        assert info.keys() == expected_info.keys()
        ended = mine[2]
        endings += ended.sum()
        if ended.any() and mode is AutoresetMode.SAME_STEP:
            assert same(info["final_obs"], expected_info["final_obs"])
            info, expected_info = info["final_info"], expected_info["final_info"]
        assert same(info, expected_info)
        if ended.any() and mode is AutoresetMode.DISABLED:
            assert same(ours.finished, ended)
            assert same(
                ours.reset(options={"reset_mask": ended}), theirs.reset(options={"reset_mask": ended})
            )
    assert endings >= 4


def test_only_the_step_cap_truncates():
    env = started(max_episode_steps=5, autoreset_mode=AutoresetMode.SAME_STEP)
    steps = rollout(env, 10)
    assert [step[3].all() for step in steps] == [False] * 4 + [True] + [False] * 4 + [True]
    assert not any(step[2].any() for step in steps)
    info = steps[4][4]
    assert set(info["final_info"]["cause"]) == {"truncated"}
    assert not info["final_obs"][0]["action_mask"][wait_action()]


@pytest.mark.parametrize("side", SIDES)
def test_any_number_of_threads_gives_one_result(side):
    results = [rollout(started(side, 50, num_threads=threads, shaping=1), 80) for threads in (1, 2, 5)]
    assert same(results[0], results[1])
    assert same(results[0], results[2])


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_child_goes_on_with_threads_of_its_own():
    env = started(games=40, num_threads=3)
    rollout(env, 5)
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: (sender.send(rollout(env, 30)[-1]), env.close()), daemon=True)
    child.start()
    assert receiver.poll(60)
    assert same(receiver.recv(), rollout(env, 30)[-1])
    child.join(60)
    assert child.exitcode == 0


def test_nothing_returned_changes_later():
    env = started(autoreset_mode=AutoresetMode.SAME_STEP)
    kept, slices = [], []
    for number in range(150):
        step = env.step(env.sample_actions())
        if number % 3 == 0:
            kept.append((step, copy.deepcopy(step)))
        elif number % 3 == 1:  # a view of one array is enough to keep it
            part = step[0]["features"][2, 10:]
            slices.append((part, part.copy()))
    assert all(same(held, copied) for held, copied in kept + slices)


def test_arrays_that_nobody_holds_are_used_again():
    env = started()
    addresses = set()
    for _ in range(20):
        observations = env.step(env.sample_actions())[0]
        addresses.add(observations["features"].ctypes.data)
        observations["features"][:] = 9
    assert len(addresses) == 2
    assert env.step(env.sample_actions())[0] in env.observation_space


def test_without_copy_one_set_of_arrays_serves():
    first, second = rollout(started(copy=False), 2)
    assert np.shares_memory(first[0]["observation"], second[0]["observation"])
    assert same(second, rollout(started(), 2)[1])


@pytest.mark.parametrize(("view", "name"), [("local", "features"), ("entities", "observation")])
def test_the_caller_may_own_the_arrays(view, name):
    env = started(view=view)
    store = {key: np.zeros((2, *box.shape), box.dtype) for key, box in env.observation_space.items()}
    env.step(env.sample_actions(), out=row(store, 1))
    assert same(row(store, 1), rollout(started(view=view), 1)[0][0])
    assert not store[name][0].any()
    for wrong in (store[name], store[name][0].astype(float), np.asfortranarray(store[name][0])):
        with pytest.raises(ValueError, match=name):
            env.step(env.sample_actions(), out=row(store, 0) | {name: wrong})


def test_some_games_can_be_stepped_and_observed_alone():
    whole, part = started("director"), started("director")
    untouched = part.observe(games=[0, 1])
    games = [6, 2, 5]
    for _ in range(60):
        actions = whole.sample_actions()
        observations, rewards, terminated, _, infos = whole.step(actions)
        step = part.step(actions[games], games=games)
        assert same(step[:3], (row(observations, games), rewards[games], terminated[games]))
        assert all(same(value, infos[key][games]) for key, value in step[4].items())
    assert same(part.observe(games=[0, 1]), untouched)
    with pytest.raises(ValueError, match="twice"):
        part.step([0, 0], games=[1, 1])


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_a_list_of_seeds_is_played_to_the_end_whatever_the_batchs_size(side, mode):
    seeds = zwar_env.evaluation_seeds(11)

    def play(games):
        env = batch(side, games, autoreset_mode=mode)
        env.reset(options={"seeds": seeds})
        played = []
        while not env.finished.all():
            *_, terminated, _, info = env.step(env.sample_actions())
            info = info.get("final_info", info)
            played += [
                (info["seed"][g], info["result"][g], info["length"][g]) for g in np.flatnonzero(terminated)
            ]
        return sorted(played)

    assert [seed for seed, *_ in play(4)] == list(seeds)
    assert play(4) == play(1) == play(16)


NO_DECISION = DIRECTOR | {"infected": [], "spawn_points": {}, "director_hand": 0, "turn_limit": 1}
del NO_DECISION["spawn"]


def test_a_game_that_never_asks_the_learner_is_never_drawn_but_counts_if_named():
    env = batch("director", 2, scenario=NO_DECISION, opponent="passive")
    with pytest.raises(ValueError, match="ended before the learner was asked"):
        env.reset(seed=0)
    observations, _ = env.reset(options={"seeds": [1, 2]})
    assert same(observations["action_mask"].argmax(axis=1), [wait_action()] * 2)
    _, rewards, terminated, _, _ = env.step(env.sample_actions())
    assert same((rewards, terminated), ([1, 1], [True, True]))


def test_sampled_actions_are_legal_and_even():
    env = batch(games=2000)
    env.reset(seed=0, options={"game": zwar_env.Game(COOP, seed=0)})
    env.step(env.bot_actions("passive"))
    legal = np.flatnonzero(env.action_masks()[0])
    counts = np.bincount(env.sample_actions(), minlength=env.single_action_space.n)
    assert same(np.flatnonzero(counts), legal)
    assert np.allclose(counts[legal] / 2000, 1 / len(legal), rtol=0.4)


def test_bot_actions_play_as_the_bot_in_the_seat_does():
    """Taking a seat from the bot and copying its choices leaves the game as it was."""

    def final(seats):
        env = batch(games=6, seats=seats, autoreset_mode=AutoresetMode.DISABLED)
        env.reset(options={"seeds": range(6)})
        while not env.finished.all():
            env.step(env.bot_actions("scripted"))
        return [env.game(index).snapshot() for index in range(6)]

    assert final(["sam"]) == final(["sam", "kat"])


def test_a_mix_draws_each_level_by_the_episodes_seed():
    env = started(games=16, scenario=[COOP, DIRECTOR], view="board")
    names = set()
    for *_, terminated, _, info in rollout(env, 150):
        for game in np.flatnonzero(terminated):
            names.add(info["scenario"][game])
            assert env.level_for(info["seed"][game]).name == info["scenario"][game]
    assert names == {"yard", "directed-yard"}


class Endless(LevelSource):
    """A fresh level for each episode, whose turn limit comes from the seed."""

    endless = True

    def level_for(self, seed):
        return zwar_env.load_level(DIRECTOR, turn_limit=1 + seed % 3)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_an_endless_source_is_asked_for_every_episode(mode):
    def play(threads):
        source = Endless([zwar_env.load_level(DIRECTOR)])
        env = started(
            games=12, scenario=source, autoreset_mode=mode, num_threads=threads, opponent=LastLegal()
        )
        steps = rollout(env, 40)
        assert same(rollout(copy.deepcopy(env), 10), rollout(env, 10))
        return steps

    steps = play(1)
    assert same(steps, play(3))
    limits = set()
    for info in (step[4].get("final_info", step[4]) for step in steps if step[4]):
        for game in np.flatnonzero(info["cause"] == "turn-limit"):
            limits.add(info["turn"][game])
            assert info["turn"][game] == 1 + int(info["seed"][game]) % 3
    assert len(limits) > 1


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_copy_in_mid_play_goes_on_alike(mode, clone):
    players = ["random", "scripted", LastLegal()]
    env = started("agent", 12, autoreset_mode=mode, num_threads=2, shaping=1, opponent=players)
    rollout(env, 25)
    players[2].calls.clear()
    assert same(rollout(clone(env), 60), rollout(env, 60))


def test_an_illegal_action_raises_before_any_game_moves():
    env = started()
    before = env.observe()
    actions = env.sample_actions()
    actions[5] = wait_action()
    with pytest.raises(zwar_env.IllegalMove, match="game 5"):
        env.step(actions)
    assert same(env.observe(), before)


def test_an_illegal_action_is_flagged_in_its_game_only():
    env = started(on_illegal="fallback")
    actions = env.sample_actions()
    actions[5] = wait_action()
    with pytest.warns(UserWarning, match="mask forbids"):
        info = env.step(actions)[4]
    assert list(np.flatnonzero(info["illegal_action"])) == [5]
    assert "illegal_action" not in env.step(env.sample_actions())[4]


@pytest.mark.parametrize(
    "actions",
    [
        np.zeros(7, int),
        np.zeros((8, 1), int),
        np.zeros(8),
        np.full(8, np.nan),
        np.zeros(8, bool),
        np.full(8, -1),
        np.full(8, 2**32),
        np.full(8, 2**64 - 1, np.uint64),
        [10**30] * 8,
        ["end"] * 8,
        [],
        None,
        3,
    ],
)
def test_wrong_actions_raise_and_change_nothing(actions):
    env = started(on_illegal="fallback")
    with pytest.raises((TypeError, ValueError), match="actions must"):
        env.step(actions)
    assert same(rollout(env, 1), rollout(started(), 1))


@pytest.mark.parametrize(
    "convert", [list, np.uint16, lambda a: a.astype(">i4"), lambda a: np.repeat(a[::-1], 2)[::-2]]
)
def test_actions_may_be_any_sequence_of_integers(convert):
    env = started()
    assert same([env.step(convert(env.sample_actions()))], rollout(started(), 1))


def test_a_batch_must_be_reset_and_open():
    env = batch()
    for call in (env.sample_actions, env.observe, lambda: env.step([0] * 8)):
        with pytest.raises(ResetNeeded):
            call()
    with pytest.raises(ResetNeeded):
        env.reset(options={"reset_mask": np.arange(8) == 0})
    observations, _ = env.reset(seed=0)
    env.close()
    assert observations in env.observation_space
    for call in (env.sample_actions, env.reset, lambda: env.step([0] * 8)):
        with pytest.raises(RuntimeError, match="closed"):
            call()


@pytest.mark.parametrize(
    "arguments",
    [
        {"seed": -1},
        {"seed": 1.5},
        {"seed": [1, 2]},
        {"options": {"seeds": []}},
        {"options": {"seeds": [0.5]}},
        {"options": {"game": "yard"}},
        {"options": {"reset_mask": [1, 0]}},
    ],
)
def test_a_wrong_reset_loses_no_game(arguments):
    env = started()
    with pytest.raises((TypeError, ValueError), match=r"seed|game|reset_mask"):
        env.reset(**arguments)
    assert same(rollout(env, 60), rollout(started(), 60))


def test_a_second_thread_is_turned_away():
    errors = []

    def intrude():
        for call in (env.reset, env.close, env.observe, lambda: env.step([0] * 8)):
            try:
                call()
            except RuntimeError as error:
                errors.append(str(error))

    class Slow(LastLegal):
        def act(self, *arguments):
            if not errors:
                thread = threading.Thread(target=intrude)
                thread.start()
                thread.join()
            return super().act(*arguments)

    env = batch("agent", opponent=Slow())
    env.reset(seed=0)
    assert same(rollout(env, 20), rollout(started("agent", opponent=LastLegal()), 20))
    assert len(errors) == 4
    assert all("another thread" in error for error in errors)


def test_the_batched_space_is_gymnasiums_without_its_memory():
    env = batch(games=3)
    assert env.observation_space == batch_space(env.single_observation_space, 3)
    assert env.observation_space.sample() in copy.deepcopy(env.observation_space)


def test_gymnasiums_vector_wrappers_work():
    env = gym.wrappers.vector.RecordEpisodeStatistics(batch())
    env.reset(seed=0)
    infos = [env.step(env.unwrapped.sample_actions())[4] for _ in range(100)]
    ended = [info for info in infos if "episode" in info]
    assert ended
    assert all(same(info["episode"]["l"], info["length"]) for info in ended)
    assert all(same(info["episode"]["r"], info["result"]) for info in ended)


@pytest.mark.parametrize("side", SIDES)
def test_shaping_telescopes_to_the_first_potential(side):
    """Discounted, shaping adds the same to every way of playing from one position."""
    gamma = 0.97
    env = single(side, shaping=0.5, gamma=gamma, opponent="scripted" if side == "heroes" else "random")
    env.reset(seed=0)
    start = env.unwrapped.game
    added, dense = [], False
    for seed in range(6):
        steps = episode(env, seed, {"game": start})
        rewards = np.array([step[2] for step in steps])
        dense |= rewards[:-1].any()
        rewards[-1] -= steps[-1][-1]["result"]
        added.append(rewards @ gamma ** np.arange(len(rewards)))
    assert dense
    assert np.allclose(added, added[0], atol=1e-5)


@pytest.mark.parametrize("levels", [{}, {"num_levels": 3}], ids=["endless", "pool"])
@pytest.mark.parametrize("side", ["heroes", "director", "agent"])
def test_generated_levels_have_the_learners_side(side, levels):
    env = started(side, 2, scenario="generated", view="board", validate=True, max_episode_steps=10, **levels)
    steps = rollout(env, 10)
    assert steps[-1][0] in env.observation_space
    first = next(step[4] for step in steps if step[4])
    game = np.flatnonzero(first["_seed"])[0]
    assert side in {seat.side for seat in env.level_for(first["seed"][game]).seats}


def test_a_batch_whose_options_were_refused_closes_quietly():
    env = SideVectorEnv.__new__(SideVectorEnv)
    with pytest.raises(ValueError, match="num_envs"):
        env.__init__(0)
    env.close()
    assert env.closed
