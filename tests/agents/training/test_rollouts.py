"""From games to samples, and from samples to a gradient."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest
import torch

from support.checkpoints import described, torch_network
from zwar_agents import resume, train
from zwar_agents.training import learner
from zwar_agents.training.advantages import advantages_of
from zwar_agents.training.config import TrainConfig
from zwar_agents.training.inputs import Inputs
from zwar_agents.training.learner import Learner, Lesson
from zwar_agents.training.rollouts import Games
from zwar_agents.training.sides import Side
from zwar_env.core.network.player import Draws
from zwar_env.envs.vector import AllSeatsVectorEnv, SideVectorEnv

CPU = torch.device("cpu")


def plain_advantage(players, values, rewards, ended, step, gamma, fading):
    """Of one decision in one game, or None if the rollout stops before its player's next."""
    own, earned = players[step], 0.0
    for later in range(step + 1, len(players)):
        earned += rewards[later - 1, own]
        if ended[later - 1]:
            return earned - values[step]
        if players[later] == own:
            rest = plain_advantage(players, values, rewards, ended, later, gamma, fading) or 0
            return earned + gamma * values[later] - values[step] + gamma * fading * rest
    return None


@pytest.mark.parametrize("seats", [1, 2, 5])
def test_advantages_are_those_of_each_player_alone(seats):
    random, steps, games = np.random.default_rng(seats), 20, 12
    players, values = random.integers(seats, size=(steps + 1, games)), random.random((steps + 1, games), "f")
    rewards, ended = random.random((steps, games, seats), "f") - 0.5, random.random((steps, games)) < 0.1
    advantages, known = advantages_of(players, values, rewards, ended, 0.9, 0.8)
    assert known.all() == (seats == 1)
    for step, game in np.ndindex(steps, games):
        wanted = plain_advantage(
            *(each[:, game] for each in (players, values, rewards, ended)), step, 0.9, 0.8
        )
        found = advantages[step, game] if known[step, game] else None
        assert found == pytest.approx(wanted, abs=1e-5)


class Bot:
    """An actor that values nothing. It plays a bot's actions, in games that all ask it."""

    def __init__(self, env, name):
        self.env, self.name = env, name

    def draw(self, observations, key, workers=None):
        return Draws(self.env.bot_actions(self.name), *np.zeros((2, self.env.num_envs), np.float32))


class Marked:
    """Takes a random legal action, and leaves its mark as the log of its chance."""

    def __init__(self, mark):
        self.mark = mark

    def draw(self, observations, key, workers=None):
        mask = observations["action_mask"]
        actions = (mask * (1 + np.random.default_rng(key).random(mask.shape))).argmax(1)
        return Draws(actions, np.full(len(mask), self.mark, np.float32), np.zeros(len(mask), np.float32))


def undiscounted(env, sides, steps):
    return closing(Games(env, sides, TrainConfig(n_steps=steps, gamma=1, gae_lambda=1, threads=1), 0))


@pytest.mark.parametrize(("mission", "sides"), [("deathmatch", 1), ("hold-out", 2)])
def test_every_seat_of_a_mirror_game_learns_from_its_own_result(mission, sides):
    options = {"view": "entities", "autoreset_mode": "SameStep", "turn_limit": 12}
    env, asked, outcomes = AllSeatsVectorEnv(1, mission, **options), [], []
    step = env.step

    def watched(actions, **given):
        asked.append(env.to_act[0])
        *_, ended, _, info = found = step(actions, **given)
        if ended[0]:
            outcomes.extend(info["final_info"]["result"][0, asked[len(outcomes) :]])
        return found

    env.step, names = watched, np.array([seat.side for seat in env.seats])
    marks = {side: mark for mark, side in enumerate(sorted(set(names)))}
    with undiscounted(env, names, 1500) as games:
        samples, episodes = games.play({side: Marked(mark) for side, mark in marks.items()}, {}, 0)
    assert (len(samples), episodes) == (sides, [])
    assert {-1, 1} <= set(outcomes)
    for side, own in samples.items():
        wanted = np.array(outcomes)[names[asked[: len(outcomes)]] == side]
        assert own.returns[: len(wanted)].tolist() == wanted.tolist()
        assert (own.log_chances == marks[side]).all()
        assert own.observations["action_mask"][np.arange(len(own)), own.actions].all()


@pytest.mark.usefixtures("no_pictures")
@pytest.mark.parametrize("game", [{"scenario": "deathmatch", "side": "agent"}, {"scenario": "hold-out"}])
def test_a_run_with_mirror_games_trains_every_side_and_resumes(tiny_run, game):
    folder = resume(train(**tiny_run | game, mirror=0.75, imitation=0.5), steps=600)
    homes = [folder] if "side" in game else [folder, folder / "director"]
    rollouts = len((folder / "curve.csv").read_text().splitlines()) - 1
    against_bots = len(homes) * rollouts * 4 * 8
    assert sum(described(home)["steps"] for home in homes) > against_bots + rollouts * 12 * 4


