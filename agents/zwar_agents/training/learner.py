"""One side's network and its optimiser: what it learns from a rollout, by imitation or by PPO."""

from collections import defaultdict
from concurrent.futures import Executor
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from zwar_env.core.network.player import Network

from ..networks.kinds import AnyNetwork, inputs_for
from ..networks.policy import NetworkPolicy
from ..networks.sparse import SparseNetwork
from ..networks.weights import Weights
from .config import TrainConfig
from .rollouts import Samples

LEAST_SHARD = 1024  # decisions for one thread, which pays for a gradient of every row
EPSILON = 1e-4  # of Adam. At the usual 1e-8, noise alone would move rows that are seldom met as far as any.

Shard = tuple[NDArray[np.intp], NDArray[np.float32]]  # rows of the samples, and their weights


class DivergedError(ValueError):
    """The updates have ruined the network."""


@dataclass(frozen=True)
class Lesson:
    """How a rollout is learnt from, with some share of the budget spent."""

    phase: str
    rate: float
    batch_size: int
    epochs: int
    teacher_loss: float
    teacher_bonus: float = 0.0

    @classmethod
    def at(cls, used: float, config: TrainConfig) -> "Lesson":
        if used < config.imitation:
            left = 1 - used / config.imitation
            rate = left * config.imitation_learning_rate + (1 - left) * config.learning_rate
            return cls("imitation", rate, config.imitation_batch_size, 1, 1.0)
        left = (1 - used) / (1 - config.imitation)
        teaching = max(0, 2 * left - 1) * config.teacher_loss, left * config.teacher_bonus
        return cls("PPO", left * config.learning_rate, config.batch_size, config.n_epochs, *teaching)

    @property
    def needs_teacher(self) -> bool:
        return bool(self.teacher_loss or self.teacher_bonus)


