"""Networks in the other seats, and as advisers."""

import copy
import gc
import pickle
import threading
import weakref

import numpy as np
import pytest

from support.random_networks import random_network, saved_network
from zwar_env.core.network.player import Network
from zwar_env.envs.vector import AllSeatsVectorEnv, SideVectorEnv

TIES = ("step", "chase", "order")


class InPython(Network):
    """It plays the same moves, through the arrays."""

    calls = 0

    def act(self, observations, games=None, starts=None):
        self.calls += 1
        return super().act(observations)


def duel(games=4, **options):
    return SideVectorEnv(games, "deathmatch", "agent", view="entities", autoreset_mode="SameStep", **options)


def played(env, seeds=range(12)):
    """All that the learner sees in each seed's episode."""
    seen, rows = {seed: [] for seed in seeds}, np.arange(env.num_envs)
    env.reset(seed=0, options={"seeds": list(seeds)})
    while len(games := np.flatnonzero(~env.finished)):
        for game, row in zip(games, env.observe("entities", games)["observation"], strict=True):
            seen[seeds[rows[game]]].append(row.tobytes())
        rows[games[env.step(env.bot_actions("scripted", games), games=games)[2]]] += env.num_envs
    return seen


def going_on(env, steps=40):
    return [env.step(env.bot_actions())[0]["observation"].tobytes() for _ in range(steps)]


def test_a_network_plays_inside_the_step(monkeypatch):
    monkeypatch.setattr(Network, "_answers", None)  # through which Python would ask it
    assert played(duel(opponent=random_network())) != played(duel(opponent=random_network(number=1)))


@pytest.mark.parametrize(
    ("scenario", "side", "role", "options", "delegate"),
    [
        ("deathmatch", "agent", "opponent", {}, ()),
        ("hold-out", "heroes", "opponent", {}, TIES),
        ("supply-run", "heroes", "teammates", {"seats": "hero_0"}, "activate"),
    ],
)
def test_a_subclass_with_its_own_act_is_asked_and_plays_the_same(scenario, side, role, options, delegate):
    def games(player, **others):
        others |= options | {role: player, "autoreset_mode": "SameStep"}
        return played(SideVectorEnv(2, scenario, side, **others), range(2))

    asked, network = random_network(kind=InPython, delegate=delegate), random_network(delegate=delegate)
    assert games(asked) == games(network) == games(network, log=True)
    assert asked.calls


@pytest.mark.parametrize("options", [{"games": 1}, {"games": 12, "num_threads": 3}, {"log": True}])
def test_a_seed_decides_the_game_against_networks_that_sample(options):
    pool = [random_network(seed=1), random_network(number=1, seed=2), "random"]
    assert played(duel(opponent=pool, **options)) == played(duel(opponent=pool))


def test_a_networks_seed_changes_its_draws():
    assert played(duel(opponent=random_network(seed=1))) != played(duel(opponent=random_network(seed=2)))


def test_a_network_of_another_game_is_refused():
    env, stranger = duel(), random_network("plague")
    env.reset(seed=0)
    for use in (
        lambda: duel(opponent=stranger),
        lambda: env.bot_actions(stranger),
        lambda: env.runner.batch.actions(stranger),
        lambda: env.runner.batch.set_networks({-2: stranger}),
        lambda: env.game(0).bot_action(stranger),
    ):
        with pytest.raises(ValueError, match="a network of plague cannot play z-war-one"):
            use()


def test_a_network_lives_as_long_as_an_episode_uses_it():
    env, twin = duel(opponent=(network := random_network())), duel(opponent=random_network())
    alive = weakref.ref(network)
    del network
    for each in (env, twin):
        each.reset(seed=0)
        each.set_players(opponent="scripted")
    gc.collect()
    assert alive() is not None
    assert going_on(env) == going_on(twin)
    env.reset(seed=1)
    env.set_players(opponent="scripted")
    assert alive() is None


@pytest.mark.parametrize("log", [False, True])
def test_changing_players_for_ever_keeps_the_codes_few(log):
    env, networks = duel(2, log=log), [random_network(delegate="attack") for _ in range(5)]
    for number in range(100):
        env.set_players(opponent=[networks[number % 5], "scripted"])
        env.reset(seed=number)
    assert min(env.runner.bench.policies) >= -6


