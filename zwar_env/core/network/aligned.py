"""Arrays that start a cache line, as each row of a table then does. NumPy's own start anywhere."""

import math

import numpy as np
from numpy.typing import NDArray

LINE = 16  # floats


def aligned(shape: tuple[int, ...]) -> NDArray[np.float32]:
    """Not filled."""
    size = math.prod(shape)
    room = np.empty(size + LINE, np.float32)
    return room[-room.ctypes.data // 4 % LINE :][:size].reshape(shape)
