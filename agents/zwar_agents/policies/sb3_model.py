"""A saved Stable-Baselines3 model as a policy. Loading one runs its pickles."""

import io
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.save_util import load_from_zip_file

from zwar_env import Game
from zwar_env.core.batch.buffers import VIEWS
from zwar_env.core.files.documents import printable
from zwar_env.core.rules import Level
from zwar_env.envs.runner.policy import Observations


class SB3Policy:
    """Takes the best legal action of an actor-critic or a DQN, with or without masks or memory."""

    def __init__(self, file: Path, level: Level) -> None:
        self.content = file.read_bytes()  # which is all that a copy needs
        self.memories: dict[int, tuple[torch.Tensor, ...]] = {}  # of a recurrent model, by game
        try:
            network = self.network
        except Exception as error:  # a pickle may raise anything
            raise ValueError(printable(f"cannot load {file}: {type(error).__name__}: {error}")) from error
        space, game = network.observation_space, Game(level, 0)
        parts = space.spaces if isinstance(space, spaces.Dict) else {"observation": space}
        wanted = {key: part.shape for key, part in parts.items()}
        shapes = {view: {key: seen.shape for key, seen in game.observe(view=view).items()} for view in VIEWS}
        fitting = [view for view in VIEWS if wanted.items() <= shapes[view].items()]
        if not fitting or network.action_space != spaces.Discrete(level.ruleset.actions):
            raise ValueError(
                printable(f"{file} takes {wanted} and plays {network.action_space}, which fits no view of ")
                + printable(f"{level.name}: it was trained on another game, or under a wrapper")
            )
        self.view = fitting[0]

    @cached_property
    def network(self) -> Any:
        data: Any
        data, parameters, _ = load_from_zip_file(io.BytesIO(self.content), device="cpu")
        with torch.random.fork_rng([]):
            network = data["policy_class"](
                data["observation_space"], data["action_space"], lambda _: 0.0, **data["policy_kwargs"]
            )
        network.load_state_dict(parameters["policy"])
        return network.eval()

    def __getstate__(self) -> dict[str, Any]:
        return {"content": self.content, "view": self.view, "memories": {}}

    def act(
        self, observations: Observations, games: NDArray[np.int64], starts: NDArray[np.bool_]
    ) -> NDArray[np.int64]:
        space = self.network.observation_space
        shown = {key: observations[key] for key in space} if isinstance(space, spaces.Dict) else None
        seen, _ = self.network.obs_to_tensor(shown or observations["observation"])
        with torch.no_grad():
            scores = self._scores(seen, games.tolist(), starts)
        return np.where(observations["action_mask"], scores.numpy(), -np.inf).argmax(axis=1)  # type: ignore[no-any-return]

    def _scores(self, seen: Any, games: list[int], starts: NDArray[np.bool_]) -> Any:
        network = self.network
        if hasattr(network, "q_net"):
            return network.q_net(seen)
        if hasattr(network, "quantile_net"):
            return network.quantile_net(seen).mean(dim=1)
        if not hasattr(network, "lstm_actor"):
            return network.get_distribution(seen).distribution.logits
        blank = (torch.zeros(network.lstm_hidden_state_shape),) * 2
        before = zip(*(self.memories.get(game, blank) for game in games), strict=True)
        choices, after = network.get_distribution(
            seen, tuple(torch.cat(part, dim=1) for part in before), torch.from_numpy(starts).float()
        )
        self.memories.update(
            zip(games, zip(*(part.split(1, dim=1) for part in after), strict=True), strict=True)
        )
        return choices.distribution.logits
