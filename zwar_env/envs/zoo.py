"""One game as a PettingZoo environment, in turns or in parallel."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from pettingzoo import AECEnv, ParallelEnv

from .one_game import OneGame
from .rendering import RENDERING, Renderer
from .runner.infos import Info
from .runner.policy import Observations
from .runner.runner import Runner
from .runner.states import States

ONE_GAME = (0,)


class _Seats(OneGame):
    """What both of PettingZoo's interfaces share. A dead figure's seat stays, and all seats end together."""

    common_clock: bool  # whether shaping discounts every seat at every step

    def __init__(
        self,
        scenario: Any = "supply-run",
        render_mode: str | None = None,
        info_counts: bool = False,
        **options: Any,
    ) -> None:
        if (cap := options.pop("max_cycles", None)) is not None:  # PettingZoo's name
            if options.get("max_episode_steps") not in (None, cap):
                raise ValueError("max_cycles and max_episode_steps are one option: give one of them")
            options["max_episode_steps"] = cap
        self.info_counts = info_counts
        self.runner = runner = Runner(scenario, None, 1, AutoresetMode.DISABLED, self.common_clock, **options)
        self.renderer = Renderer(self.runner, render_mode)
        self.possible_agents = list(dict.fromkeys(seat.agent for seat in runner.lineup.seats))
        self.agents: list[str] = []
        self.observation_spaces: dict[str, spaces.Space[Any]] = {}
        self.action_spaces: dict[str, spaces.Space[Any]] = {}
        for agent in self.possible_agents:
            self.observation_spaces[agent], self.action_spaces[agent] = runner.spaces()
        self.state_space = States(runner).space()
        self._numbers: dict[str, int] = {}  # of this episode's agents
        self._columns: dict[str, int] = {}
        self._by_number: dict[int, str] = {}

    def _begin(self, seed: int | None, options: Info | None) -> None:
        runner = self.runner
        runner.reset_separately([seed], [options or {}])
        self.renderer.restart()
        seats = runner.lineup.held(runner.batch.level(0))
        if strangers := [seat.agent for seat in seats if seat.agent not in self.possible_agents]:
            self.agents = []
            raise ValueError(f"this environment has no agent {strangers[0]}")
        self._numbers = {seat.agent: seat.number for seat in seats}
        self._by_number = {seat.number: seat.agent for seat in seats}
        self._columns = {seat.agent: runner.settings["columns"].index(seat.number) for seat in seats}
        self.agents = [agent for agent in self.possible_agents if agent in self._numbers]
        self._show()

    def _play(self, agent: str, action: Any) -> tuple[dict[str, float], dict[str, Info]]:
        """Play the action of the agent that is asked, and return every agent's reward and info."""
        runner = self.runner
        batch = runner.batch
        runner.step_one(action)
        row = batch.rewards.tolist()[0]
        rewards = {each: row[column] for each, column in self._columns.items()}
        if batch.ended:
            infos = {
                each: runner.reporter.episode(batch, 0, column) for each, column in self._columns.items()
            }
            for each, info in infos.items():
                info["seat"] = runner.seat_name(0, self._numbers[each])
        else:
            infos = self._standing()
        if batch.illegal_actions and batch.illegal[0]:
            infos[agent]["illegal_action"] = True
        self._show()
        return rewards, infos

    def _standing(self) -> dict[str, Info]:
        if not self.info_counts:
            return {agent: {} for agent in self.agents}
        counts = self.counts()
        return {agent: dict(counts) for agent in self.agents}

    def _asked(self) -> str:
        return self._by_number[self.runner.batch.seat(0)]

    def _check_running(self) -> None:
        if not self.agents:
            raise ResetNeeded("no episode is running: call reset()")

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def state(self) -> NDArray[np.float32]:
        """The whole board, then the features of every seat in turn, hands included: for critics only."""
        row: NDArray[np.float32] = States(self.runner).rows("board")[0]
        return row


class TurnEnv(_Seats, AECEnv[str, Observations, Any]):
    """The agent-environment cycle: the seat that the rules ask is the agent selected."""

    metadata = {"name": "zwar_aec_v0", **RENDERING, "is_parallelizable": False}  # noqa: RUF012
    common_clock = False

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        with self.runner.batch:
            self._begin(seed, options)
            self.rewards = dict.fromkeys(self.agents, 0.0)
            self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
            self.terminations = dict.fromkeys(self.agents, False)
            self.truncations = dict.fromkeys(self.agents, False)
            self.infos = self._standing()
            self.agent_selection = self._asked()
            vars(self).pop("_skip_agent_selection", None)  # left by the last episode's dead steps

    def observe(self, agent: str) -> Observations:
        batch = self.runner.batch
        with batch:
            batch.check_settled()
            if agent not in self._numbers:
                raise ValueError(
                    f"{agent!r} has no seat in this episode; these have: {', '.join(self._numbers)}"
                )
            out = self.runner.buffers(1)
            batch.observe(out, None, None if agent == self._asked() else (self._numbers[agent],))
            return out.lend(0)

    def step(self, action: Any) -> None:
        batch = self.runner.batch
        with batch:
            self._check_running()
            agent = self.agent_selection
            if self.terminations[agent] or self.truncations[agent]:
                self._was_dead_step(action)
                return
            self.rewards, self.infos = self._play(agent, action)
            self._cumulative_rewards[agent] = 0.0
            self._accumulate_rewards()
            if batch.ended:
                self.terminations = dict.fromkeys(self.agents, batch.terminated.item())
                self.truncations = dict.fromkeys(self.agents, batch.truncated.item())
            self.agent_selection = self._asked()


class SimultaneousEnv(_Seats, ParallelEnv[str, Observations, Any]):
    """One decision a step. A seat that is not asked has only `wait` in its mask; its action is ignored."""

    metadata = {"name": "zwar_parallel_v0", **RENDERING}  # noqa: RUF012
    common_clock = True

    @property
    def to_act(self) -> str:
        """The agent whose action the next step plays."""
        self._check_running()
        return self._asked()

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Observations], dict[str, Info]]:
        with self.runner.batch:
            self._begin(seed, options)
            return self._observations(), self._standing()

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Observations], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]:
        batch = self.runner.batch
        with batch:
            asked = self.to_act
            if asked not in actions:
                raise ValueError(f"the actions hold none for {asked}, whose decision this is")
            for agent, action in actions.items():
                if agent not in self._numbers:
                    raise ValueError(f"{agent!r} has no seat in this episode")
                self.runner.checked_action(action)
            rewards, infos = self._play(asked, actions[asked])
            observations = self._observations()
            terminations = dict.fromkeys(self.agents, batch.terminated.item())
            truncations = dict.fromkeys(self.agents, batch.truncated.item())
            if batch.ended:
                self.agents = []
            return observations, rewards, terminations, truncations, infos

    def _observations(self) -> dict[str, Observations]:
        out = self.runner.buffers(len(self._numbers))
        self.runner.batch.observe(out, ONE_GAME * out.rows, list(self._numbers.values()))
        return {agent: out.lend(row) for row, agent in enumerate(self._numbers)}


def aec_env(scenario: Any = "supply-run", **options: Any) -> TurnEnv:
    """A PettingZoo environment in which the seats take turns."""
    return TurnEnv(scenario, **options)


def parallel_env(scenario: Any = "supply-run", **options: Any) -> SimultaneousEnv:
    """A PettingZoo environment in which every seat is stepped at once, and all but one wait."""
    return SimultaneousEnv(scenario, **options)
