"""A torch network as a player. Naming its class loads no torch."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from zwar_env.core.network.player import Draws
from zwar_env.envs.runner.policy import Observations

if TYPE_CHECKING:
    from torch import Tensor

    from .distribution import Choices
    from .kinds import AnyNetwork


def view_of(settings: Mapping[str, Any]) -> str:
    """The view that a network with these settings reads."""
    return str(settings.get("view", "entities" if "kind" in settings else "local"))


class NetworkPolicy:
    """Its likeliest action or, given a `seed`, one drawn from its probabilities."""

    view = "local"

    def __init__(self, network: "AnyNetwork", seed: int | None = None, delegate: Iterable[str] = ()) -> None:
        self.network, self.view, self.delegate = network, view_of(network.settings), tuple(delegate)
        self.generator = None if seed is None else np.random.default_rng(seed)

    def _judged(self, observations: Observations) -> tuple["Choices", "Tensor"]:
        import torch

        from .kinds import inputs_for

        with torch.inference_mode():
            choices, values = self.network(inputs_for(self.network, observations))
        return choices, values

    def assess(self, observations: Observations) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Each row's probability of every action, and the critic's value."""
        choices, values = self._judged(observations)
        chances = np.zeros(observations["action_mask"].shape, np.float32)
        chances[choices.rows.cpu(), choices.actions.cpu()] = choices.log_probs.exp().cpu().numpy()
        return chances, values.cpu().numpy()

    def act(self, observations: Observations, games: Any = None, starts: Any = None) -> NDArray[np.int64]:
        choices, _ = self._judged(observations)
        actions = choices.mode() if self.generator is None else choices.sample(self.generator)
        return np.asarray(actions.cpu().numpy(), np.int64)

    def draw(self, observations: Observations, key: int, workers: object = None) -> Draws:
        """For training, as `Network.draw`."""
        choices, values = self._judged(observations)
        actions = choices.sample(np.random.default_rng(key))
        return Draws(actions.cpu().numpy(), choices.log_prob(actions).cpu().numpy(), values.cpu().numpy())
