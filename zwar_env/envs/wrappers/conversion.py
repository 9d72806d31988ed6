"""What Gymnasium's array wrappers, such as `NumpyToTorch`, need to carry our infos."""

from contextlib import suppress
from typing import Any

import numpy as np
from gymnasium.error import DependencyNotInstalled
from numpy.typing import NDArray

from zwar_env.core.rules import Position


def register_conversions() -> None:
    """Let text, games and arrays of objects through. What Gymnasium can convert is converted as before.

    By itself it turns a string into the text `<generator object ...>`, and fails on the other two.
    """
    with suppress(DependencyNotInstalled, ModuleNotFoundError):  # those wrappers cannot be made either
        from gymnasium.wrappers.array_conversion import array_conversion

        convert_numbers = array_conversion.dispatch(np.ndarray)

        def keep(value: Any, xp: Any, device: Any = None) -> Any:
            return value

        def convert_array(array: NDArray[Any], xp: Any, device: Any = None) -> Any:
            if array.dtype != object:
                return convert_numbers(array, xp, device)
            converted = np.empty_like(array)
            for index, entry in np.ndenumerate(array):
                converted[index] = array_conversion(entry, xp, device)
            return converted

        array_conversion.register(str, keep)
        array_conversion.register(Position, keep)
        array_conversion.register(np.ndarray, convert_array)
