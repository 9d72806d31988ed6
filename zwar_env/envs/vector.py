"""The native batch as a Gymnasium vector environment: for one learner, or for a caller in every seat."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from numpy.typing import ArrayLike, NDArray

from ..core.batch.buffers import Buffers
from ..core.errors import did_you_mean
from ..core.ruleset import Seat
from ..game.game import Game
from .base import BaseEnv
from .rendering import RENDERING, Renderer
from .runner.infos import Info, select, with_masks
from .runner.policy import Observations, Player
from .runner.runner import Runner
from .runner.spaces import batched
from .runner.states import States
from .wrappers.callers import wrappers_round
from .wrappers.seat_rewards import KEEP_RETURNS, SeatRewards

Step = tuple[Observations, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Info]


def _autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        choices = [known.value for known in AutoresetMode]
        raise ValueError(f"no autoreset_mode is called {mode!r}{did_you_mean(str(mode), choices)}") from None


class SideVectorEnv(BaseEnv, VectorEnv[Observations, Any, NDArray[Any]]):
    """One learner plays a side in `num_envs` games. The options are those of docs/environments.md."""

    metadata = {**RENDERING}  # noqa: RUF012
    _rewards_type: type[NDArray[Any]] = np.ndarray  # of games x seats

    def __init__(
        self,
        num_envs: int = 1,
        scenario: Any = "supply-run",
        side: str | None = "heroes",
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        info_counts: bool = False,
        **options: Any,
    ) -> None:
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.runner = Runner(scenario, side, num_envs, self.autoreset_mode, **options)
        self.renderer = Renderer(self.runner, render_mode)
        self.num_envs = int(num_envs)
        single, self.single_action_space = self.runner.spaces()
        self.single_observation_space, self.observation_space = single, batched(single, num_envs)
        self.action_space = spaces.MultiDiscrete(np.full(num_envs, self.runner.actions))
        self.info_counts = info_counts

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Info]:
        runner = self.runner
        with runner.batch:
            runner.reset(seed, options)
            self.renderer.restart((options or {}).get("reset_mask"))
            if self.render_mode == "human":
                self.render()
            if isinstance(seed, int | np.integer):
                super().reset(seed=int(seed))
            out = runner.buffers(self.num_envs)
            runner.batch.observe(out)
            return out.lend(), self._with_standing({})

    def step(
        self,
        actions: ArrayLike,
        *,
        games: ArrayLike | None = None,
        out: Mapping[str, NDArray[Any]] | None = None,
    ) -> Step:
        """Step all the games, or only `games`, whose order the actions and all results then follow.

        `out` holds the caller's own arrays for the observations.
        """
        runner = self.runner
        batch = runner.batch
        rows = self.num_envs if games is None else np.size(games)
        with batch:
            buffers = runner.buffers(rows) if out is None else Buffers(runner.format, rows, out)
            runner.step(actions, buffers, games)
            if self.renderer.mode == "human":
                self.render()
            info = self._with_standing(self._endings() if batch.ended else {})
            if batch.illegal_actions:
                info.update(with_masks({"illegal_action": batch.illegal.copy()}, batch.illegal.copy()))
            rewards = (
                batch.rewards.view(self._rewards_type) if runner.lineup.side is None else batch.rewards[:, 0]
            )
            if games is None:
                return buffers.lend(), rewards.copy(), batch.terminated.copy(), batch.truncated.copy(), info
            some = np.asarray(games, np.intp)
            return (
                buffers.lend(),
                rewards[some],
                batch.terminated[some],
                batch.truncated[some],
                select(info, some),
            )

    def _endings(self) -> Info:
        batch = self.runner.batch
        info = self.runner.reporter.episodes(batch)
        if batch.final is None:
            return info
        ended = info["_length"]
        last = np.empty(self.num_envs, object)
        for game in ended.nonzero()[0].tolist():
            last[game] = batch.final.copy_row(game)
        return with_masks({"final_obs": last, "final_info": info}, ended)

    def _with_standing(self, info: Info) -> Info:
        """Add what every step says of the games as they stand."""
        if self.info_counts:
            info.update(with_masks(dict(self.counts()), np.ones(self.num_envs, bool)))
        return info

    def observe(self, view: str | None = None, games: ArrayLike | None = None) -> Observations:
        """The current observations again, as new arrays: in any view, and of any games."""
        return self.runner.observe(view or self.runner.view, games)

    def action_masks(self) -> NDArray[np.bool_]:
        """Games x actions."""
        return self.runner.batch.masks()

    def sample_actions(self) -> NDArray[np.int64]:
        """A random legal action in each game, from a stream that belongs to the game's episode."""
        return self.runner.batch.actions()

    def bot_actions(self, name: Player = "scripted", games: ArrayLike | None = None) -> NDArray[np.int64]:
        """What a bot, or any player, would do in the learner's place, in each game or in each of `games`."""
        return self.runner.bot_actions(name, games)

    def counts(self) -> dict[str, NDArray[np.int32]]:
        """The turn, and the events of each episode so far."""
        return self.runner.reporter.running(self.runner.batch)

    def seat_counts(self) -> dict[str, NDArray[np.int32]]:
        """The events that each of the caller's seats did or suffered so far, as games x seats."""
        return self.runner.reporter.by_seat(self.runner.batch, sorted(self.runner.lineup.by_number))

    def game(self, index: int) -> Game:
        """A copy of one position."""
        return self.runner.game(index)

    @property
    def finished(self) -> NDArray[np.bool_]:
        """The games that have nothing to play until a reset. Their actions are ignored."""
        return self.runner.batch.status()[1]

    def render(self) -> tuple[Any, ...]:
        return self.renderer.render(range(self.num_envs), self.metadata["render_fps"])

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "renderer"):  # Gymnasium 1.2 closes even one whose options were refused
            self.renderer.close()
            self.runner.batch.close()


