"""Learning from a bot. The learner plays and the bot labels what it meets, as in DAgger."""

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.utils import update_learning_rate
from torch.nn import functional

from ..networks.generic import AnyNetwork
from .ppo import LeanBuffer
from .teacher_env import TEACHER


def imitate(
    model: MaskablePPO, network: AnyNetwork, buffer: LeanBuffer, batch_size: int, rate: float
) -> None:
    """One pass over a rollout. The value head is fitted too, so that PPO starts with useful advantages."""
    optimizer = model.policy.optimizer
    update_learning_rate(optimizer, rate)
    for batch in buffer.get(batch_size):
        choices, values = network(batch.observations)
        policy_loss = -choices.log_prob(batch.observations[TEACHER]).mean()
        value_loss = functional.mse_loss(values, batch.returns)
        optimizer.zero_grad()
        torch.autograd.backward(policy_loss + model.vf_coef * value_loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), model.max_grad_norm)
        optimizer.step()
        model.logger.record_mean("imitation/loss", policy_loss.item())
        model.logger.record_mean("imitation/value_loss", value_loss.item())


def favour_teacher(buffer: LeanBuffer, bonus: float) -> None:
    """Raise the advantage of the teacher's actions, so that PPO leaves them only for a clear gain."""
    buffer.advantages += bonus * buffer.advantages.std() * buffer.agreement()