def test_kept_shaping_makes_a_further_loss_worth_more():
    def total(bot, kept):
        options = {"turn_limit": 3, "shaping": 1, "gamma": 1, "autoreset_mode": "SameStep"}
        with undiscounted(SideVectorEnv(1, "first-steps", **options), ["heroes"], 100) as games:
            samples, episodes = games.play({"heroes": Bot(games.env, bot)}, {}, kept)
        assert not episodes[0].won
        return samples["heroes"].returns[0]

    assert total("scripted", 0) == pytest.approx(total("passive", 0), abs=1e-5)
    assert total("scripted", 1) > total("passive", 1) + 0.02


def test_runs_of_two_seeds_share_no_episode(tiny_run):
    def seeds(seed):
        config = TrainConfig(**tiny_run, seed=seed)
        with closing(Side(config, Inputs(config), CPU).games) as games:
            return {games.env.runner.batch.episode(game)[1] for game in range(16)}

    assert seeds(0) == seeds(0)
    assert len(seeds(0) | seeds(1)) == 32


def test_a_side_that_is_losing_gains_nothing_by_dawdling(tiny_run):
    """With true values, a loss is worth no more, however many decisions away it is."""
    config = TrainConfig(**tiny_run | {"n_steps": 40}, gamma=0.99, gae_lambda=1, shaping=0)
    env = SideVectorEnv(2, "first-steps", turn_limit=2, view="entities", autoreset_mode="SameStep")

    class Resigned(Bot):
        def draw(self, observations, key, workers=None):
            draws = super().draw(observations, key)
            return draws._replace(values=draws.values - 1)

    with closing(Games(env, ["heroes"], config, 0)) as games:
        samples, episodes = games.play({"heroes": Resigned(env, "passive")}, {}, 0)
    assert episodes
    assert not any(episode.won for episode in episodes)
    assert samples["heroes"].returns == pytest.approx(-1.005, abs=0.0051)  # the last step's price


def test_doubt_keeps_a_chance_for_what_the_teacher_never_does(tiny_run):
    config = TrainConfig(**tiny_run)
    side, samples = bots_samples(config)

    def least_chance(doubt):
        own = Learner(replace(config, doubt=doubt), deepcopy(side.network), CPU, 0)
        for _ in range(60):
            own.learn(samples, Lesson("imitation", 0.02, len(samples), 1, 1.0), None)
        chances, _ = own.player().assess(samples.observations)
        return np.median(chances[samples.observations["action_mask"] > 0])

    assert least_chance(0) < 0.002 < 0.01 < least_chance(0.3)


def bots_samples(config):
    side = Side(config, Inputs(config), CPU)
    with closing(side.games) as games:
        return side, games.play({"heroes": side.learner.player()}, {"heroes": "scripted"}, 0)[0]["heroes"]


def test_a_thinned_gradient_is_the_whole_one_on_average(tiny_run):
    config = TrainConfig(**tiny_run, max_grad_norm=1e9)
    side, samples = bots_samples(config)

    def mean_gradient(thinning, draws):
        own, found = Learner(replace(config, thinning=thinning), side.network, CPU, 0), []
        for _ in range(draws):
            own.learn(samples, Lesson("PPO", 0.0, len(samples), 1, 0.0), None)
            found.append(torch.cat([own.network.verbs.grad.flatten(), own.network.value.grad]))
        return torch.stack(found).mean(0)

    whole = mean_gradient(0, 1)
    once, often = ((mean_gradient(0.8, draws) - whole).norm() / whole.norm() for draws in (1, 100))
    assert often < 0.1 < once


def test_the_magnet_holds_the_policy_near_its_earlier_self_until_it_moves(tiny_run):
    config = TrainConfig(**tiny_run)
    side, samples = bots_samples(config)

    def divergence(**options):
        own = Learner(replace(config, **options), deepcopy(side.network), CPU, 0)
        for _ in range(12):
            measures = own.learn(samples, Lesson("PPO", 3e-3, len(samples), 1, 1.0), None)
        return measures["train/magnet_loss"]

    assert 0 < divergence(magnet_loss=30) < divergence(magnet_loss=1e-6) / 5
    assert divergence(magnet_loss=1e-6, magnet_steps=1) == pytest.approx(0, abs=1e-6)


def test_shards_sum_to_the_gradient_of_the_whole_batch(tiny_run, monkeypatch):
    config = TrainConfig(**tiny_run, max_grad_norm=1e9)
    side, samples = bots_samples(config)
    monkeypatch.setattr(learner, "LEAST_SHARD", 10)
    results = []
    for count in (1, 3):
        own = Learner(replace(config, threads=count), torch_network(side.network.ruleset), CPU, 0)
        with ThreadPoolExecutor(count) as threads:
            measures = own.learn(samples, Lesson("PPO", 0.0, len(samples), 1, 0.5), threads)
            assert bool(threads._threads) == (count > 1)
        results.append((measures, [parameter.grad for parameter in own.parameters]))
    assert results[0][0] == pytest.approx(results[1][0], abs=1e-5)
    assert all(gradient.abs().max() > 1e-3 for gradient in results[0][1])
    torch.testing.assert_close(results[0][1], results[1][1], atol=1e-5, rtol=1e-4)
