"""The spaces of the views, and the names of what is in them."""

from typing import Any

import numpy as np
from gymnasium import spaces

from zwar_env.core.batch.buffers import Format
from zwar_env.core.ruleset import PACKED_HIGH, Layout

from .level_pools import level_source


def observation_layout(scenario: Any = "supply-run", **options: Any) -> Layout:
    """The name of every column, plane, feature and block of actions. All scenarios of a game share it."""
    return level_source(scenario, **options).pool[0].ruleset.layout


def observation_space(layout: Layout, format: Format) -> spaces.Dict:
    """Planes carry their true bounds: SB3 would take 0 to 255 for an image, and transpose it."""
    boxes: dict[str, spaces.Space[Any]] = {}
    for key, (shape, dtype) in format.shapes.items():
        if key == "action_mask":
            boxes[key] = spaces.Box(0, 1, shape, np.int8)
        elif format.view == "entities":
            boxes[key] = spaces.Box(layout.entities.low, layout.entities.high, dtype=np.int8)
        elif dtype == np.float32:
            boxes[key] = spaces.Box(-1, 1, shape, np.float32)
        else:
            named = layout.board_plane_highs if format.view == "board" else layout.plane_highs
            highs = np.full(shape, PACKED_HIGH, np.uint8)
            highs[: len(named)] = np.reshape(named, (-1, 1, 1))
            boxes[key] = spaces.Box(np.zeros(shape, np.uint8), highs, dtype=np.uint8)
    return spaces.Dict(boxes)


def batched(space: spaces.Dict, games: int) -> spaces.Dict:
    """As Gymnasium's `batch_space`, whose copies of the bounds would take more memory than the games."""
    boxes: dict[str, spaces.Space[Any]] = {}
    for key, single in space.items():
        assert isinstance(single, spaces.Box)
        boxes[key] = _StackedBox(single, games)
    return spaces.Dict(boxes)


class _StackedBox(spaces.Box):
    def __init__(self, single: spaces.Box, games: int) -> None:
        self.__dict__.update(single.__dict__, _np_random=None, _shape=(games, *single.shape), _single=single)
        for bound in ("low", "high", "bounded_below", "bounded_above"):
            setattr(self, bound, np.broadcast_to(getattr(single, bound), self._shape))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.__dict__["_single"], self.shape[0]), {"_np_random": self._np_random}
