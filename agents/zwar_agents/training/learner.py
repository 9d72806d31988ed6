"""One side's network with its games and optimiser: a rollout, then an update."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.utils import ConstantSchedule, obs_as_tensor
from torch import Tensor

from zwar_env import sb3_vec_env

from ..checkpoint import load_network, save_checkpoint
from ..networks.generic import make_network
from .config import TrainConfig
from .imitation import favour_teacher, imitate
from .inputs import Inputs
from .ppo import LeanBuffer, NetworkActorCritic
from .reporting import Point, Record
from .teacher_env import Lessons


class Learner:
    def __init__(
        self,
        config: TrainConfig,
        inputs: Inputs,
        device: torch.device,
        saved: Mapping[str, Any] | None = None,
    ) -> None:
        """`saved` are the `facts` of the run so far: after it come new games, and not the first again."""
        self.config, self.inputs = config, inputs
        steps = saved["steps"] if saved else 0
        seed = (
            int(np.random.SeedSequence([config.seed, steps]).generate_state(1)[0]) if steps else config.seed
        )
        torch.manual_seed(seed)
        options = inputs.env_options(config)
        options.update(side=config.side, shaping=config.shaping, gamma=config.gamma)
        games = sb3_vec_env(inputs.env_id(config.side), config.num_envs, on_illegal="raise", **options)
        self.games, self.level = games.env, games.env.level
        if saved:  # the checkpoint that the run began from may be gone by now
            self.network = make_network(self.level.ruleset.layout, **saved["network"])
        elif config.init is None:
            self.network = make_network(self.level.ruleset.layout, config.width, config.planes)
        else:
            self.network, _ = load_network(config.init, self.level.ruleset, config.side)
        taught = config.imitation or config.teacher_bonus or config.delegate
        self.env = Lessons(games, self.network, config.teacher if taught else None, config.delegate)
        self.model = MaskablePPO(
            NetworkActorCritic,
            self.env,
            policy_kwargs={"network": self.network.to(device)},
            rollout_buffer_class=LeanBuffer,
            learning_rate=config.learning_rate,
            n_steps=config.n_steps,
            batch_size=config.batch_size,
            n_epochs=config.n_epochs,
            gamma=config.gamma,
            gae_lambda=config.gae_lambda,
            clip_range=config.clip_range,
            ent_coef=config.ent_coef,
            vf_coef=config.vf_coef,
            max_grad_norm=config.max_grad_norm,
            seed=seed,
            device=device,
        )
        self.record = Record()
        self.model.learn(0, self.record)  # resets the games
        self.model.num_timesteps = steps
        self.earlier: list[dict[str, Any]] = []  # periods of training under other rules or opponents
        if saved:
            self.record.curve = [Point(*row) for row in saved["curve"]]
            self.earlier = [dict(period) for period in saved.get("earlier", ())]

    @property
    def steps(self) -> int:
        return self.model.num_timesteps

    def improve(self, used: float) -> str:
        """Play a rollout and learn from it, with this share of the budget spent. Returns the phase."""
        phase = self._update(used)
        # A ruined network raises here, before any save can replace a sound one.
        with torch.no_grad():
            seen = obs_as_tensor(cast(Any, self.model._last_obs), self.model.device)
            self.model.policy(seen, deterministic=True)
        return phase

    def _update(self, used: float) -> str:
        config, model, buffer = self.config, self.model, self.model.rollout_buffer
        assert isinstance(buffer, LeanBuffer)
        self.env.kept_shaping = (1 - used) * config.kept_shaping
        model.collect_rollouts(self.env, self.record, buffer, config.n_steps, use_masking=False)
        if self.env.teacher:
            model.logger.record("rollout/agreement", buffer.agreement().mean())
        if used < config.imitation:
            left = 1 - used / config.imitation
            rate = left * config.imitation_learning_rate + (1 - left) * config.learning_rate
            imitate(model, self.network, buffer, config.imitation_batch_size, rate)
            return "imitation"
        left = (1 - used) / (1 - config.imitation)
        favour_teacher(buffer, left * config.teacher_bonus)
        model.lr_schedule = ConstantSchedule(left * config.learning_rate)
        model.train()
        return "PPO"

    def end_period(self, period: Mapping[str, Any]) -> None:
        """Record under what the steps so far were played."""
        if self.steps > max((each["steps"] for each in self.earlier), default=0):
            self.earlier.append({"steps": self.steps, **period})

    def save(self, folder: Path, seconds: float) -> Path:
        """Write the checkpoint into a folder."""
        config = self.config
        facts: dict[str, Any] = {"env_id": self.inputs.env_id(config.side), "seed": config.seed}
        facts |= {"config": config.as_dict(), "steps": self.steps, "seconds": round(seconds, 1)}
        facts |= {"players": self.inputs.players, "earlier": self.earlier}
        if self.earlier and self.earlier[-1]["steps"] == self.steps:  # it has not met the present rules yet
            facts["rules_version"] = self.earlier[-1]["rules_version"]
        folder.mkdir(parents=True, exist_ok=True)
        return save_checkpoint(folder, self.network, self.level.ruleset, facts)

    def facts(self) -> dict[str, Any]:
        """With `tensors`, all that it needs to go on."""
        known = {"steps": self.steps, "network": self.network.settings}
        return known | {"curve": self.record.curve, "earlier": self.earlier}

    def tensors(self) -> dict[str, Tensor]:
        """The weights and Adam's moments, by name."""
        tensors = {f"network/{name}": tensor for name, tensor in self.network.state_dict().items()}
        for index, moments in self.model.policy.optimizer.state_dict()["state"].items():
            tensors |= {f"adam/{index}/{name}": tensor for name, tensor in moments.items()}
        return tensors

    def restore(self, tensors: Mapping[str, Tensor]) -> None:
        weights: dict[str, Tensor] = {}
        moments: dict[int, dict[str, Tensor]] = {}
        for key, tensor in tensors.items():
            part, *path = key.split("/")
            if part == "network":
                weights[path[0]] = tensor
            else:
                moments.setdefault(int(path[0]), {})[path[1]] = tensor
        self.network.load_state_dict(weights)
        optimizer = self.model.policy.optimizer
        optimizer.load_state_dict(optimizer.state_dict() | {"state": moments})

    def close(self) -> None:
        self.env.close()
        self.model.logger.close()
