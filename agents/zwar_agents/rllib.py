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
from zwar_env.envs.vector import AllSeatsVectorEnv

from .training.advantages import advantages_of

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
GAMES, ROLLOUT, BATCH, BITS = 256, 32, 512, 512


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
            for name, numbers in self.model_config["inputs"].items():
                self.register_buffer(name, torch.tensor(numbers))
            inputs = len(self.tested) + len(self.varying)
        self.trunk = nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU())
        self.logits, self.value = nn.Linear(width, int(self.action_space.n)), nn.Linear(width, 1)

    def _embed(self, batch: dict[str, Any]) -> Any:
        seen = batch[Columns.OBS]
        if self.view == "entities":
            numbers = (seen["observation"].index_select(1, self.varying) - self.mean) * self.scale
            return self.trunk(
                torch.cat([numbers, seen["observation"].index_select(1, self.tested) == self.values], 1)
            )
        scaled = seen["observation"] / self.highs.clamp(min=1)
        return self.trunk(torch.cat([self.planes(scaled), seen["features"]], 1))

    def _forward(self, batch: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        embeddings = self._embed(batch)
        logits = self.logits(embeddings).masked_fill(batch[Columns.OBS]["action_mask"] == 0, FORBIDDEN)
        return {Columns.ACTION_DIST_INPUTS: logits} | (
            {Columns.EMBEDDINGS: embeddings} if torch.is_grad_enabled() else {}
        )

    def compute_values(self, batch: dict[str, Any], embeddings: Any = None) -> Any:
        return self.value(self._embed(batch) if embeddings is None else embeddings).squeeze(-1)


def _batch_of(env_config: dict[str, Any], games: int) -> AllSeatsVectorEnv:
    """The games of an RLlib environment, in the native batch."""
    options = {name: value for name, value in env_config.items() if name not in ("max_cycles", "num_envs")}
    return AllSeatsVectorEnv(games, autoreset_mode="SameStep", **options)


def _inputs(env_config: dict[str, Any]) -> dict[str, list[Any]]:
    """The entries of the entity view that vary in the bot's games, and their commonest values."""
    with closing(_batch_of(env_config, 32)) as envs:
        envs.reset(seed=0)
        seen = np.concatenate([envs.step(envs.bot_actions())[0]["observation"] for _ in range(400)])
    shares = np.stack([np.bincount(column, minlength=256) for column in seen.view(np.uint8).T]) / len(seen)
    tested, values = np.divmod(np.argsort(-shares * (1 - shares), axis=None)[:BITS], 256)
    varying = np.flatnonzero(shares.max(axis=1) < 0.9)
    inputs = {"tested": tested, "values": values.astype(np.int8), "varying": varying}
    inputs |= {"mean": seen[:, varying].mean(axis=0), "scale": 0.5 / seen[:, varying].std(axis=0)}
    return {name: numbers.tolist() for name, numbers in inputs.items()}


def ppo_config(
    scenario: Any = "hold-out", *, env_runners: int = 2, gamma: float = 0.999, **options: Any
) -> PPOConfig:
    """A configuration to build or to change. The options are those of `aec_env`.

    The modules are named after the sides. Seats left out of `seats` are played by `opponent` and `teammates`.
    """
    if options.setdefault("view", "entities") not in ("local", "entities"):
        raise ValueError(
            f"the recipe's network reads the local view or the entities, not {options['view']!r}"
        )
    env_config = {"scenario": scenario, "gamma": gamma, "on_illegal": "raise"} | options
    with closing(RLlibEnv(env_config)) as env:  # a mistake raises here, and not in a remote runner
        sides = env.sides
    model = {"inputs": _inputs(env_config)} if options["view"] == "entities" else {}
    return (
        PPOConfig()
        # RLlib's check of an environment samples actions without the mask.
        .environment(RLlibEnv, env_config=env_config, disable_env_checking=True)
        # A seat may wait many steps for its reward, which a cut in mid-episode would part from its action.
        .env_runners(num_env_runners=env_runners, num_envs_per_env_runner=4, batch_mode="complete_episodes")
        .multi_agent(policies=set(sides.values()), policy_mapping_fn=lambda agent, *_, **__: sides[agent])
        .rl_module(
            rl_module_spec=MultiRLModuleSpec(
                rl_module_specs={
                    side: RLModuleSpec(MaskedModule, model_config=model) for side in sides.values()
                }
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


def imitate(algorithm: Any, steps: int, teacher: str = "scripted", learning_rate: float = 2e-3) -> None:
    """Start each network of a built algorithm from a teacher, so that PPO has wins to learn from.

    The networks play in the native batch, the teacher labels what they meet (DAgger), and the values are
    fitted to the same games.
    """
    config = algorithm.config
    modules = {side: algorithm.get_module(side) for side in config.policies}
    optimiser = torch.optim.Adam([weight for module in modules.values() for weight in module.parameters()])
    rounds = -(-steps // (GAMES * ROLLOUT))
    with closing(_batch_of(config.env_config, GAMES)) as envs:
        envs.reset(seed=config.seed)
        for done in range(rounds):
            optimiser.param_groups[0]["lr"] = learning_rate * (1 - done / rounds)
            seen, sides, advice, returns = _lesson(envs, modules, teacher, config.gamma, config.lambda_)
            for side, module in modules.items():
                own = torch.from_numpy(np.flatnonzero(sides == side))
                for rows in own[torch.randperm(len(own))].split(BATCH) if len(own) else ():
                    batch = {Columns.OBS: {key: column[rows] for key, column in seen.items()}}
                    out = module.forward_train(batch)
                    values = module.compute_values(batch, out[Columns.EMBEDDINGS])
                    loss = nn.functional.cross_entropy(out[Columns.ACTION_DIST_INPUTS], advice[rows])
                    optimiser.zero_grad()
                    (loss + (values - returns[rows]).square().mean()).backward()
                    optimiser.step()
    weights = {side: module.get_state() for side, module in modules.items()}
    algorithm.set_state({"learner_group": {"learner": {"rl_module": weights}}})


@torch.no_grad()
def _lesson(
    envs: AllSeatsVectorEnv, modules: dict[str, Any], teacher: str, gamma: float, gae_lambda: float
) -> tuple[dict[str, Any], NDArray[Any], Any, Any]:
    """A rollout's observations, with the side asked, the teacher's action and the return of each."""
    sides, seen, rewards, ended = np.array([seat.side for seat in envs.seats]), [], [], []
    columns, advice, actions = np.zeros((3, ROLLOUT + 1, GAMES), np.int64)
    values = np.zeros((ROLLOUT + 1, GAMES), np.float32)
    for step in range(ROLLOUT + 1):
        shown = {key: torch.from_numpy(array) for key, array in envs.observe().items()}
        columns[step], advice[step] = envs.to_act, envs.bot_actions(teacher)
        for side, module in modules.items():
            if len(games := np.flatnonzero(sides[columns[step]] == side)):
                units = module._embed({Columns.OBS: {key: column[games] for key, column in shown.items()}})
                logits = module.logits(units).masked_fill(shown["action_mask"][games] == 0, FORBIDDEN)
                sums = logits.softmax(1).cumsum(1)
                actions[step, games] = torch.searchsorted(
                    sums, (1 - torch.rand(len(games), 1)) * sums[:, -1:]
                )[:, 0]
                values[step, games] = module.value(units)[:, 0]
        if step < ROLLOUT:
            _, paid, terminated, truncated, _ = envs.step(actions[step])
            seen.append(shown)
            rewards.append(paid)
            ended.append(terminated | truncated)
    advantages, _ = advantages_of(columns, values, np.array(rewards), np.array(ended), gamma, gae_lambda)
    observations = {key: torch.cat([shown[key] for shown in seen]) for key in seen[0]}
    labels = (torch.from_numpy(column.ravel()) for column in (advice[:-1], advantages + values[:-1]))
    return observations, sides[columns[:-1].ravel()], next(labels), next(labels)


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
