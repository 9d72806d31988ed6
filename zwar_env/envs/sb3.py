"""The native batch as a Stable-Baselines3 `VecEnv`. Only this module of the package needs torch."""

import time
from collections.abc import Sequence
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env.base_vec_env import (
    VecEnv,
    VecEnvIndices,
    VecEnvObs,
    VecEnvStepReturn,
    tile_images,
)

from .infos import Info
from .vector import SideVectorEnv

# What `env_method` may call for some games only, by its name on a single environment.
BY_GAME = {"action_masks": "action_masks", "sample_action": "sample_actions", "bot_action": "bot_actions"}


class SideVecEnv(VecEnv):
    """Episodes end as under `DummyVecEnv` and `Monitor`. `env` is the Gymnasium batch inside."""

    def __init__(self, env: SideVectorEnv) -> None:
        if env.autoreset_mode is not gym.vector.AutoresetMode.SAME_STEP:
            raise ValueError("Stable-Baselines3 needs AutoresetMode.SAME_STEP")
        self.env = env
        self._actions: NDArray[Any] | None = None
        self._began = time.time()
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)

    def reset(self) -> VecEnvObs:
        observations, _ = self.env.reset(seed=self._seeds[0], options=self._batch_options())
        self._reset_seeds()
        self._reset_options()
        return observations

    def _batch_options(self) -> dict[str, Any]:
        options = dict(self._options[0])
        if "game" in options:
            options["game"] = [each.get("game") for each in self._options]
        return options

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        actions, self._actions = self._actions, None
        if actions is None:
            raise RuntimeError("call step_async() before step_wait()")
        runner = self.env.runner
        batch = runner.batch
        with batch:
            out = runner.buffers(self.num_envs)
            runner.step(actions, out)
            if self.render_mode == "human":
                self.env.render()
            infos: list[Info] = [{} for _ in range(self.num_envs)]
            if self.env.info_counts:
                for name, counts in self.env.counts().items():
                    for info, count in zip(infos, counts.tolist(), strict=True):
                        info[name] = count
            dones = batch.terminated | batch.truncated
            if batch.ended:
                for game in dones.nonzero()[0].tolist():
                    infos[game] = self._last_info(game)
            if batch.illegal_actions:
                for game in batch.illegal.nonzero()[0].tolist():
                    infos[game]["illegal_action"] = True
            return out.lend(), batch.rewards[:, 0].copy(), dones, infos

    def _last_info(self, game: int) -> Info:
        runner = self.env.runner
        batch = runner.batch
        assert batch.final is not None
        info = runner.reporter.episode(batch, game)
        seconds = round(time.time() - self._began, 6)
        info["episode"] = {"r": round(batch.returns.item(game), 6), "l": info["length"], "t": seconds}
        info["terminal_observation"] = batch.final.copy_row(game)
        info["TimeLimit.truncated"] = batch.truncated.item(game)
        return info

    def action_masks(self) -> NDArray[np.bool_]:
        """Games x actions in one array, which is quicker than `env_method`'s list."""
        return self.env.action_masks()

    def sample_actions(self) -> NDArray[np.int64]:
        return self.env.sample_actions()

    def bot_actions(self, name: str = "scripted") -> NDArray[np.int64]:
        return self.env.bot_actions(name)

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        games = self._get_indices(indices)
        if method_name in BY_GAME:
            results = getattr(self.env, BY_GAME[method_name])(*args, **kwargs)
            return list(results) if indices is None else [results[game] for game in games]
        if method_name == "render":
            return list(self.env.renderer.render(games, self.env.metadata["render_fps"]))
        if method_name == "counts":
            counts = self.env.counts()
            return [{name: column.item(game) for name, column in counts.items()} for game in games]
        if method_name not in ("set_players", "level_for") or indices is not None:
            raise AttributeError(f"the games of a native batch have no method {method_name!r} of their own")
        return [getattr(self.env, method_name)(*args, **kwargs)] * self.num_envs

    def has_attr(self, attr_name: str) -> bool:
        return attr_name in BY_GAME or attr_name == "seat" or hasattr(self.env, attr_name)

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        games = self._get_indices(indices)
        if attr_name == "game":
            return [self.env.game(game) for game in games]
        if attr_name == "seat":
            return [self.env.runner.seat_name(game) for game in games]
        if attr_name in ("observation_space", "action_space"):
            attr_name = "single_" + attr_name
        return [getattr(self.env, attr_name) for _ in games]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise ValueError("the games of a native batch share their attributes: leave out `indices`")
        setattr(self.env, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type[Any], indices: VecEnvIndices = None) -> list[bool]:
        """True for `Monitor`, whose `episode` infos this gives, so that SB3 reads them."""
        return [wrapper_class is Monitor for _ in self._get_indices(indices)]

    def get_images(self) -> Sequence[NDArray[Any] | None]:
        return self.env.render() if self.render_mode == "rgb_array" else [None] * self.num_envs

    def render(self, mode: str | None = None) -> Any:
        """The games as one tiled picture, or as text, one below the other."""
        if self.render_mode == "rgb_array":
            return tile_images(self.env.render())
        pictures = [picture for picture in self.env.render() if picture is not None]
        return "\n\n".join(pictures) if pictures else None

    def close(self) -> None:
        self.env.close()