class Learner:
    def __init__(self, config: TrainConfig, network: AnyNetwork, device: torch.device, seed: int) -> None:
        self.config, self.network, self.device = config, network.to(device).eval(), device
        self.parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
        self.optimizer = torch.optim.Adam(self.parameters, config.learning_rate, eps=EPSILON, fused=True)
        self.shuffler = np.random.default_rng(seed)
        self.magnet: AnyNetwork | None = None
        self._since_magnet = 0

    def player(self) -> Network | NetworkPolicy:
        """The network as it stands. Ours plays in compiled code."""
        network, delegate = self.network, self.config.delegate
        if not isinstance(network, SparseNetwork):
            return NetworkPolicy(network, delegate=delegate)
        return Network(network.ruleset, network.weights(), whole_view=network.whole_view, delegate=delegate)

    def learn(self, samples: Samples, lesson: Lesson, threads: Executor) -> dict[str, float]:
        """Returns the means of the losses and the like."""
        measures = defaultdict(list)
        if lesson.needs_teacher:
            agreed = samples.actions == samples.advice
            bonus = lesson.teacher_bonus * samples.advantages.std() * agreed
            samples = replace(samples, advantages=(samples.advantages + bonus).astype(np.float32))
            measures["rollout/agreement"].append(agreed.mean())
        if self.config.magnet_loss and lesson.phase == "PPO":
            self._move_magnet(len(samples))
        self.optimizer.param_groups[0]["lr"] = lesson.rate
        for _ in range(lesson.epochs):
            order = self.shuffler.permutation(len(samples))
            for batch in np.array_split(order, -(-len(order) // lesson.batch_size)):
                for name, value in self._step(samples, batch, lesson, threads).items():
                    measures[name].append(value)
        with torch.no_grad():  # so that no save replaces a sound network with a ruined one
            choices, values = self.network(inputs_for(self.network, samples.take(order[:64]).observations))
        if not (choices.log_probs.sum() + values.sum()).isfinite():
            raise DivergedError("the network's outputs are no longer finite")
        return {name: float(np.mean(values)) for name, values in measures.items()}

    def _move_magnet(self, steps: int) -> None:
        """A resumed run takes a new one."""
        if self.magnet is None or self._since_magnet >= self.config.magnet_steps:
            self.magnet, self._since_magnet = deepcopy(self.network), 0
        self._since_magnet += steps

    def _thinned(self, samples: Samples, batch: NDArray[np.intp], lesson: Lesson) -> Shard:
        """The decisions to learn from, and their weights, with which the gradient keeps its expectation.

        The policy's gradient grows with the advantage and with the chance that another action had. The value
        loses little, since neighbouring decisions tell it nearly the same.
        """
        if not self.config.thinning or lesson.phase != "PPO":
            return batch, np.full(len(batch), 1 / len(batch), np.float32)
        advantages = samples.advantages[batch]
        stakes = -np.expm1(samples.log_chances[batch]) * np.abs(advantages - advantages.mean())
        chances = np.minimum(1, (1 - self.config.thinning) * (1 + stakes / (stakes.mean() + 1e-12)))
        kept = self.shuffler.random(len(batch)) < chances
        kept[chances.argmax()] = True  # so that no batch is empty
        return batch[kept], (1 / (len(batch) * chances[kept])).astype(np.float32)

    def _step(
        self, samples: Samples, batch: NDArray[np.intp], lesson: Lesson, threads: Executor
    ) -> dict[str, float]:
        """One gradient step. Ours gives each thread a shard of the batch; any other network uses torch's."""
        sharded = isinstance(self.network, SparseNetwork)
        rows, weights = self._thinned(samples, batch, lesson)
        count = max(1, min(self.config.thread_count * sharded, len(rows) // LEAST_SHARD))
        advantages = samples.advantages[batch]
        work = partial(self._gradients, samples, lesson, advantages.mean(), advantages.std() + 1e-8)
        shards = zip(np.array_split(rows, count), np.array_split(weights, count), strict=True)
        (gradients, sums), *others = (threads.map if count > 1 else map)(work, shards)
        for more, more_sums in others:
            for gradient, addend in zip(gradients, more, strict=True):
                gradient += addend
            sums = {name: sums[name] + more_sums[name] for name in sums}
        for parameter, gradient in zip(self.parameters, gradients, strict=True):
            parameter.grad = gradient.contiguous()
        if not torch.nn.utils.clip_grad_norm_(self.parameters, self.config.max_grad_norm).isfinite():
            raise DivergedError("the gradient is no longer finite")
        self.optimizer.step()
        return sums

    def _gradients(
        self, samples: Samples, lesson: Lesson, mean: float, spread: float, part: Shard
    ) -> tuple[tuple[Tensor, ...], dict[str, float]]:
        """Some rows' part in the gradient, and in the measures, of a batch."""
        config, shard = self.config, samples.take(part[0])
        on_device = partial(torch.as_tensor, device=self.device)
        inputs, weights = inputs_for(self.network, shard.observations), on_device(part[1])
        choices, values = self.network(inputs)
        terms = {"train/value_loss": (config.vf_coef, (values - on_device(shard.returns)).square())}
        if lesson.teacher_loss:
            taught = choices.log_prob(on_device(shard.advice)).lerp(choices.mean_log_prob(), config.doubt)
            terms["train/teacher_loss"] = lesson.teacher_loss, -taught
        if lesson.phase == "PPO":
            advantages = on_device((shard.advantages - mean) / spread)
            change = choices.log_prob(on_device(shard.actions)) - on_device(shard.log_chances)
            ratio = change.exp()
            clipped = ratio.clamp(1 - config.clip_range, 1 + config.clip_range)
            terms["train/policy_loss"] = 1, -torch.minimum(ratio * advantages, clipped * advantages)
            terms["train/entropy"] = -config.ent_coef, choices.entropy()
            terms["train/approx_kl"] = 0, (ratio - 1 - change).detach()
        if self.magnet is not None:
            with torch.no_grad():
                earlier, _ = self.magnet(inputs)
            terms["train/magnet_loss"] = config.magnet_loss, choices.divergence_from(earlier)
        means = {name: each @ weights for name, (_, each) in terms.items()}
        loss = torch.stack([weight * means[name] for name, (weight, _) in terms.items() if weight]).sum()
        gradients = torch.autograd.grad(loss, self.parameters, allow_unused=True, materialize_grads=True)
        return gradients, {name: float(value.detach()) for name, value in means.items()}

    def tensors(self) -> dict[str, NDArray[Any]]:
        """The weights and Adam's moments, by name."""
        tensors = {f"network/{name}": tensor for name, tensor in self.network.state_dict().items()}
        for index, moments in self.optimizer.state_dict()["state"].items():
            tensors |= {f"adam/{index}/{name}": tensor for name, tensor in moments.items()}
        return {name: tensor.numpy(force=True) for name, tensor in tensors.items()}

    def restore(self, tensors: Weights) -> None:
        weights: dict[str, Tensor] = {}
        moments: dict[int, dict[str, Tensor]] = defaultdict(dict)
        for key, array in tensors.items():
            part, _, name = key.partition("/")
            if part == "network":
                weights[name] = torch.tensor(array)
            else:
                number, _, moment = name.partition("/")
                moments[int(number)][moment] = torch.tensor(array)
        self.network.load_state_dict(weights)
        for index, own in moments.items():  # the fused optimiser would read past a tensor that is too short
            if any(own[name].shape != self.parameters[index].shape for name in ("exp_avg", "exp_avg_sq")):
                raise TypeError(f"Adam's moments {index} have the wrong shape")
        self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": dict(moments)})
