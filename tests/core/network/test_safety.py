"""Whatever the weights and the arrays, a compiled network plays a legal action or names the fault."""

import copy
import pickle

import numpy as np
import pytest

from support.random_networks import random_network, random_weights
from zwar_env import Game, scenarios
from zwar_env.core.batch.workers import Workers
from zwar_env.core.network.learning import Bags
from zwar_env.core.network.network import MOST_WIDTH, MalformedWeightsError
from zwar_env.core.network.player import RESTING, Network, encoder_of
from zwar_env.envs.vector import AllSeatsVectorEnv
from zwar_env.games import HEADLINE, ruleset_of

GAMES = (HEADLINE, "plague", "squad", "skirmish")
FLOATS = ("trunk", "dense", "heads", "value", "actions", "verbs")
every_game = pytest.mark.parametrize("game", GAMES)


def batch(game, games=12):
    options = {"view": "entities", "autoreset_mode": "SameStep", "validate": True, "on_illegal": "raise"}
    return AllSeatsVectorEnv(games, scenarios(game)[0], **options)


def noise(game, rows=40):
    ruleset, draw = ruleset_of(game), np.random.default_rng(0)
    masks = draw.integers(-128, 128, (rows, ruleset.actions), np.int8)
    masks[draw.random(masks.shape) < np.linspace(0, 1, rows)[:, None]] = 0
    masks[:, -1] = -1
    entries = draw.integers(-128, 128, (rows, ruleset.layout.entities.size), np.int8)
    entries[:3] = [[-1], [127], [-128]]
    return {"observation": entries, "action_mask": masks}


def refused(game, weights, message):
    with pytest.raises(MalformedWeightsError, match=message):
        Network(ruleset_of(game), weights)


def with_last(array, value):
    changed = array.astype(np.float64)
    changed.flat[-1] = value
    return changed


@every_game
@pytest.mark.parametrize("name", FLOATS)
def test_a_malformed_array_is_named(game, name):
    weights = random_weights(game)
    array = weights.pop(name)
    refused(game, weights, f"lack '{name}'")
    shapes = [
        array[:-1],
        array[..., :-1],
        array[None],
        array[:0],
        array.flat[0],
        None,
        "text",
        [[1.0], [1.0, 2.0]],
    ]
    types = [array.astype(kind) for kind in (np.int32, np.complex64, bool)]
    values = [with_last(array, value) for value in (np.nan, np.inf, -np.inf, 1e300)]
    for bad in (*shapes, *types, *values):
        refused(game, weights | {name: bad}, f"'{name}'")


@every_game
def test_bad_resting_values_and_strange_arrays_are_named(game):
    weights = random_weights(game)
    for name in ("extra", 0):
        refused(game, weights | {name: weights["value"], "other": None}, "unknown")
    resting = weights.pop(RESTING)
    refused(game, weights, "lack 'resting'")
    for bad in (
        resting[:-1],
        resting[None],
        resting.astype(np.uint8),
        resting.astype(float),
        None,
        [[0], []],
    ):
        refused(game, weights | {RESTING: bad}, "'resting'")


def test_a_width_must_suit_the_vectors_and_the_stack():
    for width in (0, 8, 24):
        refused(HEADLINE, random_weights(width=width), "multiple of 16")
    too_wide = np.broadcast_to(np.float32(0), (MOST_WIDTH + 17, MOST_WIDTH + 16))
    refused(HEADLINE, random_weights() | {"dense": too_wide}, f"up to {MOST_WIDTH}")


def test_the_weights_of_another_game_are_refused():
    refused("plague", random_weights(), "must be int8 of the shape")


def test_weights_are_copied_whatever_their_order_and_precision():
    weights, seen = random_weights(), noise(HEADLINE)
    expected = Network(ruleset_of(HEADLINE), weights).assess(seen)[0]
    given = weights | {name: np.asfortranarray(weights[name], ">f8") for name in FLOATS}
    network = Network(ruleset_of(HEADLINE), given)
    for array in given.values():
        array[...] = 1
    assert np.array_equal(network.assess(seen)[0], expected)
    assert not any(array.flags.writeable for array in network.weights.values())


@every_game
@pytest.mark.parametrize("seed", [None, 1])
def test_weights_that_overflow_still_give_legal_actions(game, seed):
    weights = random_weights(game)
    huge = weights | {name: np.sign(weights[name]) * np.float32(3e38) for name in FLOATS}
    network, env = Network(ruleset_of(game), huge, seed=seed), batch(game, 4)
    observations, _ = env.reset(seed=0)
    for step in range(40):
        observations = env.step(network.act(observations) if step % 2 else env.bot_actions(network))[0]


