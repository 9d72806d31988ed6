"""Masked PPO in TorchRL, on the native batch. Needs the `torchrl` extra."""

import gymnasium as gym
import torch
import tyro
from tensordict.nn import TensorDictModule
from torchrl.collectors import Collector
from torchrl.envs import DTypeCastTransform, GymWrapper
from torchrl.modules import MLP, MaskedCategorical, ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

import zwar_env  # noqa: F401 - registers the ids

GAMMA, BATCH = 0.999, 2048


def main(steps: int = 100 * BATCH) -> None:
    games = gym.make_vec(
        "ZWar/Heroes-v0",
        32,
        scenario="first-steps",
        view="flat",
        shaping=1.0,
        gamma=GAMMA,
        on_illegal="raise",
        autoreset_mode=gym.vector.AutoresetMode.DISABLED,  # TorchRL resets the games itself
    )
    env = GymWrapper(games, categorical_action_encoding=True)
    env = env.append_transform(DTypeCastTransform(torch.int8, torch.bool, ["action_mask"], in_keys_inv=[]))
    env.set_seed(0)

    inputs, actions = env.observation_spec["observation"].shape[-1], env.action_spec.n
    actor = ProbabilisticActor(
        TensorDictModule(MLP(inputs, actions, num_cells=[128, 128]), ["observation"], ["logits"]),
        in_keys={"logits": "logits", "mask": "action_mask"},
        distribution_class=MaskedCategorical,
        return_log_prob=True,
    )
    critic = ValueOperator(MLP(inputs, 1, num_cells=[128, 128]), ["observation"])
    advantage = GAE(gamma=GAMMA, lmbda=0.95, value_network=critic)
    ppo = ClipPPOLoss(actor, critic, normalize_advantage=True)
    optimizer = torch.optim.Adam(ppo.parameters(), 3e-4)

    collector = Collector(env, actor, frames_per_batch=BATCH, total_frames=steps)
    for rollout in collector:
        with torch.no_grad():
            batch = advantage(rollout).reshape(-1)
        for rows in torch.cat([torch.randperm(BATCH) for _ in range(3)]).view(-1, 512):
            losses = ppo(batch[rows])
            optimizer.zero_grad()
            (losses["loss_objective"] + losses["loss_critic"] + losses["loss_entropy"]).backward()
            optimizer.step()
        print(f"{int(batch['next', 'done'].sum())} episodes ended; critic's loss {losses['loss_critic']:.4f}")
    collector.shutdown()


if __name__ == "__main__":
    tyro.cli(main)
