"""Which seeds are for training, and which are kept for evaluation.

Both ranges lie below 2**53, so a seed survives JSON and a float64.
"""

import operator
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

TRAINING_SEEDS = range(2**52)  # every episode seed that an environment draws by itself
EVALUATION_SEEDS = range(2**52, 2**53)  # played only when asked for by name


def evaluation_seeds(n: int, start: int = 0) -> NDArray[np.uint64]:
    """`n` consecutive seeds that no training run meets, from the `start`-th of the reserved range."""
    if n < 0 or start < 0 or start + n > len(EVALUATION_SEEDS):
        raise ValueError(f"there are 2**52 evaluation seeds, counted from 0: cannot take {n} from {start}")
    first = EVALUATION_SEEDS.start + start
    return np.arange(first, first + n, dtype=np.uint64)


def checked_seed(seed: SupportsIndex) -> int:
    """The seed as a Python integer of 64 bits."""
    try:
        number = operator.index(seed)
    except TypeError:
        raise TypeError(f"a seed must be an integer, not {seed!r}") from None
    if not 0 <= number < 2**64:
        raise ValueError(f"a seed must lie between 0 and 2**64 - 1, not {number}")
    return number
