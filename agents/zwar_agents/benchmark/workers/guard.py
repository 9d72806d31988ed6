"""A policy in a process of its own, so that a hang or a crash costs only its own games."""

import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zwar_env.envs.runner.policy import Observations, Policy

from ..referee import PolicyError, answer_of
from .own_code import Files, reproducibly, seeded_torch, watching_files
from .packing import Packed
from .pool import new_worker

GRACE = 1.0  # seconds for the way to the process and back, before it is killed
GAME_GRACE = 0.02  # and so many more for each game
STRIKES = 3  # games of a chunk that a policy may lose so, before it forfeits the rest of them unasked


class Guard:
    """Stands in for a policy. A call about n games may take n times `seconds`."""

    def __init__(
        self, packed: Packed, policy: Policy, level: Callable[[], Any], seed: int, seconds: float | None
    ) -> None:
        """`policy` is a copy that is never asked, and `level` makes the level in the other process."""
        self.view, self.delegate = policy.view, getattr(policy, "delegate", ())
        self.setting, self.seconds = (packed, level, seed), seconds
        self.worker: Any = None
        self.greeted: set[int] = set()  # games; a new process remembers none
        self.strikes: list[str] = []
        self.files: Files = {}

    def act(
        self, observations: Observations, games: NDArray[np.int64], starts: NDArray[np.bool_]
    ) -> NDArray[np.int64]:
        if len(self.strikes) == STRIKES:
            raise PolicyError(f"was no longer asked, since in {STRIKES} games it {self.strikes[-1]}")
        allowed = self.seconds and self.seconds * len(games)
        late = f"took over {self.seconds or 0:g} s for a move"
        try:
            if self.worker is None:
                self.worker, self.greeted = new_worker(), set()
                self.worker.submit(_take_seat, *self.setting).result()
            starts = starts | [game not in self.greeted for game in games.tolist()]
            self.greeted.update(games.tolist())
            asking = self.worker.submit(_ask, observations, games, starts)
            actions, seconds, self.files = asking.result(
                allowed and allowed + GRACE + GAME_GRACE * len(games)
            )
        except (TimeoutError, BrokenExecutor) as error:
            self.close()
            reason = late if isinstance(error, TimeoutError) else "killed its process"
            self.strikes += [reason] * (len(games) == 1)
            raise PolicyError(reason) from None
        if allowed and seconds > allowed:
            raise PolicyError(late)
        return np.asarray(actions)

    def close(self) -> None:
        if self.worker is not None:
            with suppress(OSError):
                self.worker.shutdown(kill_workers=True)
        self.worker = None


# The other process holds one policy, and these contexts, for all its life.
_contexts = ExitStack()
_seated: list[tuple[Policy, Files]] = []


def _take_seat(packed: Packed, level: Callable[[], Any], seed: int) -> None:
    files = _contexts.enter_context(watching_files())
    with reproducibly(packed.homes):
        _seated.append((packed.unpack(level()), files))
    _contexts.enter_context(reproducibly(packed.homes, seed))
    seeded_torch(seed)


def _ask(*question: Any) -> tuple[NDArray[np.int64], float, Files]:
    (policy, files), began = _seated[0], time.monotonic()
    return answer_of(policy, *question), time.monotonic() - began, files
