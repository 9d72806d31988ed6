"""Who sits where, in a new game or a saved one."""

import random
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from zwar_env import Game
from zwar_env.core.errors import did_you_mean
from zwar_env.core.ruleset import Seat
from zwar_env.core.seeds import TRAINING_SEEDS

from ..options.game import SEATING, GameOptions
from ..policies.names import HUMAN
from ..session import Session
from .saves import SavedGame


@dataclass(frozen=True, kw_only=True)
class PlayOptions(GameOptions):
    seats: tuple[str, ...] | None = None
    """Your seats, on any sides. Default: the whole of --side, or the first Agent."""
    opponent: tuple[str, ...] = ()
    """Who plays against you: human, a bot, search, pretrained, a checkpoint or module:name.
    Default: scripted."""
    teammates: tuple[str, ...] = ()
    """Who plays the rest of your side. Default: scripted."""
    hot_seat: bool = False
    """People hold every seat."""
    policy: str = HUMAN
    """Who plays your seats. Name a policy to watch it."""
    adviser: str | None = None
    """Who gives the hints. Default: scripted."""
    seed: int | None = None
    """Fixes the dice. Default: a fresh one."""

    def new_session(self) -> Session:
        seed = secrets.randbelow(TRAINING_SEEDS.stop) if self.seed is None else self.seed
        game = Game(seed=seed, log=True, **self.level_options())
        seats = game.level.seats
        players = self._players(seats, self._own(seats), "scripted", seed)
        return Session(game, players, adviser=self.adviser or "scripted")

    def resumed_session(self, path: Path) -> Session:
        if self.scenario or self.seed is not None or self.env_options().keys() - {"scenario", *SEATING}:
            raise ValueError(
                "--resume goes on with the saved scenario and dice, and takes no options for them"
            )
        saved = SavedGame(path)
        dice, explicit_chance, _ = saved.game._settings()
        if explicit_chance or dice is not None:
            raise ValueError(f"{path} holds a game whose dice are given by a program, and not rolled")
        seats = saved.game.level.seats
        people = [seat for seat in seats if saved.players[seat.name] == HUMAN]
        own = self._own(seats) if self.seats or self.side != "heroes" or not people else people
        # Only who is named anew changes, but a seat that a person gives up needs a player.
        players = dict.fromkeys((seat.name for seat in people), "scripted") | self._players(
            seats, own, None, 0
        )
        return Session.resumed(saved, players, self.adviser)

    def _own(self, seats: tuple[Seat, ...]) -> list[Seat]:
        if self.seats:
            known = {seat.name.casefold(): seat for seat in seats}
            for name in self.seats:
                if name.casefold() not in known:
                    raise ValueError(f"there is no seat {name!r}{did_you_mean(name, known)}")
            return [known[name.casefold()] for name in self.seats]
        side = [seat for seat in seats if seat.side == self.side]
        if not side and self.side != "heroes":
            raise ValueError(f"this scenario has no seat on the side {self.side!r}")
        return [seat for seat in seats if seat.team == (side or seats)[0].team]

    def _players(
        self, seats: Iterable[Seat], own: list[Seat], default: str | None, seed: int
    ) -> dict[str, str]:
        draw = random.Random(seed)
        opponent, teammate = (
            draw.choice(names) if names else default for names in (self.opponent, self.teammates)
        )
        players = {}
        for seat in seats:
            other = teammate if seat.team in {each.team for each in own} else opponent
            if player := HUMAN if self.hot_seat else self.policy if seat in own else other:
                players[seat.name] = player
        return players