@every_game
@pytest.mark.parametrize("whole_view", [False, True])
def test_any_bytes_give_an_action_of_the_mask(game, whole_view):
    seen, ruleset = noise(game), ruleset_of(game)
    weights = random_weights(game, whole_view=whole_view) | {RESTING: seen["observation"][-1]}
    network = Network(ruleset, weights, whole_view=whole_view, seed=0)
    for actions in (network.act(seen), network.draw(seen, 1, Workers(3)).actions):
        assert seen["action_mask"][np.arange(len(actions)), actions].all()
    chances, values = network.assess(seen)
    assert chances.sum(axis=1) == pytest.approx(1, abs=1e-4)
    assert not chances[seen["action_mask"] == 0].any()
    assert np.isfinite(values).all()
    encoder = encoder_of(ruleset, whole_view, weights[RESTING])
    trunk, trunk_starts, aimed, aimed_starts, _, ids, _ = encoder.encode(seen)
    Bags(trunk, trunk_starts, encoder.trunk_rows)  # which checks every row's number
    Bags(aimed, aimed_starts, encoder.action_rows)
    assert ids.tolist() == seen["action_mask"].nonzero()[1].tolist()


@every_game
def test_odd_batches(game):
    network, seen = random_network(game), noise(game)
    actions = network.act(seen)
    for arrange in (np.asfortranarray, lambda array: np.repeat(array, 2, axis=1)[:, ::2], np.ndarray.tolist):
        assert network.act({key: arrange(array) for key, array in seen.items()}).tolist() == actions.tolist()
    for mask in (seen["action_mask"] != 0, (seen["action_mask"] != 0) * 256):
        assert network.act(seen | {"action_mask": mask}).tolist() == actions.tolist()
    assert network.act({key: array[::-3] for key, array in seen.items()}).tolist() == actions[::-3].tolist()
    empty = {key: array[:0] for key, array in seen.items()}
    assert network.act(empty).shape == network.assess(empty)[1].shape == (0,)
    for key, array in seen.items():
        for bad in (array[0], array[:-1], array[:, :-1], array[None], 0):
            with pytest.raises(ValueError, match="reads a batch of view='entities'"):
                network.act(seen | {key: bad})
    seen["action_mask"][5] = 0
    with pytest.raises(ValueError, match="row 5 allows no action"):
        network.act(seen)


@every_game
def test_a_network_plays_in_a_step_and_in_a_game_as_it_acts_on_the_arrays(game):
    network, env = random_network(game), batch(game)
    observations, _ = env.reset(seed=0)
    for step in range(60):
        actions = network.act(observations)
        assert env.bot_actions(network).tolist() == actions.tolist()
        assert env.game(0).bot_action(network) == actions[0]
        assert network.assess(observations)[0].argmax(axis=1).tolist() == actions.tolist()
        observations = env.step(env.bot_actions() if step % 3 else env.sample_actions())[0]


def test_draws_follow_the_chances():
    weights, game = random_weights(), Game("deathmatch", seed=0)
    network = Network(ruleset_of(HEADLINE), weights | {"verbs": 10 * weights["verbs"]}, seed=5)
    while len(game.legal_actions()) < 5:
        game.step(game.bot_action(seed=0))
    chances = network.assess(game._shown("entities", 0))[0][0]
    drawn = [game.bot_action(network, seed) for seed in range(2000)]
    assert np.bincount(drawn, minlength=len(chances)) / 2000 == pytest.approx(chances, abs=0.04)
    assert 0.1 < chances.max() < 0.9
    assert [game.bot_action(network, seed) for seed in range(50)] == drawn[:50]


def test_a_finished_game_asks_no_network():
    game = Game("deathmatch", seed=0)
    while game.result is None:
        game.step(game.bot_action(seed=0))
    with pytest.raises(ValueError, match="no seat is to act"):
        game.bot_action(random_network())


class Labelled(Network):
    def __init__(self, ruleset, weights, **settings):
        super().__init__(ruleset, weights, **settings)
        self.label = "mine"


@every_game
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda network: pickle.loads(pickle.dumps(network))])
def test_a_copy_draws_what_the_network_would(game, duplicate):
    network, seen = random_network(game, kind=Labelled, seed=2, delegate="place"), noise(game)
    network.act(seen)
    twin = duplicate(network)
    assert twin.ruleset is network.ruleset
    assert (type(twin), twin.label, twin.delegate) == (Labelled, "mine", ("place",))
    assert twin.act(seen).tolist() == network.act(seen).tolist()


def test_a_network_that_was_never_set_up_is_not_read():
    env = batch(HEADLINE, 1)
    env.reset(seed=0)
    with pytest.raises(RuntimeError, match="never set up"):
        env.runner.batch.actions(Network.__new__(Network))