class AllSeatsVectorEnv(SideVectorEnv):
    """The caller plays every seat. Rewards are games x seats, and `info["to_act"]` says whose turn it is."""

    def __init__(self, num_envs: int = 1, scenario: Any = "supply-run", **options: Any) -> None:
        super().__init__(num_envs, scenario, None, **options)
        by_number = self.runner.lineup.by_number
        self.seats: tuple[Seat, ...] = tuple(by_number[number] for number in sorted(by_number))
        self._numbers = np.array(sorted(by_number))
        self._columns = np.full(max(by_number) + 2, -1)
        self._columns[self._numbers] = np.arange(len(by_number))
        self.single_state_space = States(self.runner).space()

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Info]:
        if any(isinstance(wrapper, KEEP_RETURNS) for wrapper in wrappers_round(self)):
            self._rewards_type = SeatRewards
        observations, info = super().reset(seed=seed, options=options)
        info["earned"][:] = info["waited"][:] = 0  # of the games that play on, the last step has told these
        return observations, info

    @property
    def to_act(self) -> NDArray[np.int64]:
        """For each game, the index in `seats` of the seat that the observation is for; -1 once it is over."""
        columns: NDArray[np.int64] = self._columns[self.runner.batch.status()[0]]
        return columns

    def _with_standing(self, info: Info) -> Info:
        info["to_act"], info["_to_act"] = self.to_act, np.ones(self.num_envs, bool)
        batch = self.runner.batch
        info |= with_masks({"earned": batch.earned.copy(), "waited": batch.waited.copy()}, info["_to_act"])
        return super()._with_standing(info)

    def state(self, view: str = "board") -> NDArray[Any]:
        """A row for each game, hands included, for central critics.

        By default it is PettingZoo's `state()`. With "entities" it is each seat's entity view in turn.
        """
        return States(self.runner).rows(view)

    def observe(
        self, view: str | None = None, games: ArrayLike | None = None, seats: ArrayLike | None = None
    ) -> Observations:
        """As any seat sees the games: `seats` holds one index in `self.seats`, or one for each game."""
        if seats is None:
            return super().observe(view, games)
        rows = self.num_envs if games is None else np.size(games)
        if not np.isin(seats, np.arange(len(self.seats))).all():
            raise ValueError(f"seats must be indices from 0 to {len(self.seats) - 1}, not {seats!r}")
        numbers = np.broadcast_to(self._numbers[np.asarray(seats)], rows)
        return self.runner.observe(view or self.runner.view, games, numbers)


def all_seats_vec_env(scenario: Any = "supply-run", num_envs: int = 1, **options: Any) -> AllSeatsVectorEnv:
    """A native batch in which the caller plays every seat, or all of `seats`."""
    return AllSeatsVectorEnv(num_envs, scenario, **options)
