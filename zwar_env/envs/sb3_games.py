"""One game of the SB3 batch, as `get_attr`, `set_attr` and `env_method` meet it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.game import Game
from .runner.options import refusal
from .runner.policy import Player
from .vector import SideVectorEnv

# What a single environment has too, and is the same for all the games.
SHARED = ("render_mode", "metadata", "info_counts", "spec", "level", "level_for", "set_players", "close")
SETTABLE = SHARED[:3]


class BatchedGame:
    """It has the members of a single environment, but for `reset` and `step`, and keeps the user's own."""

    def __init__(self, env: SideVectorEnv, index: int) -> None:
        self._env, self._index = env, index
        self.observation_space, self.action_space = env.single_observation_space, env.single_action_space

    def __getattr__(self, name: str) -> Any:
        if name in SHARED:
            return getattr(self._env, name)
        raise AttributeError(f"a game of the native batch has no {name!r} of its own")

    def get_wrapper_attr(self, name: str) -> Any:
        return getattr(self, name)

    def set_wrapper_attr(self, name: str, value: Any) -> None:
        if name in SHARED or name in ("observation_space", "action_space") or hasattr(BatchedGame, name):
            raise AttributeError(f"{name!r} cannot be set for a game of the native batch")
        if reason := refusal(name, self._env.runner.fixed_options):
            raise AttributeError(reason)
        setattr(self, name, value)

    def action_masks(self) -> NDArray[np.bool_]:
        runner = self._env.runner
        mask: NDArray[np.bool_] = runner.observe(runner.view, [self._index])["action_mask"][0].astype(bool)
        return mask

    def sample_action(self) -> int:
        return self._env.runner.batch.actions(-1, [self._index]).item()

    def bot_action(self, name: Player = "scripted") -> int:
        return self._env.bot_actions(name, [self._index]).item()

    def counts(self) -> dict[str, int]:
        return {name: column.item(self._index) for name, column in self._env.counts().items()}

    def render(self) -> Any:
        return self._env.renderer.render([self._index], self._env.metadata["render_fps"])[0]

    @property
    def game(self) -> Game:
        return self._env.game(self._index)

    @property
    def seat(self) -> str:
        return self._env.runner.seat_name(self._index)
