"""Masked multi-agent PPO in RLlib, with one network for each side. Needs the `ray` extra."""

from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zwar_env.core.errors import did_you_mean, needing_extra
from zwar_env.core.files.documents import PathLike
from zwar_env.envs.rllib import RLlibEnv
from zwar_env.envs.runner.policy import Observations

with needing_extra("ray", "the RLlib recipe"):
    import torch
    from ray.rllib.algorithms.ppo import PPOConfig
    from ray.rllib.core.columns import Columns
    from ray.rllib.core.rl_module.apis import ValueFunctionAPI
    from ray.rllib.core.rl_module.multi_rl_module import MultiRLModuleSpec
    from ray.rllib.core.rl_module.rl_module import RLModule, RLModuleSpec
    from ray.rllib.core.rl_module.torch import TorchRLModule
    from torch import nn

FORBIDDEN = -1e9  # finite, since the entropy and the KL divergence multiply it by a probability of 0
MODULES = "learner_group/learner/rl_module"  # where a checkpoint keeps the networks


class MaskedModule(TorchRLModule, ValueFunctionAPI):
    """A small network on the local or the entity view, which gives a forbidden action no probability."""

    def setup(self) -> None:
        space = self.observation_space["observation"]
        width = self.model_config.get("width", 256)
        self.register_buffer("highs", torch.tensor(space.high, dtype=torch.float32))
        self.view = "local" if "features" in self.observation_space.spaces else "entities"
        if self.view == "local":
            self.planes = nn.Sequential(nn.Conv2d(space.shape[0], 32, 3, stride=2), nn.ReLU(), nn.Flatten())
            inputs = self.planes(self.highs[None]).shape[1] + self.observation_space["features"].shape[0]
        else:
            inputs = space.shape[0]
        self.trunk = nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU())
        self.logits, self.value = nn.Linear(width, int(self.action_space.n)), nn.Linear(width, 1)

    def _embed(self, batch: dict[str, Any]) -> Any:
        seen = batch[Columns.OBS]
        scaled = seen["observation"] / self.highs.clamp(min=1)
        if self.view == "entities":
            return self.trunk(scaled)
        return self.trunk(torch.cat([self.planes(scaled), seen["features"]], 1))

    def _forward(self, batch: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        embeddings = self._embed(batch)
        logits = self.logits(embeddings).masked_fill(batch[Columns.OBS]["action_mask"] == 0, FORBIDDEN)
        return {Columns.ACTION_DIST_INPUTS: logits} | (
            {Columns.EMBEDDINGS: embeddings} if torch.is_grad_enabled() else {}
        )

    def compute_values(self, batch: dict[str, Any], embeddings: Any = None) -> Any:
        return self.value(self._embed(batch) if embeddings is None else embeddings).squeeze(-1)


def ppo_config(
    scenario: Any = "hold-out", *, env_runners: int = 2, gamma: float = 0.999, **options: Any
) -> PPOConfig:
    """A configuration to build or to change. The options are those of `aec_env`.

    The modules are named after the sides. Seats left out of `seats` are played by `opponent` and `teammates`.
    """
    if options.get("view", "local") not in ("local", "entities"):
        raise ValueError(
            f"the recipe's network reads the local view or the entities, not {options['view']!r}"
        )
    env_config = {"scenario": scenario, "gamma": gamma, "on_illegal": "raise"} | options
    with closing(RLlibEnv(env_config)) as env:  # a mistake raises here, and not in a remote runner
        sides = env.sides
    return (
        PPOConfig()
        # RLlib's check of an environment samples actions without the mask.
        .environment(RLlibEnv, env_config=env_config, disable_env_checking=True)
        # A seat may wait many steps for its reward, which a cut in mid-episode would part from its action.
        .env_runners(num_env_runners=env_runners, num_envs_per_env_runner=4, batch_mode="complete_episodes")
        .multi_agent(policies=set(sides.values()), policy_mapping_fn=lambda agent, *_, **__: sides[agent])
        .rl_module(
            rl_module_spec=MultiRLModuleSpec(
                rl_module_specs={side: RLModuleSpec(MaskedModule, model_config={}) for side in sides.values()}
            )
        )
        .training(
            gamma=gamma,
            lambda_=0.95,
            lr=3e-4,
            train_batch_size_per_learner=4096,
            minibatch_size=512,
            num_epochs=3,
            entropy_coeff=0.01,
            vf_loss_coeff=0.5,
            grad_clip=0.5,
            use_kl_loss=False,
        )
    )


class RLlibPolicy:
    """One side's network from a checkpoint, as a policy that takes its likeliest action. It starts no Ray.

    RLlib's checkpoints are pickles: load only those that you trust.
    """

    def __init__(self, checkpoint: PathLike, side: str = "heroes") -> None:
        modules = Path(checkpoint).resolve() / MODULES
        if not modules.is_dir():
            raise ValueError(f"there is no RLlib checkpoint at {checkpoint}")
        sides = sorted(path.name for path in modules.iterdir() if path.is_dir())
        if side not in sides:
            raise ValueError(f"{checkpoint} has no network for {side!r}{did_you_mean(side, sides)}")
        self.module = RLModule.from_checkpoint(str(modules / side))
        self.view: str = self.module.view

    def act(self, observations: Observations, games: NDArray[np.int64], starts: NDArray[np.bool_]) -> Any:
        seen = {key: torch.from_numpy(array) for key, array in observations.items()}
        with torch.no_grad():
            return (
                self.module.forward_inference({Columns.OBS: seen})[Columns.ACTION_DIST_INPUTS]
                .argmax(1)
                .numpy()
            )
