"""The native batch as a Stable-Baselines3 `VecEnv`. Only this module of the package needs torch."""

import time
import warnings
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import ArrayLike, NDArray
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env.base_vec_env import (
    VecEnv,
    VecEnvIndices,
    VecEnvObs,
    VecEnvStepReturn,
)

from .runner.infos import Info
from .runner.policy import Player
from .runner.reset_options import read_seeds
from .sb3_games import SETTABLE, BatchedGame
from .vector import SideVectorEnv

WHOLE_BATCH = ("set_players", "close")  # methods that no game has for itself


class SideVecEnv(VecEnv):
    """It plays as a `DummyVecEnv` of `Monitor`s does. `env` is the Gymnasium batch inside."""

    def __init__(self, env: SideVectorEnv) -> None:
        if env.autoreset_mode is not gym.vector.AutoresetMode.SAME_STEP:
            raise ValueError("Stable-Baselines3 needs AutoresetMode.SAME_STEP")
        if not env.runner.copy:
            raise ValueError(
                "Stable-Baselines3 reads an observation after the next step, so it needs copy=True"
            )
        self.env = env
        self._games = [BatchedGame(env, game) for game in range(env.num_envs)]
        self._actions: NDArray[Any] | None = None
        self._named: dict[int, deque[int]] = {}  # by game, the episode seeds that it has yet to play
        self._began = time.time()
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)
        self.metadata = env.metadata

    def set_options(self, options: list[Info] | Info | None = None) -> None:
        """Several `seeds` in one dictionary are shared out as `evaluate_policy` shares out its episodes."""
        games = self.num_envs
        if isinstance(options, Mapping):
            options = dict(options)
            if options.get("seeds") is not None and len(seeds := read_seeds(options["seeds"])) > 1:
                shares = (seeds[(game + len(seeds)) % games :: games] for game in range(games))
                options = [options | {"seeds": share or None} for share in shares]
        elif options is not None and (
            len(options) != games or not all(isinstance(own, Mapping) for own in options)
        ):
            raise ValueError(
                f"options must be one dictionary, or a list of one for each of the {games} games"
            )
        super().set_options(options)

    def reset(self) -> VecEnvObs:
        env, options = self.env, [dict(own) for own in self._options]
        named = {}
        for game, own in enumerate(options):
            if own.get("seeds") is not None:
                own["seeds"], *later = read_seeds(own["seeds"])
                if later:
                    named[game] = deque(later)
        with env.runner.batch:
            env.runner.reset_separately(self._seeds, options)
            env.renderer.restart()
            self._named = named
            self._reset_seeds()
            self._reset_options()
            self.reset_infos = self._counts() if env.info_counts else [{} for _ in self._games]
            if env.render_mode == "human":
                env.render()
            return env.observe()

    def _counts(self) -> list[Info]:
        counts = self.env.counts()
        rows = np.column_stack(list(counts.values())).tolist()
        return [dict(zip(counts, row, strict=True)) for row in rows]

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        actions, self._actions = self._actions, None
        if actions is None:
            raise RuntimeError("call step_async() before step_wait()")
        env = self.env
        runner = env.runner
        batch = runner.batch
        with batch:
            out = runner.buffers(self.num_envs)
            runner.step(actions, out)
            rewards, dones = batch.rewards[:, 0].copy(), batch.terminated | batch.truncated
            infos: list[Info] = [{"TimeLimit.truncated": False} for _ in self._games]
            ended = dones.nonzero()[0].tolist() if batch.ended else ()
            for game in ended:
                infos[game] = self._last_info(game)
            if batch.illegal_actions:
                for game in batch.illegal.nonzero()[0].tolist():
                    infos[game]["illegal_action"] = True
            if self._named and self._play_named(ended):
                batch.observe(out)
            if env.info_counts:
                for game, counts in enumerate(self._counts()):
                    if dones[game]:
                        self.reset_infos[game] = counts
                    else:
                        infos[game].update(counts)
            if env.renderer.mode == "human":
                env.render()
            return out.lend(), rewards, dones, infos

    def _play_named(self, ended: Sequence[int]) -> bool:
        """Put named episodes in place of those just drawn. A game with none left draws, and is never idle."""
        due = [game for game in ended if game in self._named]
        if due:
            seeds = [self._named[game].popleft() for game in due]
            self._named = {game: later for game, later in self._named.items() if later}
            self.env.runner.reset(None, {"seeds": seeds, "reset_mask": np.isin(range(self.num_envs), due)})
        return bool(due)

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

    def bot_actions(self, name: Player = "scripted", games: ArrayLike | None = None) -> NDArray[np.int64]:
        return self.env.bot_actions(name, games)

    def _chosen(self, indices: VecEnvIndices) -> list[BatchedGame]:
        return [self._games[game] for game in self._get_indices(indices)]

    def _check_all(self, name: str, indices: VecEnvIndices) -> None:
        if len(set(self._chosen(indices))) < self.num_envs:
            raise ValueError(f"the games of a native batch share {name!r}: leave out `indices`")

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        if method_name == "action_masks" and indices is None:  # MaskablePPO's call, before every step
            return list(self.env.action_masks(*args, **kwargs))
        if method_name in WHOLE_BATCH:
            self._check_all(method_name, indices)
            return [getattr(self.env, method_name)(*args, **kwargs)] * self.num_envs
        return [getattr(game, method_name)(*args, **kwargs) for game in self._chosen(indices)]

    def has_attr(self, attr_name: str) -> bool:
        return hasattr(BatchedGame, attr_name) or hasattr(self._games[0], attr_name)

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(game, attr_name) for game in self._chosen(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        if attr_name in SETTABLE:
            self._check_all(attr_name, indices)
            setattr(self.env, attr_name, value)
            self.render_mode, self.metadata = self.env.render_mode, self.env.metadata
        else:
            for game in self._chosen(indices):
                game.set_wrapper_attr(attr_name, value)

    def env_is_wrapped(self, wrapper_class: type[Any], indices: VecEnvIndices = None) -> list[bool]:
        """True for `Monitor`, whose `episode` infos this gives, so that SB3 reads them."""
        return [wrapper_class is Monitor for _ in self._chosen(indices)]

    def get_images(self) -> Sequence[NDArray[Any] | None]:
        if self.render_mode != "rgb_array":
            warnings.warn(f"pictures need render_mode='rgb_array', not {self.render_mode!r}", stacklevel=2)
            return [None] * self.num_envs
        return self.env.render()

    def render(self, mode: str | None = None) -> Any:
        """The games as one tiled picture, or as text, one below the other."""
        if self.render_mode not in ("ansi", "human") or mode not in (None, self.render_mode):
            return super().render(mode)
        views = self.env.render()
        return "\n\n".join(views) if self.render_mode == "ansi" else None

    def close(self) -> None:
        self.env.close()
