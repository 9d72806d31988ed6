"""The render modes. Pygame is imported only for the first picture."""

import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .runner.runner import Runner

if TYPE_CHECKING:
    from .camera import Camera

RENDERING: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 4}
GAMES_IN_WINDOW = 4


class Renderer:
    """Shows games as the learner sees them, or with no side as an onlooker does."""

    def __init__(self, runner: Runner, mode: str | None) -> None:
        if mode not in (None, *RENDERING["render_modes"]):
            raise ValueError(f"render_mode must be None or one of ansi, human, rgb_array, not {mode!r}")
        self.runner, self.mode = runner, mode
        self.camera: Camera | None = None

    def _camera(self) -> "Camera":
        """SB3's `make_vec_env` asks for "rgb_array" by itself, also of users who never draw."""
        if self.camera is None:
            from . import camera

            self.camera = camera.Camera(self.runner.source)
        return self.camera

    def render(self, games: Iterable[int], fps: float) -> tuple[Any, ...]:
        """For each game its text or its picture; or None, where the window shows the first few."""
        games = list(games)
        if self.mode is None:
            warnings.warn("render() needs a render_mode, which was not given", stacklevel=3)
        elif self.mode != "human":
            return tuple(map(self._view, games))
        elif games:
            self._camera().show([self._view(game) for game in games[:GAMES_IN_WINDOW]], fps)
        return (None,) * len(games)

    def _view(self, index: int) -> Any:
        runner = self.runner
        game, seat = runner.game(index), runner.seat_name(index) if runner.lineup.side else None
        if self.mode == "ansi":
            return game.render(seat)
        return self._camera().picture(index, runner.batch.episode(index), game, seat)

    def restart(self, mask: Any = None) -> None:
        """After a reset of all the games, or of those in the mask, which may begin from the same seed."""
        if camera := self.camera:
            camera.seen = {} if mask is None else {i: last for i, last in camera.seen.items() if not mask[i]}

    def close(self) -> None:
        if self.camera:
            self.camera.close()
