"""Checking a policy's answers, and laying each fault to a game."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zwar_env.envs.runner.policy import Assessor, Observations, Policy

from ..policies.errors import described

NO_ANSWER = -1


class PolicyError(ValueError):
    """A policy raised, or answered with something other than one legal action for each game."""


class Fault(NamedTuple):
    policy: str
    seed: int
    reason: str


class Referee:
    """Stands in for a policy in a batch whose game `i` plays `seeds[i]`.

    A fault raises. With `forfeits` it is noted, and answered by an illegal action, which loses that game.
    """

    def __init__(self, policy: Policy, label: str, seeds: Sequence[int], forfeits: bool) -> None:
        self.policy, self.view = policy, policy.view
        self.delegate = getattr(policy, "delegate", ())
        self.label, self.seeds, self.forfeits = label, seeds, forfeits
        self.faults: dict[int, Fault] = {}  # by game
        if isinstance(policy, Assessor):
            self.assess = partial(self._assess, policy)

    def _assess(self, policy: Assessor, observations: Observations) -> Any:
        try:
            return policy.assess(observations)
        except (Exception, SystemExit) as error:
            raise PolicyError(f"{self.label} {described(error)}") from error

    def act(
        self, observations: Observations, games: NDArray[np.int64], starts: NDArray[np.bool_]
    ) -> NDArray[np.int64]:
        masks = observations["action_mask"].copy()  # the policy may write on what it is shown
        reasons: dict[int, str] = {}
        try:
            actions = answer_of(self.policy, observations, games, starts)
        except PolicyError as error:
            if not self.forfeits:
                raise PolicyError(f"{self.label} {error}") from error.__cause__
            actions = np.full(len(games), NO_ANSWER)
            for row in range(len(games) if len(games) > 1 else 0):
                one = slice(row, row + 1)
                shown = {key: rows[one] for key, rows in observations.items()}
                try:
                    actions[one] = answer_of(
                        self.policy, shown | {"action_mask": masks[one].copy()}, games[one], starts[one]
                    )
                except PolicyError as own_error:
                    reasons[row] = str(own_error)
            reasons = reasons or {0: str(error)}  # a fault that does not recur still costs a game
        inside = (actions >= 0) & (actions < masks.shape[1])
        legal = inside & (masks[np.arange(len(games)), actions * inside] != 0)
        illegal = {
            row: f"played the illegal action {actions[row]}" for row in np.flatnonzero(~legal).tolist()
        }
        for row, reason in (illegal | reasons).items():
            game = int(games[row])
            if not self.forfeits:
                raise PolicyError(f"{self.label} {reason} on the seed {self.seeds[game]}")
            self.faults[game] = Fault(self.label, self.seeds[game], reason)
            actions[row] = masks[row].argmin()
        return actions


def answer_of(
    policy: Policy, observations: Observations, games: NDArray[np.int64], starts: NDArray[np.bool_]
) -> NDArray[np.int64]:
    """One integer for each game, or a PolicyError."""
    try:
        actions = np.asarray(policy.act(dict(observations), games.copy(), starts.copy()))
    except PolicyError:  # of a stand-in
        raise
    except (Exception, SystemExit) as error:
        raise PolicyError(described(error)) from error
    if actions.shape != games.shape or actions.dtype.kind not in "iu":
        wanted = f"integers of the shape {games.shape}"
        raise PolicyError(f"returned {actions.dtype} of the shape {actions.shape}, not {wanted}")
    return actions.astype(np.int64)
