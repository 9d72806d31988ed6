"""Players as environments take them: one, or a list."""

from collections.abc import Sequence
from typing import Protocol, TypeAlias, runtime_checkable

from numpy.typing import ArrayLike

from zwar_env.game.players import Observations, Player, Policy, resolve_player

__all__ = ["Assessor", "Observations", "Player", "Players", "Policy", "listed", "resolve_player"]

Players: TypeAlias = Player | Sequence[Player]


@runtime_checkable
class Assessor(Protocol):
    """What a policy may also offer, for hints and replays."""

    def assess(self, observations: Observations) -> tuple[ArrayLike, ArrayLike | None]:
        """Each row's probability of every action id, and each row's value or None. It changes no memory."""


def listed(players: Players) -> list[Player]:
    return list(players) if isinstance(players, Sequence) and not isinstance(players, str) else [players]
