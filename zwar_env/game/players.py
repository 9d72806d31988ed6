"""Who can take a seat: a bot, a network, or a policy written in Python."""

import os
from importlib.metadata import entry_points
from typing import Any, Protocol, TypeAlias, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..core.errors import did_you_mean
from ..core.network.player import Network
from .delegation import own_kinds

Observations: TypeAlias = dict[str, NDArray[Any]]

POLICY_VIEWS = ("local", "board", "flat", "entities", "game")
BOXED_POLICIES = ("search", "pretrained")  # which zwar_agents resolves
RESOLVER_GROUP = "zwar_env.policy_resolvers"


@runtime_checkable
class Policy(Protocol):
    """Plays a seat in many games at once.

    It may have an attribute `delegate`: kinds of decision that the side's bot takes in its place.
    """

    @property
    def view(self) -> str:
        """One of `POLICY_VIEWS`.

        With "game", for planners, the keys are `action_mask` and `game`: an object array of copies in which
        all that the seat does not know has been redrawn.
        """

    def act(
        self, observations: Observations, games: NDArray[np.int64], starts: NDArray[np.bool_]
    ) -> ArrayLike:
        """One action for each row.

        Row `i` is from game `games[i]` of the batch, and `starts[i]` says that this is the policy's first
        decision in that game's episode, so that any memory of it should be cleared.
        """


Player: TypeAlias = str | os.PathLike[str] | Policy


class Resolver(Protocol):
    def __call__(self, name: str, *, level: Any, side: str) -> Policy | None:
        """The policy of that name for a side of a level, or None if it is not this resolver's."""


_resolvers: list[Resolver] = []


def register_policy_resolver(resolver: Resolver) -> None:
    """Have `opponent=` and `teammates=` try this on names that are no bot's, before any entry point."""
    if resolver not in _resolvers:
        _resolvers.append(resolver)


def resolve_player(player: Player, level: Any, side: str) -> str | Policy:
    """A bot's name as it is, and anything else as a policy."""
    if not isinstance(player, str | os.PathLike):
        return _checked(player, level)
    name = os.fspath(player)
    bots = level.ruleset.bots
    if name in bots:
        return name
    for resolver in _resolvers:
        if (policy := resolver(name, level=level, side=side)) is not None:
            return _checked(policy, level)
    for entry_point in entry_points(group=RESOLVER_GROUP):
        if (policy := entry_point.load()(name, level=level, side=side)) is not None:
            return _checked(policy, level)
    hint = did_you_mean(name, (*bots, *BOXED_POLICIES))
    others = "" if hint.endswith("?") else ", a checkpoint's path, and module:name"
    raise ValueError(f"no bot or policy is called {name!r}{hint}{others}")


def checked_answer(answer: ArrayLike, rows: int) -> NDArray[np.int64]:
    """What a policy's `act` returned."""
    actions = np.asarray(answer)
    if actions.shape != (rows,) or actions.dtype.kind not in "iu":
        raise ValueError(
            f"a policy must return integers of the shape ({rows},), not {actions.dtype} of {actions.shape}"
        )
    return actions


def _checked(policy: object, level: Any) -> Policy:
    if not isinstance(policy, Policy):
        raise TypeError(f"a player is a name, a path, or an object with `view` and `act`, not {policy!r}")
    if policy.view not in POLICY_VIEWS:
        raise ValueError(f"a policy's view must be one of {', '.join(POLICY_VIEWS)}, not {policy.view!r}")
    if isinstance(policy, Network) and policy.ruleset.name != level.ruleset.name:
        raise ValueError(f"a network of {policy.ruleset.name} cannot play {level.ruleset.name}")
    own_kinds(policy, level.ruleset)
    return policy
