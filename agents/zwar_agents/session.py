"""A game at a table: who holds each seat, hints, and saving."""

import os
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np

from zwar_env import Game, IllegalMove
from zwar_env.core.checksums import checksum
from zwar_env.core.errors import did_you_mean
from zwar_env.core.files.documents import DocumentError, PathLike, reading, user_path
from zwar_env.core.network.player import is_compiled
from zwar_env.envs.runner.policy import Player, Policy, resolve_player
from zwar_env.game.delegation import DEPUTY, own_kinds
from zwar_env.replays import Advice, Replay

from .play.saves import SAVED_GAME, Line, SavedGame
from .policies.advice import assess
from .policies.names import HUMAN, is_built_in, player_name


class Session:
    """`players` gives seats to "human", a bot, a checkpoint, `module:name` or a policy.

    Seats left out go to `others`; with no `players`, people hold every seat. `adviser` gives the hints.
    """

    def __init__(
        self,
        game: Game,
        players: Mapping[str, Player] | None = None,
        *,
        others: Player = "scripted",
        adviser: Player = "scripted",
    ) -> None:
        self.sides = {seat.name: seat.side for seat in game.level.seats}
        for name in players or ():
            if name not in self.sides:
                raise ValueError(f"there is no seat {name!r}{did_you_mean(str(name), self.sides)}")
        self.game, self.adviser = game, adviser
        self.players = {name: HUMAN if players is None else players.get(name, others) for name in self.sides}
        self.humans = [name for name, player in self.players.items() if player == HUMAN]
        self.advice: dict[int, Advice] = {}  # of the policies, by the index of the move
        self.path: Path | None = None  # where it was last saved, or loaded from
        self.identity = secrets.token_hex(8)  # which tells this game's saves from another's
        self._decisions = self._saved_at = 0
        self._viewer = self.humans[0] if self.humans else None
        self._resolved: dict[tuple[Any, ...], str | Policy] = {}
        self._greeted: set[tuple[int, bool]] = set()
        for name, player in self.players.items():
            if name in self.humans:
                self._resolve(adviser, name, advising=True)
            else:
                self._resolve(player, name, advising=False)
        game.start_log()
        self._follow()

    @property
    def waiting_for_human(self) -> bool:
        return self.game.seat in self.humans

    @property
    def viewer(self) -> str | None:
        """The seat whose hand may be shown: the person's who is to act, or acted last; else None."""
        return self._viewer

    @property
    def unsaved(self) -> bool:
        """Whether moves have been made since the start, or the last save."""
        return self._decisions != self._saved_at

    @property
    def is_recorded(self) -> bool:
        """Whether `replay` can be made, which needs a game that began with `log=True`."""
        try:
            self.game.move_history()
        except RuntimeError:
            return False
        return True

    def play(self, move: str) -> None:
        """Play a person's move. IllegalMove says why it cannot be played, and changes nothing."""
        self._check_human()
        self.game.play(move)
        self._decisions += 1
        self._follow()

    def advance(self) -> bool:
        """Play one decision of a bot or policy. False if a person is to act, or the game is over."""
        game = self.game
        if game.seat not in self.players or self.waiting_for_human:
            return False
        action, advice = self._ask(game, self.players[game.seat], advising=False)
        game.step(action)
        if advice is not None and self.is_recorded:
            self.advice[len(game.move_history()) - 1] = advice
        self._decisions += 1
        self._follow()
        return True

    def hint(self) -> str:
        """The move that the adviser would play for the person to act."""
        self._check_human()
        game = self.game.clone()
        ids = [self._ask(game, self.adviser, advising=True)[0]]
        moves = {tuple(ids): move for move, ids in game._moves().items()}
        if tuple(ids) not in moves:
            game.step(ids[0])
            ids.append(self._ask(game, self.adviser, advising=True)[0])
        return moves[tuple(ids)]

    def assessment(self) -> Advice | None:
        """The adviser's top choices and value for the person to act, if it offers them."""
        self._check_human()
        adviser = self._resolve(self.adviser, str(self.game.seat), advising=True)
        if isinstance(adviser, str) or self.game.decision in own_kinds(adviser, self.game.level.ruleset):
            return None
        return assess(adviser, self.game._shown(adviser.view, self._decisions), [self.game])[0]

    def _check_human(self) -> None:
        if self.game.result is not None:
            raise IllegalMove(f"the game is over ({self.game.result})")
        if not self.waiting_for_human:
            raise IllegalMove(f"{self.game.seat} is to act, and no person holds that seat")

    def _follow(self) -> None:
        if self.waiting_for_human:
            self._viewer = self.game.seat

    def _resolve(self, player: Player, seat: str, advising: bool) -> str | Policy:
        """A name is loaded once for each team, and once more for its hints, so that no memory is shared."""
        side = self.sides[seat]
        key = (player if isinstance(player, str) else id(player), seat if side == "agent" else side, advising)
        if key not in self._resolved:
            self._resolved[key] = resolve_player(player, self.game.level, side)
        return self._resolved[key]

    def _ask(self, game: Game, player: Player, advising: bool) -> tuple[int, Advice | None]:
        policy = self._resolve(player, str(game.seat), advising)
        if isinstance(policy, str):
            return game.bot_action(policy, self._decisions), None
        if game.decision in own_kinds(policy, game.level.ruleset):
            return game.bot_action(DEPUTY, self._decisions), None
        if len(legal := game.legal_actions()) == 1 and game.action_name(legal[0]) == "end":
            return legal[0], None  # an environment would not have asked
        observations = game._shown(policy.view, self._decisions)
        advice = None if advising else assess(policy, observations, [game])[0]
        if is_compiled(policy):
            return game.bot_action(policy, self._decisions), advice
        starts = np.array([(id(policy), advising) not in self._greeted])
        self._greeted.add((id(policy), advising))
        return np.asarray(policy.act(observations, np.zeros(1, np.int64), starts)).item(), advice

    def _names(self) -> dict[str, str]:
        return {seat: player_name(player) for seat, player in self.players.items()}

    def replay(self) -> Replay:
        """The game so far."""
        return Replay.of(self.game, players=self._names(), advice=self.advice)

    def save(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write a saved game. Without `overwrite`, it replaces only a save from which this game went on."""
        self.back_up(path, overwrite=overwrite)
        self.path, self._saved_at = user_path(path), self._decisions

    def back_up(self, path: PathLike, *, overwrite: bool = False) -> None:
        """The same, but the game still counts as unsaved."""
        fields = {
            "identity": self.identity,
            "players": self._names(),
            "adviser": player_name(self.adviser),
            "decisions": self._decisions,
            "advice": {str(index): advice.fields() for index, advice in self.advice.items()},
            "level": (level := self.game.level.fields()),
            "level_checksum": checksum(level),
            "game": self.game.__getstate__(),
        }
        if not overwrite and os.path.lexists(user_path(path)):
            _check_replaceable(path, Line.of(fields))
        SAVED_GAME.write(path, fields)

    @classmethod
    def load(
        cls, path: PathLike, players: Mapping[str, Player] | None = None, *, adviser: Player | None = None
    ) -> Self:
        """Go on from a saved game. `players` and `adviser` replace those that it names.

        A file never makes Python import anything, so a `module:name` or an object must be given again.
        """
        return cls.resumed(SavedGame(path), players or {}, adviser)

    @classmethod
    def resumed(cls, saved: SavedGame, players: Mapping[str, Player], adviser: Player | None) -> Self:
        for seat, name in saved.players.items():
            if seat not in players and not _is_at_hand(name, saved.game):
                raise DocumentError(
                    f"{saved.path}: {seat} was played by {name!r}; name a player for it again"
                )
        adviser = adviser or (saved.adviser if _is_at_hand(saved.adviser, saved.game) else "scripted")
        session = cls(saved.game, {**saved.players, **players}, adviser=adviser)
        session.identity, session.advice, session.path = saved.identity, saved.advice, saved.path
        session._decisions = session._saved_at = saved.decisions
        return session


def _check_replaceable(path: PathLike, line: Line) -> None:
    try:
        with reading(path):
            stored = Line.of(SAVED_GAME.read(path))
    except DocumentError:
        stored = None
    if stored is None or stored.identity != line.identity:
        raise DocumentError(f"{path} exists and is no save of this game; choose another name")
    if not stored.leads_to(line):
        what = "a later position" if line.leads_to(stored) else "another line of play"
        raise DocumentError(f"{path} holds {what} of this game; resume it, or choose another name")


def _is_at_hand(name: str, game: Game) -> bool:
    """Whether a saved player needs no import, and is no checkpoint that has gone."""
    return (
        name.isidentifier()
        or is_built_in(name, game.level.ruleset.bots)
        or os.path.exists(os.path.expanduser(name))
    )
