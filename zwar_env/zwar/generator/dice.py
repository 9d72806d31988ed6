"""Randomness in whole numbers alone, so that a level is the same on every platform and Python version."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from zwar_env.core.checksums import digest

T = TypeVar("T")
_MASK = 2**64 - 1


class Dice:
    """A stream of draws for a key: the top bits of Knuth's MMIX generator."""

    def __init__(self, *key: object) -> None:
        self._state = digest(*key)

    def below(self, bound: int) -> int:
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) & _MASK
        return self._state * bound >> 64

    def between(self, lowest: int, highest: int) -> int:
        return lowest + self.below(highest - lowest + 1)

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def weighted(self, weights: Mapping[T, int]) -> T:
        return self.pick([option for option, weight in weights.items() for _ in range(weight)])

    def shuffled(self, things: Iterable[T]) -> list[T]:
        order = list(things)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order