def test_a_path_is_loaded_once_until_its_file_changes(tmp_path):
    path = saved_network(tmp_path)
    env = duel(opponent=[path, str(path), tmp_path])
    (first,) = env.runner.bench.policies.values()
    env.set_players(opponent=path)
    assert list(env.runner.bench.policies.values()) == [first]
    saved_network(tmp_path, number=1)
    env.set_players(opponent=path)
    assert played(env) == played(duel(opponent=random_network(number=1)))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_identically(duplicate):
    env = duel(opponent=[random_network(seed=3), "random"], opponent_weights=[3, 1])
    env.reset(seed=0)
    going_on(env, 5)
    env.set_players(opponent=[random_network(number=1, seed=4), "passive"], opponent_weights=[9, 1])
    assert going_on(duplicate(env), 200) == going_on(env, 200)


def test_a_small_stack_is_enough():
    env, seen = duel(opponent=(network := random_network(seed=0))), []

    def play():
        seen.extend([played(env), network.assess(env.reset(seed=0)[0])])

    usual = threading.stack_size(512 << 10)
    try:
        (thread := threading.Thread(target=play)).start()
    finally:
        threading.stack_size(usual)
    thread.join()
    assert seen[0] == played(env)


def test_a_network_advises_as_it_acts(tmp_path):
    env, network, asked = duel(20, num_threads=2), random_network(), random_network(kind=InPython)
    path = saved_network(tmp_path)
    observations, _ = env.reset(seed=0)
    for _ in range(20):
        actions = network.act(observations)
        for adviser in (network, asked, path):
            assert env.bot_actions(adviser).tolist() == actions.tolist()
            assert env.bot_actions(adviser, [7, 2]).tolist() == actions[[7, 2]].tolist()
            assert env.game(3).bot_action(adviser) == actions[3]
        observations = env.step(env.sample_actions())[0]
    path.unlink()  # it was resolved once
    assert env.bot_actions(path, []).shape == (0,)
    assert env.bot_actions(path).tolist() == network.act(observations).tolist()


@pytest.mark.parametrize("kind", [Network, InPython])
def test_the_deputy_advises_on_what_a_policy_delegates(kind):
    env, twin = (SideVectorEnv(4, "hold-out", "director", view="entities") for _ in range(2))
    network, ties = random_network(kind=kind, delegate=TIES), 0
    observations, _ = env.reset(seed=0)
    twin.reset(seed=0)
    for _ in range(30):
        expected = network.act(observations)
        left = [game for game in range(4) if env.game(game).decision in TIES]
        expected[left], ties = twin.bot_actions("scripted", left), ties + len(left)
        assert env.bot_actions(network).tolist() == expected.tolist()
        observations = env.step(expected)[0]
        twin.step(expected)
    assert 0 < ties < 120


class Noting:
    view = "flat"

    def __init__(self):
        self.calls = []

    def act(self, observations, games, starts):
        self.calls.append((games.tolist(), starts.tolist()))
        return observations["action_mask"].argmax(axis=1)


def test_an_adviser_is_told_when_episodes_begin_and_is_not_asked_between_them():
    env, policy = SideVectorEnv(2, "deathmatch", "agent", max_episode_steps=2), Noting()
    env.reset(seed=0)
    env.bot_actions(policy, [1])
    for _ in range(4):
        env.step(env.bot_actions(policy))
    env.reset(seed=0)
    env.bot_actions(policy)
    assert [starts for _, starts in policy.calls] == [[1], [1, 0], [0, 0], [1, 1], [1, 1]]


def test_an_advisers_bad_answer_is_named():
    env, policy = duel(), Noting()
    env.reset(seed=0)
    policy.act = lambda *_: 0.5
    with pytest.raises(ValueError, match=r"integers of the shape \(4,\)"):
        env.bot_actions(policy)


@pytest.mark.parametrize("scenario", ["hold-out", ["hold-out", "deathmatch"]])
def test_a_name_stands_for_the_side_of_the_seat_asked(monkeypatch, scenario):
    policies = {}

    def resolver(name, *, level, side):
        assert side not in policies
        return policies.setdefault(side, Noting())

    monkeypatch.setattr("zwar_env.game.players._resolvers", [resolver])
    env = AllSeatsVectorEnv(6, scenario, autoreset_mode="SameStep")
    env.reset(seed=0)
    for _ in range(40):
        env.bot_actions("ours")
        for side, policy in policies.items():
            for game in map(env.game, policy.calls.pop()[0] if policy.calls else ()):
                assert {seat.name: seat.side for seat in game.level.seats}[game.seat] == side
        env.step(env.sample_actions())
    assert len(policies) == 2 + isinstance(scenario, list)
