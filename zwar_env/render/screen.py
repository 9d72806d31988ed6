"""Windows on the desktop."""

import math
import os
import sys
import warnings
from collections.abc import Sequence

from ..core.errors import NoDisplayError
from .ink import BACKGROUND, Rect, Surface, place, pygame
from .pictures import Picture

UNSEEN_DRIVERS = ("dummy", "offscreen")
DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
NO_DISPLAY = "there is no display to open a window on"
DESKTOP_FRAME = (20, 100)  # left for the window's border and the desktop's bars


def open_window(title: str, size: tuple[int, int]) -> pygame.Window:
    """A resizable window that fits the desktop."""
    if sys.platform == "linux" and not any(map(os.environ.get, DISPLAY_VARIABLES)):
        raise NoDisplayError(NO_DISPLAY)  # before SDL tries Wayland, which prints an error of its own
    try:
        pygame.display.init()
        if is_unseen() and not os.environ.get("SDL_VIDEODRIVER"):  # SDL's silent last resort
            raise NoDisplayError(NO_DISPLAY)
        if not is_unseen():
            width, height = pygame.display.get_desktop_sizes()[0]
            size = min(size[0], width - DESKTOP_FRAME[0]), min(size[1], height - DESKTOP_FRAME[1])
        return pygame.Window(title, size, resizable=True)
    except pygame.error as error:
        raise NoDisplayError(f"cannot open a window: {error}") from error


def is_unseen() -> bool:
    return pygame.display.get_driver() in UNSEEN_DRIVERS


class Screen:
    """Shows pictures at a steady rate; or nothing, once closed or without a display."""

    def __init__(self, title: str, size: tuple[int, int], fps: float) -> None:
        self.window: pygame.Window | None = None
        self.fps, self.clock = fps, pygame.time.Clock()
        try:
            self.window = open_window(title, size)
        except NoDisplayError as error:
            warnings.warn(f"{error}; use render_mode='rgb_array' or 'ansi'", stacklevel=2)

    def show(self, pictures: Sequence[Picture]) -> None:
        if self.window is None:
            return
        for event in pygame.event.get():
            if event.type == pygame.QUIT or (
                event.type == pygame.WINDOWCLOSE and event.window is self.window
            ):
                self.close()
                return
            if event.type == pygame.WINDOWCLOSE and event.window is not None:  # another environment's
                pygame.event.post(event)
        surface = self.window.get_surface()
        surface.fill(BACKGROUND)
        across = math.ceil(math.sqrt(len(pictures)))
        tile = Rect(
            0, 0, surface.get_width() // across, surface.get_height() // math.ceil(len(pictures) / across)
        )
        for number, picture in enumerate(pictures):
            image: Surface = pygame.image.frombuffer(picture.tobytes(), picture.shape[1::-1], "RGB")
            area = image.get_rect().fit(
                tile.move(number % across * tile.width, number // across * tile.height)
            )
            place(surface, pygame.transform.smoothscale(image, area.size), center=area.center)
        self.window.flip()
        if not is_unseen():
            self.clock.tick(self.fps)

    def close(self) -> None:
        if self.window is not None and pygame.display.get_init():
            self.window.destroy()
        self.window = None
