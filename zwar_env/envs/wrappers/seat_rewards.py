"""The all-seat batch's rewards, for Gymnasium's wrappers that keep one return for each game."""

from typing import Any

import numpy as np
from gymnasium.wrappers.vector import NormalizeReward, RecordEpisodeStatistics

KEEP_RETURNS = (NormalizeReward, RecordEpisodeStatistics)


class SeatRewards(np.ndarray[Any, Any]):
    """Games x seats, of which a vector with one return for each game adds the first seat's.

    A sum over the seats would be 0 in every duel.
    """

    def __array_ufunc__(self, ufunc: np.ufunc, method: Any, *inputs: Any, **kwargs: Any) -> Any:
        operands = [_plain(each) for each in inputs]
        if "out" in kwargs:
            kwargs["out"] = tuple(map(_plain, kwargs["out"]))
        adds = ufunc is np.add and method == "__call__" and inputs[1] is self
        if adds and self.ndim == 2 and np.shape(inputs[0]) == (len(self),):
            operands[1] = operands[1][:, 0]
        result = getattr(ufunc, method)(*operands, **kwargs)
        # One of those wrappers may be round the other, and get its scaled rewards.
        by_seat = isinstance(result, np.ndarray) and result.ndim == 2 and result.dtype.kind == "f"
        return result.view(SeatRewards) if by_seat else result


def _plain(value: Any) -> Any:
    return value.view(np.ndarray) if isinstance(value, SeatRewards) else value
