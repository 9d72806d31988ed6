"""The parts that fit `Network` into sb3-contrib's MaskablePPO: its policy and buffer."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from numpy.typing import NDArray
from sb3_contrib.common.maskable.buffers import MaskableDictRolloutBuffer, MaskableDictRolloutBufferSamples
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.policies import BasePolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor

from ..networks.generic import AnyNetwork
from .teacher_env import TEACHER


class DivergedError(ValueError):
    """The updates have ruined the network."""


class NetworkActorCritic(MaskableActorCriticPolicy):
    """One pass gives actions and values. The mask comes from the observation, so `use_masking` can be off."""

    def __init__(
        self,
        observation_space: spaces.Dict,
        action_space: spaces.Discrete[Any],
        rate: Schedule,
        network: AnyNetwork,
    ) -> None:
        BasePolicy.__init__(self, observation_space, action_space)  # and none of the parent's layers
        self.network = network
        self.optimizer = torch.optim.Adam(network.parameters(), lr=rate(1), eps=1e-6, fused=True)

    def forward(self, obs: Any, deterministic: bool = False, action_masks: Any = None) -> tuple[Tensor, ...]:  # type: ignore[override]
        choices, values = self.network(obs)
        actions = choices.mode() if deterministic else choices.sample()
        log_probs = choices.log_prob(actions)
        if not (log_probs.sum() + values.sum()).isfinite():
            raise DivergedError("the network's outputs are no longer finite")
        return actions, values, log_probs

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        choices, values = self.network(obs)
        return values, choices.log_prob(actions), choices.entropy()

    def predict_values(self, obs: Any) -> Tensor:
        values: Tensor = self.network(obs)[1]
        return values

    def _predict(self, observation: Any, deterministic: bool = False, action_masks: Any = None) -> Tensor:
        return self.forward(observation, deterministic)[0]


class LeanBuffer(MaskableDictRolloutBuffer):
    """Observations keep their own types and are written once, into arrays that last the whole run.

    The stock buffer makes new ones for every rollout, holds masks as floats, and copies all to reorder it.
    """

    def reset(self) -> None:
        shape = self.buffer_size, self.n_envs
        if not hasattr(self, "observations"):
            boxes = self.observation_space.items()
            self.observations = {key: np.zeros(shape + (box.shape or ()), box.dtype) for key, box in boxes}
            self.actions = np.zeros(shape, np.int64)
            self.rewards, self.episode_starts, self.values, self.log_probs, self.advantages = np.zeros(
                (5, *shape), np.float32
            )
        self.pos, self.full = 0, False

    def add(  # type: ignore[override]
        self, obs: Any, action: Any, reward: Any, start: Any, value: Tensor, log_prob: Tensor, **_: Any
    ) -> None:
        step = self.pos
        for key, stored in self.observations.items():
            stored[step] = obs[key]
        self.actions[step], self.rewards[step], self.episode_starts[step] = action[:, 0], reward, start
        self.values[step], self.log_probs[step] = value.cpu().numpy(), log_prob.cpu().numpy()
        self.pos += 1
        self.full = self.pos == self.buffer_size

    def get(self, batch_size: int | None = None) -> Iterator[MaskableDictRolloutBufferSamples]:  # type: ignore[override]
        order = torch.randperm(self.buffer_size * self.n_envs)
        for rows in torch.split(order, batch_size or len(order)):
            columns = self.actions, self.values, self.log_probs, self.advantages, self.returns
            actions, values, log_probs, advantages, returns = (self._take(column, rows) for column in columns)
            observations = {key: self._take(stored, rows) for key, stored in self.observations.items()}
            mask = observations["action_mask"]
            yield MaskableDictRolloutBufferSamples(
                observations, actions, values, log_probs, advantages, returns, mask
            )

    def _take(self, stored: NDArray[Any], rows: Tensor) -> Tensor:
        return torch.from_numpy(stored).flatten(0, 1).index_select(0, rows).to(self.device)

    def agreement(self) -> NDArray[np.bool_]:
        """Where the action played was the teacher's."""
        agreed: NDArray[np.bool_] = self.actions == self.observations[TEACHER]
        return agreed
