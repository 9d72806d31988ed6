"""One game as a Gymnasium environment."""

from typing import Any, SupportsIndex

import gymnasium as gym
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from ..core.seeds import checked_seed
from .one_game import OneGame
from .rendering import RENDERING, Renderer
from .runner.infos import TRUNCATED, Info
from .runner.options import refusal
from .runner.policy import Observations
from .runner.runner import Runner
from .wrappers.callers import is_last_step, time_limits, wrappers_round


class SideEnv(OneGame, gym.Env[Observations, SupportsIndex]):
    """One learner plays a side of a scenario. The options are those of docs/environments.md."""

    metadata = {**RENDERING}  # noqa: RUF012

    def __init__(
        self,
        scenario: Any = "supply-run",
        side: str = "heroes",
        render_mode: str | None = None,
        info_counts: bool = False,
        **options: Any,
    ) -> None:
        self.runner = Runner(scenario, side, 1, AutoresetMode.DISABLED, **options)
        self.renderer = Renderer(self.runner, render_mode)
        self.observation_space, self.action_space = self.runner.spaces()  # type: ignore[assignment]
        self.info_counts = info_counts
        self._over = False
        self._limits: list[Any] = []  # the `TimeLimit`s, which end an episode and do not tell it
        self._recorded = False  # by Minari's DataCollector, which needs the same keys in every info

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Info]:
        runner = self.runner
        seed = None if seed is None else checked_seed(seed)
        with runner.batch:
            runner.reset_separately([seed], [options or {}])
            self.renderer.restart()
            super().reset(seed=seed)
            self._over = False
            wrappers = wrappers_round(self)
            self._limits = time_limits(wrappers)
            self._recorded = any(getattr(each, "_record_infos", False) for each in wrappers)
            out = runner.buffers(1)
            runner.batch.observe(out)
            self._show()
            info = self._standing()
            if self._recorded:
                info["illegal_action"] = False
            return out.lend(0), info

    def step(self, action: SupportsIndex) -> tuple[Observations, float, bool, bool, Info]:
        runner = self.runner
        batch = runner.batch
        with batch:
            if self._over:
                raise ResetNeeded("the episode is over: call reset()")
            out = runner.buffers(1)
            runner.step_one(action, out)
            terminated = truncated = False
            if batch.ended:
                self._over = True
                info = runner.reporter.episode(batch, 0)
                terminated, truncated = batch.terminated.item(), batch.truncated.item()
            elif self._limits and is_last_step(self._limits):
                info = runner.reporter.so_far(batch, TRUNCATED)
            else:
                info = self._standing()
            if self._recorded or (batch.illegal_actions and batch.illegal[0]):
                info["illegal_action"] = batch.illegal.item()
            self._show()
            return out.lend(0), batch.rewards.item(), terminated, truncated, info

    def _standing(self) -> Info:
        if self._recorded:
            return self.runner.reporter.so_far(self.runner.batch, "")
        return self.counts() if self.info_counts else {}

    def set_wrapper_attr(self, name: str, value: Any, *, force: bool = True) -> bool:
        """The `set_attr` of Gymnasium's vector environments ends here, and must not just store an option."""
        settable = hasattr(self, name) and name != "level"
        if not settable and (reason := refusal(name, self.runner.fixed_options)):
            raise AttributeError(reason)
        return super().set_wrapper_attr(name, value, force=force)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, where MaskablePPO looks for them."""
        mask: NDArray[np.bool_] = self.runner.batch.masks()[0]
        return mask

    @property
    def seat(self) -> str:
        """The name of the seat that the observation is for."""
        return self.runner.seat_name(0)
