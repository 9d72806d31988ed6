"""A batch with everything that it needs from Python: levels, policies, seeds and buffers."""

import math
import operator
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from zwar_env.core.batch.batch import Batch
from zwar_env.core.batch.buffers import Buffers
from zwar_env.core.batch.episodes import level_index
from zwar_env.core.errors import NeverAskedError
from zwar_env.core.network.player import is_compiled
from zwar_env.core.rules import Level
from zwar_env.core.seeds import checked_seed
from zwar_env.game.delegation import Kinds
from zwar_env.game.game import Game
from zwar_env.game.options import option_names
from zwar_env.games import without_unset

from ..wrappers.callers import supersuit_is_copying
from .advisers import Advisers
from .bounties import Bounties, read_bounties
from .infos import Reporter
from .journal import Journal, RelayedBot
from .level_pools import level_source, side_options, spec_for
from .lineup import USUAL_PLAYER, Bench, Casts, Lineup
from .options import EVERY_INTERFACE, check_known, check_reset_options
from .policy import Observations, Player, Players
from .reset_options import Start, read_separate_starts, read_start
from .spaces import observation_space
from .weights import Weights

SPARE_BUFFERS = 4


class Runner:
    """`games` games of a scenario. The options are those of docs/environments.md.

    With a `side`, the caller is one learner, holding one team's seats and getting one reward. Without, it
    plays every seat in `seats` for itself. Hold `with runner.batch:` while reading a step's results.
    """

    def __init__(
        self,
        scenario: Any,
        side: str | None,
        games: int,
        autoreset_mode: AutoresetMode,
        common_clock: bool = False,
        /,
        *,
        seats: str | Sequence[str] | None = None,
        teammates: Players = USUAL_PLAYER,
        opponent: Players = USUAL_PLAYER,
        teammate_weights: Weights = None,
        opponent_weights: Weights = None,
        delegate: Kinds = (),
        view: str = "local",
        shaping: float = 0.0,
        gamma: float = 1.0,
        reward: Bounties = None,
        on_illegal: str = "fallback",
        max_episode_steps: int | None = None,
        copy: bool = True,
        validate: bool = False,
        log: bool = False,
        num_threads: int = 1,
        **level_options: Any,
    ) -> None:
        self.options = (
            *EVERY_INTERFACE,
            *(Runner.__init__.__kwdefaults__ or ()),
            *option_names(spec_for(scenario).options),
        )
        check_known(without_unset(level_options), self.options)
        if not (math.isfinite(shaping) and 0 <= gamma <= 1):
            raise ValueError(f"shaping must be finite and gamma from 0 to 1, not {shaping} and {gamma}")
        if max_episode_steps is not None and not 0 < operator.index(max_episode_steps) < 2**31:
            raise ValueError(f"max_episode_steps must be positive, or None, not {max_episode_steps}")
        self.source = level_source(scenario, **side_options(scenario, side) | level_options)
        self.lineup = Lineup(self.source.pool, side, seats)
        self.view, self.copy, self.on_illegal = view, copy, on_illegal
        self.settings: dict[str, Any] = {
            "games": games,
            "threads": num_threads,
            "canvas": (self.source.floors, self.source.height, self.source.width),
            "squares": self.source.squares,
            "columns": sorted(self.lineup.by_number) if side is None else None,
            "endless": self.source.endless,
            "view": view,
            "autoreset": autoreset_mode.value,
            "on_illegal": on_illegal,
            "max_steps": max_episode_steps or 0,
            "validate": validate,
            "shaping": shaping,
            "gamma": gamma,
            "common_clock": common_clock,
            "bounties": read_bounties(
                reward, self.source.pool[0].ruleset, dict.fromkeys(seat.side for seat in self.lineup.seats)
            ),
        }
        self.seeded = False  # whether the games have streams of seeds
        self.repeatable = False  # whether those come from a seed of the caller's
        self.warned = False
        self._build()
        self.bench = Bench(self.source.pool, self.lineup, log)
        self.journal = Journal(on_illegal == "forfeit") if log else None
        self.bench.seat(self.batch, teammates, opponent, teammate_weights, opponent_weights)
        self.bench.delegate(self.batch, delegate)

    def _build(self) -> None:
        pool = self.source.pool
        self.batch = Batch([(level, self.lineup.casts(level)) for level in pool], **self.settings)
        if makers := self.source.makers():
            self.batch.make_levels(makers, self.source.level_for)
        self.format = self.batch.format(self.view)
        self.layout = pool[0].ruleset.layout
        self.actions = self.format.shapes["action_mask"][0][0]
        self.reporter = Reporter(pool, self.lineup.side is not None)
        self._spares: list[Buffers] = []
        self._advisers = Advisers(self.batch, self.lineup, pool[0])

    def __getstate__(self) -> dict[str, Any]:
        """A copy with no seed, or one of SuperSuit's many, goes its own way at its next reset."""
        kept = ("options", "source", "lineup", "bench", "settings", "view", "copy", "on_illegal", "warned")
        alike = self.repeatable and not supersuit_is_copying()
        state = {name: getattr(self, name) for name in (*kept, "journal")}
        return state | {"seeded": alike, "repeatable": alike, "saved": self.batch.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        saved = state.pop("saved")
        self.__dict__.update(state)
        self._build()
        if saved is not None:
            self.batch.restore(saved)
            self.bench.check_restored(self.batch)
        self.bench.seat(self.batch)

    def spaces(self) -> tuple[spaces.Dict, spaces.Discrete[np.int64]]:
        """New observation and action spaces for one game."""
        return observation_space(self.layout, self.format), spaces.Discrete(self.actions)

    def buffers(self, rows: int) -> Buffers:
        """Arrays for the next observations.

        Large new arrays would fault on every page, so a set is used again once nobody can see it change.
        """
        for spare in self._spares:
            if spare.rows == rows and not (self.copy and spare.lent):
                return spare
        self._spares = [Buffers(self.format, rows), *self._spares[: SPARE_BUFFERS - 1]]
        return self._spares[0]

    def level_for(self, seed: int) -> Level:
        """The level of the episode with this seed."""
        seed = checked_seed(seed)
        if self.source.endless:
            return self.source.level_for(seed)
        return self.source.pool[level_index(seed, len(self.source.pool))]

    def reset(self, seed: Any, options: Mapping[str, Any] | None) -> None:
        """Begin new episodes. Everything is checked before any game is given up."""
        check_reset_options(options or {}, self.fixed_options)
        self._begin(read_start(self.batch.games, seed, options or {}, self.seeded), seed)

    def reset_separately(self, seeds: Sequence[int | None], options: Sequence[Mapping[str, Any]]) -> None:
        """Reset each game as a single environment, with a seed and options of its own."""
        for own in options:
            check_reset_options(own, self.fixed_options)
        self._begin(read_separate_starts(seeds, options, self.seeded), seeds)

    @property
    def fixed_options(self) -> tuple[str, ...]:
        return (*self.options, "side", "autoreset_mode", "max_cycles")

    def _begin(self, start: Start, seed: Any) -> None:
        batch = self.batch
        with batch:
            if len(start.games) < batch.games:
                batch.check_settled()
            positions = None
            if start.positions is not None:
                positions = [None if game is None else self._seated(game) for game in start.positions]
            if start.whole:
                batch.set_script(start.script)
            for game, (run, index) in start.runs.items():
                batch.seed(game, run, index)
            self.seeded = True
            self.repeatable |= any(one is not None for one in (seed if np.ndim(seed) else [seed]))
            batch.reset(start.games, start.seeds, positions)
            if self.journal:
                self.journal.restart(batch, start.games, start.positions)
            batch.resume()
            self._settle()

    def _seated(self, game: Any) -> tuple[Any, Casts]:
        self.batch.check_start(game, self.format)
        return game, self.lineup.casts(game.level)

    def step(self, actions: ArrayLike, out: Buffers | None = None, games: ArrayLike | None = None) -> None:
        batch = self.batch
        if self.journal is None:
            batch.step(actions, out, games)
        else:
            shadows = self.journal.shadows(batch, np.flatnonzero(batch.status()[0] >= 0))
            batch.step(actions, out, games)
            self.journal.follow(shadows, np.arange(batch.games) if games is None else games, actions)
        if batch.unfinished or batch.illegal_actions:
            self._settle()

    def step_one(self, action: Any, out: Buffers | None = None) -> None:
        self.step((self.checked_action(action),), out)

    def checked_action(self, action: Any) -> int:
        try:
            number = operator.index(action)
        except TypeError:
            raise TypeError(f"an action must be one integer, not {action!r}") from None
        if not 0 <= number < self.actions:
            raise ValueError(f"an action must lie between 0 and {self.actions - 1}, not {number}")
        return number

    def _settle(self) -> None:
        """Serve the games that wait for Python, asking each policy once a round for all of its games."""
        batch = self.batch
        while batch.unfinished:
            try:
                levels, asked = batch.waiting()
            except NeverAskedError as error:
                if kinds := ", ".join(self.bench.delegated):
                    raise NeverAskedError(f"{error}: delegate ({kinds}) leaves it no decision") from None
                raise
            for game, seed in levels:
                level = self.source.level_for(seed)
                batch.admit(game, level, self.lineup.casts(level))
            codes = list(dict.fromkeys(asked[2].tolist()))
            # A policy is asked last, so that it is shown the same batches whether or not bots are relayed.
            policies = self.bench.policies
            relayed = [
                code
                for code in codes
                if isinstance(policies[code], RelayedBot) or is_compiled(policies[code])
            ]
            for code in relayed if relayed or levels else codes:
                games, seats, _, starts = asked[:, asked[2] == code]
                policy = self.bench.policies[code]
                actions: ArrayLike
                if isinstance(policy, RelayedBot):
                    actions = batch.bot_answers(games, policy.number)
                elif is_compiled(policy):
                    actions = batch.bot_answers(games, policy)
                else:
                    actions = policy.act(
                        self.shown(policy.view, games, seats), games.copy(), starts.astype(bool)
                    )
                batch.answer(games, actions)  # they are played by `resume`
                if self.journal:
                    self.journal.follow(self.journal.shadows(batch, games), games, actions)
            batch.resume()
        if batch.illegal_actions and not self.warned:
            self.warned = True
            outcome = "lost the game" if self.on_illegal == "forfeit" else "was replaced by a legal one"
            warnings.warn(
                f"an action that the mask forbids {outcome}; later ones only set info['illegal_action']. "
                "Sample with the action mask, or pass on_illegal='raise'.",
                stacklevel=4,
            )

    def shown(
        self, view: str, games: NDArray[np.int64], seats: NDArray[np.int64] | None = None
    ) -> Observations:
        """What a policy with this view is given, by default in the caller's seats."""
        if view != "game":
            return self.observe(view, games, seats)
        copies = np.empty(len(games), object)
        for row, game in enumerate(games.tolist()):
            copies[row] = self.resampled(game, self.batch.seat(game) if seats is None else seats.item(row))
        return {"game": copies, "action_mask": self.observe("local", games, seats)["action_mask"]}

    def game(self, game: int) -> Game:
        """A copy of a game as it stands. Only with the log does it know its events, moves and dice."""
        position = self.batch.position(game)
        return position if self.journal is None else self.journal.shadow(self.batch, game).clone()

    def resampled(self, game: int, number: int) -> Game:
        """A copy of a game with all that a seat does not know redrawn, from the seat's own stream."""
        position: Game = self.batch.position(game)
        return position.resample(self.seat_name(game, number), self.batch.draw(game, number))

    def seat_name(self, game: int, number: int | None = None) -> str:
        """The name of a seat in a game, by default of the caller's seat last asked."""
        number = self.batch.seat(game) if number is None else number
        return next(str(seat.name) for seat in self.batch.level(game).seats if seat.number == number)

    def observe(
        self, view: str, games: ArrayLike | None = None, seats: ArrayLike | None = None
    ) -> Observations:
        """New arrays of any view."""
        out = Buffers(self.batch.format(view), self.batch.games if games is None else np.size(games))
        self.batch.observe(out, games, seats)
        return out.lend()

    def bot_actions(self, player: Player, games: ArrayLike | None = None) -> NDArray[np.int64]:
        if isinstance(player, str) and player in self.bench.level.ruleset.bots:
            return self.batch.actions(self.bench.bot(player), games)
        with self.batch:
            return self._advisers.actions(player, games, self.shown)
