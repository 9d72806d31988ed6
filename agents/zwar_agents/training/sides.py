"""A side that a run trains: its learner, its games against the others, and its record."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import torch
from gymnasium.vector import AutoresetMode
from torch import nn

from zwar_env.core.network.network import MOST_WIDTH
from zwar_env.envs.runner.policy import Observations, Player, resolve_player
from zwar_env.envs.vector import AllSeatsVectorEnv, SideVectorEnv

from ..checkpoint import load_checkpoint, save_checkpoint
from ..networks.kinds import AnyNetwork, make_network, weights_of
from ..networks.own import OwnNetwork, view_of_module
from ..networks.policy import view_of
from ..networks.sparse import SparseNetwork
from .config import TrainConfig
from .inputs import Inputs
from .learner import Learner
from .reporting import Point, Record
from .rollouts import Games

SURVEY_GAMES, SURVEY_STEPS = 32, 128  # in which a new network finds each entry's commonest value


def seed_after(config: TrainConfig, steps: int, purpose: int = 0) -> int:
    """A resumed run plays new games, and not its first again."""
    return int(np.random.SeedSequence([config.seed, steps, purpose]).generate_state(1)[0])


def _env_settings(config: TrainConfig, view: str) -> dict[str, Any]:
    settings = {"view": view, "shaping": config.shaping, "gamma": config.gamma, "delegate": config.delegate}
    return settings | {
        "autoreset_mode": AutoresetMode.SAME_STEP,
        "reward": config.bounties,
        "on_illegal": "raise",
        "num_threads": config.thread_count,
    }


def _survey(config: TrainConfig, inputs: Inputs, view: str, steps: int) -> Observations:
    """Positions from the scripted bot's play."""
    options = inputs.env_options(config) | _env_settings(config, view)
    options.update(opponent="scripted", teammates="scripted")
    with closing(SideVectorEnv(SURVEY_GAMES, side=config.side, **options)) as env:
        seen = [env.reset(seed=0)[0], *(env.step(env.bot_actions())[0] for _ in range(steps))][::4]
    return {key: np.concatenate([each[key] for each in seen]) for key in seen[0]}


def _first_network(config: TrainConfig, inputs: Inputs, module: nn.Module | None) -> AnyNetwork:
    ruleset = inputs.level.ruleset
    if module is not None:
        if config.init is not None:
            raise ValueError("give either a network or init, not both")
        return OwnNetwork.of(module, ruleset, _survey(config, inputs, view_of_module(module), 0))
    if config.init is not None:
        return load_checkpoint(config.init, ruleset, config.side).network()
    if config.width > MOST_WIDTH:  # a run of release 0.1.0 may have a wider one
        raise ValueError(f"width must be from 1 to {MOST_WIDTH}, not {config.width}")
    network = SparseNetwork(ruleset, config.width, config.planes)
    network.rest_on(_survey(config, inputs, "entities", SURVEY_STEPS)["observation"])
    return network


class Side:
    def __init__(
        self,
        config: TrainConfig,
        inputs: Inputs,
        device: torch.device,
        saved: Mapping[str, Any] | None = None,
        module: nn.Module | None = None,
    ) -> None:
        """`saved` are the `facts` of the run so far, and `module` is a user's own network."""
        self.config, self.inputs = config, inputs
        self.name: str = config.side
        self.steps: int = saved["steps"] if saved else 0
        seed = seed_after(config, self.steps)
        with torch.random.fork_rng([]):
            torch.manual_seed(seed)
            # The checkpoint that a resumed run began from may be gone by now.
            network = make_network(inputs.level.ruleset, saved["network"]) if saved else None
            self.network = network or _first_network(config, inputs, module)
        self.view = view_of(self.network.settings)
        self.learner = Learner(config, self.network, device, seed)
        self.teacher: Player | None = None
        if config.is_taught:
            self.teacher = resolve_player(inputs.player(config.teacher, self.name), inputs.level, self.name)
        options = inputs.env_options(config) | _env_settings(config, self.view)
        self.env = SideVectorEnv(config.num_envs - config.mirror_games, side=config.side, **options)
        self.games = Games(self.env, [config.side], config, seed)
        self.record = Record(inputs.mission_names)
        self.earlier: list[dict[str, Any]] = []  # periods of training under other rules or opponents
        if saved:
            self.record.curve = [Point(*row) for row in saved["curve"]]
            self.earlier = [dict(period) for period in saved.get("earlier", ())]

    def end_period(self, period: Mapping[str, Any]) -> None:
        """Record under what the steps so far were played."""
        if self.steps > max((each["steps"] for each in self.earlier), default=0):
            self.earlier.append({"steps": self.steps, **period})

    def save(self, folder: Path, seconds: float) -> Path:
        """Write the checkpoint into a folder."""
        config = self.config
        facts: dict[str, Any] = {"env_id": self.inputs.env_id(config.side), "seed": config.seed}
        facts |= {"config": config.as_dict(), "steps": self.steps, "seconds": round(seconds, 1)}
        facts |= {
            "delegate": self.env.runner.bench.delegated,
            "players": self.inputs.players,
            "earlier": self.earlier,
        }
        if self.earlier and self.earlier[-1]["steps"] == self.steps:  # it has not met the present rules yet
            facts["rules_version"] = self.earlier[-1]["rules_version"]
        folder.mkdir(parents=True, exist_ok=True)
        ruleset = self.inputs.level.ruleset
        return save_checkpoint(folder, weights_of(self.network), self.network.settings, ruleset, facts)

    def facts(self) -> dict[str, Any]:
        """With its learner's `tensors`, all that it needs to go on."""
        known = {"steps": self.steps, "network": self.network.settings}
        return known | {"curve": self.record.curve, "earlier": self.earlier}


def mirror_games(sides: list[Side]) -> Games:
    """The games in which the learners, as they stand, hold every seat."""
    config, inputs = sides[0].config, sides[0].inputs
    if len(views := {side.view for side in sides}) > 1:
        raise ValueError(f"mirror needs both sides to read one view, and not {' and '.join(sorted(views))}")
    env = AllSeatsVectorEnv(config.mirror_games, **inputs.scenario, **_env_settings(config, views.pop()))
    return Games(env, [seat.side for seat in env.seats], config, seed_after(config, sides[0].steps, 1))
