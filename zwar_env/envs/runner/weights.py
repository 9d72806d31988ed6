"""How likely an episode is to draw each player of a list."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Weights: TypeAlias = Sequence[float] | NDArray[np.number] | None


def read_bounds(weights: Weights, players: int, name: str) -> list[float] | None:
    """The running sums of the chances, of which the last is exactly 1."""
    if weights is None:
        return None
    try:
        given = np.atleast_1d(weights)
    except ValueError:  # lists of unequal lengths
        given = np.array([None])
    if given.ndim != 1 or given.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be a list of numbers, not {weights!r}")
    if len(given) != players:
        raise ValueError(f"{name} must have one number for each of the {players} players, not {len(given)}")
    if not (np.isfinite(given).all() and given.min() >= 0 and given.any()):
        raise ValueError(f"{name} must be finite, not negative and not all zero, unlike {given.tolist()}")
    sums = np.cumsum(given.astype(float) / given.max())
    return [float(bound) for bound in sums / sums[-1]]
