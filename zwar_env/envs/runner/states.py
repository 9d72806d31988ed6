"""What a central critic reads: all the seats' views of a game together, hands included."""

import math
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .runner import Runner


class States:
    """A row for each game. A seat that a game's level lacks gives zeros."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.seats = np.array(sorted({seat.number for level in runner.source.pool for seat in level.seats}))

    def space(self) -> spaces.Box:
        layout = self.runner.layout
        size = len(layout.board_planes) * math.prod(self.runner.settings["canvas"])
        return spaces.Box(-1, 1, (size + len(self.seats) * len(layout.features),), np.float32)

    def rows(self, view: str) -> NDArray[Any]:
        if view not in ("board", "entities"):
            raise ValueError(f"a state's view is board or entities, not {view!r}")
        runner, layout = self.runner, self.runner.layout
        with runner.batch:
            runner.batch.check_settled()
            present = (runner.batch.seats_in_play()[:, None] >> self.seats & 1).astype(bool)
            if view == "entities":
                return self._of_each_seat(present, "entities", "observation")
            board = runner.observe("board", None, self.seats[present.argmax(axis=1)])["observation"]
            features = self._of_each_seat(present, "local", "features")
        highs = np.array(layout.board_plane_highs, np.float32).reshape(-1, 1, 1)
        return np.concatenate([(board[:, : len(highs)] / highs).reshape(len(board), -1), features], axis=1)

    def _of_each_seat(self, present: NDArray[np.bool_], view: str, key: str) -> NDArray[Any]:
        games, columns = present.nonzero()
        seen = rows = self.runner.observe(view, games, self.seats[columns])[key]
        if not present.all():
            rows = np.zeros((*present.shape, seen.shape[1]), seen.dtype)
            rows[present] = seen
        return rows.reshape(len(present), -1)
