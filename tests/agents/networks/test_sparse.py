"""The network as the engine plays it, as compiled code learns it, and as torch alone does, is one network."""

from contextlib import closing

import numpy as np
import pytest
import torch

from support.checkpoints import torch_network
from zwar_agents.networks.kinds import inputs_for
from zwar_agents.networks.sparse import SparseNetwork
from zwar_env.core.network.player import Network
from zwar_env.envs.vector import AllSeatsVectorEnv

MISSIONS = ["hold-out", "deathmatch", "squad-alley", "plague-house", "skirmish-street"]


@pytest.fixture(scope="module", params=MISSIONS)
def played(request):
    """A ruleset, and positions of every seat."""
    with closing(AllSeatsVectorEnv(8, request.param, view="entities", autoreset_mode="SameStep")) as env:
        env.reset(seed=0)
        seen = [env.step(env.bot_actions() if step % 3 else env.sample_actions())[0] for step in range(120)]
        return env.level.ruleset, {key: np.concatenate([each[key] for each in seen[::8]]) for key in seen[0]}


@pytest.fixture(params=[(16, False), (32, True)], ids=str)
def network(request, played):
    network = torch_network(played[0], 0, *request.param)
    network.rest_on(played[1]["observation"])
    return network


def assessed(network, seen, compiled=None):
    with torch.no_grad():
        choices, values = network(inputs_for(network, seen), compiled)
    chances = np.zeros(seen["action_mask"].shape, np.float32)
    chances[choices.rows, choices.actions] = choices.log_probs.exp().numpy()
    return chances, values.numpy()


def test_the_outputs_agree(played, network):
    ruleset, seen = played
    chances, values = Network(ruleset, network.weights(), whole_view=network.whole_view).assess(seen)
    legal = seen["action_mask"] == 1
    assert ((chances > 0) == legal).all()
    assert abs(chances - legal / legal.sum(1, keepdims=True)).max() > 0.1
    assert values.std() > 0.05
    for compiled in (True, False):
        for ours, engines in zip(assessed(network, seen, compiled), (chances, values), strict=True):
            np.testing.assert_allclose(ours, engines, atol=1e-4, rtol=0)


def test_the_gradients_agree(played, network):
    def gradients(compiled):
        choices, values = network(inputs_for(network, played[1]), compiled)
        drawn = choices.sample(np.random.default_rng(0))
        loss = (choices.log_prob(drawn) + choices.entropy() + values.square()).mean()
        return torch.autograd.grad(loss, list(network.parameters()))

    for ours, torchs in zip(gradients(True), gradients(False), strict=True):
        assert torchs.abs().max() > 0.003
        torch.testing.assert_close(ours, torchs, atol=1e-4 * min(1, torchs.abs().max().item()), rtol=1e-5)


def test_a_draw_has_the_chance_that_learning_gives_it(played, network):
    ruleset, seen = played
    draws = Network(ruleset, network.weights(), whole_view=network.whole_view).draw(seen, 5)
    choices, _ = network(inputs_for(network, seen))
    log_chances = choices.log_prob(torch.as_tensor(draws.actions)).detach()
    np.testing.assert_allclose(log_chances, draws.log_chances, atol=1e-4, rtol=0)


def test_weights_go_out_and_come_back(played, network):
    other = SparseNetwork(played[0], network.width, network.whole_view)
    other.load_weights(weights := network.weights())
    assert {name: array.tobytes() for name, array in other.weights().items()} == {
        name: array.tobytes() for name, array in weights.items()
    }
    for ours, theirs in zip(assessed(network, played[1]), assessed(other, played[1]), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-6)
