"""The kinds of torch network that a checkpoint or a run may hold."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import torch
from numpy.typing import NDArray

from zwar_env.core.ruleset import Ruleset

from .own import OwnNetwork
from .released.generic import ReleasedNetwork, released_network
from .sparse import SparseNetwork

# Each has its `settings`, and maps a batch of observations to `Choices` and values.
AnyNetwork: TypeAlias = SparseNetwork | OwnNetwork | ReleasedNetwork


def make_network(ruleset: Ruleset, settings: Mapping[str, Any]) -> AnyNetwork:
    """With new weights. The settings of release 0.1.0 name no kind."""
    others = {name: value for name, value in settings.items() if name != "kind"}
    if "kind" not in settings:
        return released_network(ruleset.layout, **others)
    kinds: dict[str, Any] = {"sparse": SparseNetwork, "module": OwnNetwork}
    network: AnyNetwork = kinds[settings["kind"]](ruleset, **others)
    return network


def weights_of(network: AnyNetwork) -> dict[str, NDArray[Any]]:
    """What its checkpoint holds."""
    if isinstance(network, SparseNetwork):
        return network.weights()
    return {name: tensor.numpy(force=True) for name, tensor in network.state_dict().items()}


def load_weights(network: AnyNetwork, weights: Mapping[str, NDArray[Any]]) -> None:
    if isinstance(network, SparseNetwork):
        network.load_weights(weights)
    else:
        network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})


def inputs_for(network: AnyNetwork, observations: Mapping[str, Any]) -> dict[str, torch.Tensor]:
    """Ours reads its input on the CPU, wherever its weights are."""
    device = "cpu" if isinstance(network, SparseNetwork) else next(network.parameters()).device
    return {key: torch.as_tensor(array, device=device) for key, array in observations.items()}
