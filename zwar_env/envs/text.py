"""A side's environment with text in and text out, for language-model agents."""

import json
import string
from typing import Any, SupportsFloat

import gymnasium as gym
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Text

from ..core.errors import IllegalMove
from ..game.game import Game
from ..render.legal_moves import moves_text
from .move_parser import read_move
from .runner.infos import TRUNCATED, Info
from .single import SideEnv
from .wrappers.callers import is_last_step, time_limits, wrappers_round

LONGEST_OBSERVATION = 1 << 17
LONGEST_ACTION = 4096  # of the space; longer replies are read too
REPLY = "Reply with one legal move. If you reason first, end with a line such as `Move: {}`."


class TextWrapper(gym.Wrapper[str, str, Any, Any], gym.utils.RecordConstructorArgs):
    """The observation is a briefing, and the action a reply that names a move.

    A reply with no one legal move changes nothing, and the next observation says why. After `patience` of
    those in a row, a move that ends the activation or passes is played instead. The environment must have
    been made with `log=True`. An observation tells at most `events` of those since the last move.
    """

    def __init__(self, env: gym.Env[Any, Any], patience: int = 5, events: int = 60) -> None:
        gym.utils.RecordConstructorArgs.__init__(self, patience=patience, events=events)
        gym.Wrapper.__init__(self, env)
        if not isinstance(env.unwrapped, SideEnv):
            raise TypeError(f"TextWrapper needs one of the ZWar environments of gym.make, not {env!r}")
        if env.unwrapped.runner.journal is None:
            raise ValueError("TextWrapper needs the event log: make the environment with log=True")
        if patience < 1 or events < 1:
            raise ValueError(f"patience and events must be at least 1, not {patience} and {events}")
        self._inner: gym.Env[Any, Any] = env
        self.side, self.patience, self.events = env.unwrapped, patience, events
        levels = self.side.runner.source.pool
        names = json.dumps([one.source for level in levels for one in level.chapters], ensure_ascii=False)
        letters = filter(str.isprintable, string.printable + names + names.upper() + names.casefold())
        self.charset = frozenset(letters) | {"\n"}
        self.observation_space = Text(LONGEST_OBSERVATION, charset="".join(sorted(self.charset)))
        self.action_space = Text(LONGEST_ACTION, charset="".join(sorted(self.charset)))
        self._told = self._mistakes = 0
        self._running = False
        self._limits: list[Any] = []  # the `TimeLimit`s outside, which count wrong replies too

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[str, Info]:
        _, info = self.env.reset(seed=seed, options=options)
        self._told, self._mistakes, self._running = 0, 0, True
        self._limits = time_limits(wrappers_round(self.side))
        return self._observe(info)

    def step(self, action: str) -> tuple[str, SupportsFloat, bool, bool, Info]:
        if not isinstance(action, str):
            raise TypeError(f"an action is text such as 'move N', not {action!r}")
        if not self._running:
            raise ResetNeeded("no episode is running: call reset()")
        game, mistake, note = self.side.game, None, ""
        try:
            ids = _own_part(game, _ids(game, action), self.side.runner.bench.delegated)
        except IllegalMove as error:
            self._mistakes += 1
            mistake = str(error)
            if self._mistakes < self.patience:
                runner = self.side.runner
                info = runner.reporter.so_far(runner.batch, TRUNCATED) if is_last_step(self._limits) else {}
                text, info = self._observe(info | {"invalid_move": mistake}, f"Nothing was played: {mistake}")
                return text, 0.0, False, False, info
            ids = [game.bot_action("passive", 0)]
            note = f"Too many wrong replies, so `{game.action_name(ids[0])}` was played: {mistake}"
        self._told, self._mistakes, earned = len(game.events), 0, 0.0
        for number in ids:
            _, reward, terminated, truncated, info = self._inner.step(number)
            earned += float(reward)
            if terminated or truncated:
                self._running = False
                break
        text, info = self._observe(info | ({"invalid_move": mistake} if mistake else {}), note)
        return text, earned, terminated, truncated, info

    def _observe(self, info: Info, note: str = "") -> tuple[str, Info]:
        game, seat = self.side.game, self.side.seat
        events = game.events[self._told :]
        left_out = [f"({len(events) - self.events} earlier events are left out)"] * (
            len(events) > self.events
        )
        legal = game.legal_moves() if self._running else []
        parts = [
            note,
            f"You play {seat} in {game.TITLE}. N is up, and a1 is the top left square.\n{game.briefing()}",
            "\n".join(["Recent events:", *left_out, *events[-self.events :]]) if events else "",
            game.render(seat) + game.inventory(),
            f"{game.question()}. Legal moves:\n{moves_text(game)}\n{REPLY.format(legal[0])}" if legal else "",
        ]
        text = "\n\n".join(filter(None, parts))[-LONGEST_OBSERVATION:]
        return text.translate({ord(c): "?" for c in set(text) - self.charset}), info | {"legal_moves": legal}


def _own_part(game: Game, ids: list[int], delegated: tuple[str, ...]) -> list[int]:
    """A move may span two decisions. From the first that is delegated, the rest is the bot's to choose."""
    ahead = game.clone()
    for count, number in enumerate(ids[:-1], 1):
        ahead.step(number)
        if ahead.decision in delegated:
            return ids[:count]
    return ids


def _ids(game: Game, reply: str) -> list[int]:
    if game.result is not None:  # an episode that was over at its opening reports that on any step
        return [0]
    move = read_move(reply, game.legal_moves(), game._verbs())
    if move is None and len(reply.split()) > 3:
        raise IllegalMove("the reply names no legal move")
    return game.action_ids(reply.strip() if move is None else move)
