"""Any scenario as an OpenSpiel game. Importing this registers `zwar`. Needs the `openspiel` extra."""

import json
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import quote, unquote

import numpy as np
from numpy.typing import NDArray

from ..core.batch.storage import SEAT_LIMIT
from ..core.errors import IllegalMove, needing_extra
from ..game.game import Game
from ..games import load_level
from .openspiel_history import Trail
from .runner.level_pools import has_generated

with needing_extra("openspiel", "the OpenSpiel game"):
    import pyspiel

PARAMETERS = {"scenario": "supply-run", "options": "", "max_game_length": 100_000}
TEXTS = ("scenario", "options")
# OpenSpiel rebuilds a game from `str(game)`, in which these have a meaning and cannot be quoted.
RESERVED, ESCAPED = re.compile(r"[,=()%\n]"), re.compile(r"%(?:2C|3D|28|29|25|0A)", re.I)


def _game_type(utility: Any) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name="zwar",
        long_name="zwar-env",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,  # even with no secrets: IS-MCTS takes no other
        utility=utility,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=SEAT_LIMIT,
        min_num_players=1,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=PARAMETERS,
    )


def _level_options(text: str) -> dict[str, Any]:
    """OpenSpiel's parameters are a fixed set of scalars, so those of `load_level` share one string."""
    options: dict[str, Any] = {}
    for word in text.split():
        name, colon, value = word.partition(":")
        if not colon:
            raise ValueError(f"options are written as 'turn_limit:5 size:small', and {word!r} has no colon")
        try:
            options[name] = json.loads(value)
        except ValueError:
            options[name] = value
    return options


class SpielGame(pyspiel.Game):
    """Player `i` holds `seats[i]`."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given: dict[str, Any] = PARAMETERS | (params or {})
        if given["max_game_length"] < 1:
            raise ValueError(f"max_game_length must be positive, not {given['max_game_length']}")
        texts = {name: ESCAPED.sub(lambda found: unquote(found[0]), given[name]) for name in TEXTS}
        given |= {name: RESERVED.sub(lambda found: quote(found[0]), text) for name, text in texts.items()}
        options = _level_options(texts["options"])
        if "seed" in options and not has_generated(texts["scenario"]):
            raise ValueError('seed picks a level of scenario="generated"; the caller rolls the dice')
        level = load_level(texts["scenario"], **options)
        start = Game(level, seed=0, explicit_chance=True)  # the caller rolls every die, and not the seed
        teams, utilities = {seat.team for seat in level.seats}, pyspiel.GameType.Utility
        duel = len(teams) == len(level.seats) == 2
        utility = (
            utilities.ZERO_SUM if duel else utilities.GENERAL_SUM if len(teams) > 1 else utilities.IDENTICAL
        )
        info = pyspiel.GameInfo(
            num_distinct_actions=level.ruleset.actions,
            max_chance_outcomes=level.ruleset.chance_outcomes,
            num_players=len(level.seats),
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if duel else None,
            max_game_length=given["max_game_length"],
        )
        super().__init__(_game_type(utility), info, given)
        self.start, self.seats = start, tuple(seat.name for seat in level.seats)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.get_parameters(),)  # OpenSpiel's own pickles leave out Python's attributes

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer":
        if params:
            raise ValueError(f"the observer takes no parameters, and was given {params}")
        return Observer(self.start, iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False))


class SpielState(pyspiel.State):
    """`position` is the `Game` itself, for bots and pictures. Move it only by `apply_action`."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self.position, self.trail = game.start.clone(), Trail()
        self.seats, self.longest = game.seats, game.max_game_length()

    def is_terminal(self) -> bool:
        return self.position.seat is None or self.trail.length >= self.longest

    def current_player(self) -> int:
        if self.is_terminal():
            return int(pyspiel.PlayerId.TERMINAL)
        seat = self.position.seat
        return int(pyspiel.PlayerId.CHANCE) if seat == "chance" else self.seats.index(seat)

    def _legal_actions(self, player: int) -> list[int]:
        return self.position.legal_actions()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(self.position.chance_outcomes().items())

    def _apply_action(self, action: int) -> None:
        if self.is_terminal():
            raise IllegalMove("the game is over")
        self.trail = self.trail.play(self.position, action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == int(pyspiel.PlayerId.CHANCE):
            return f"chance {action}"
        return self.position.action_name(action)

    def returns(self) -> list[float]:
        rewards = self.position.rewards()
        return [float(rewards[seat]) for seat in self.seats]

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> Any:
        """A state that the player cannot tell from this one.

        If anything was redrawn, the state's `history()` begins afresh: the old one holds the true cards.
        """
        seat = self.seats[player_id]
        if not self.trail.hides_from(seat):
            return self.clone()
        state = self.get_game().new_initial_state()
        state.position = self.position.resample(seat, int(probability_sampler() * 2**53))
        state.trail = self.trail.known_to(seat)
        return state

    def __str__(self) -> str:
        return self.position.render()


class Observer:
    """An observation is a seat's snapshot, or its local view. An information state adds all that it saw."""

    def __init__(self, start: Game, kind: Any) -> None:
        self.private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ValueError("an observer sees what is public, and the secrets of one player or of none")
        self.recalls = kind.perfect_recall
        self.tensor: NDArray[np.float32] | None = None
        self.dict: dict[str, NDArray[np.float32]] = {}
        if self.private and not self.recalls:
            seen = start.observe()
            planes = seen["observation"]
            self.tensor = np.zeros(planes.size + seen["features"].size, np.float32)
            self.dict["planes"] = self.tensor[: planes.size].reshape(planes.shape)
            self.dict["features"] = self.tensor[planes.size :]
            self.highs = np.reshape(start.level.ruleset.layout.plane_highs, (-1, 1, 1))

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            seen = state.position.observe(state.seats[player])
            self.dict["planes"][:] = seen["observation"] / self.highs
            self.dict["features"][:] = seen["features"]

    def string_from(self, state: SpielState, player: int) -> str:
        seat = state.seats[player] if self.private else None
        now = json.dumps({"observer": seat} | state.position.snapshot(seat), separators=(",", ":"))
        return f"{state.trail.seen_by(seat)}\n{now}" if self.recalls else now


pyspiel.register_game(_game_type(pyspiel.GameType.Utility.GENERAL_SUM), SpielGame)
