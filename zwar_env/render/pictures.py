"""A position as a picture, drawn from its snapshot alone. Needs the `render` extra."""

import io
import itertools
import os
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from ..core.files.documents import write_whole
from ..core.ruleset import AnyScenario, Shape
from .framing import Framing, natural_size
from .ink import BACKGROUND, Image, Surface, pygame
from .margins import paint_header, paint_legend
from .painter import painter_of
from .signs import Snapshot

Picture = NDArray[np.uint8]
GIF_SECONDS = (0.02, 600)  # browsers slow down anything faster


def picture_size(scenarios: Iterable[Shape], cell: int | None = None) -> tuple[int, int]:
    """A width and height that suit all the scenarios, such as a campaign's chapters."""
    sizes = [natural_size(scenario, cell) for scenario in scenarios]
    if not sizes:
        raise ValueError("picture_size needs at least one scenario")
    return max(width for width, _ in sizes), max(height for _, height in sizes)


def paint(
    surface: Surface,
    scenario: AnyScenario,
    snapshot: Snapshot,
    events: Sequence[str] = (),
    cell: int | None = None,
) -> Framing:
    """Fill a pygame surface with the picture, and say where its parts are."""
    if snapshot["scenario"] != scenario.name:
        raise ValueError(f"the snapshot is of {snapshot['scenario']!r}, not of {scenario.name!r}")
    if isinstance(events, str):
        raise TypeError("events must be a list of sentences, not one string")
    framing = Framing(scenario, surface.get_size(), cell)
    surface.fill(BACKGROUND)
    painter = painter_of(scenario)
    board_type, panel_type = painter.parts()
    board = board_type(surface, framing, scenario, snapshot)
    board.paint_coordinates()
    board.paint()
    clock, status = painter.header(scenario, snapshot)
    paint_header(surface, framing.header, scenario.name, scenario.description, clock, status)
    panel_type(surface, framing, scenario, snapshot).paint(events)
    paint_legend(surface, framing.legend, list(board.legend()))
    return framing


def draw(
    scenario: AnyScenario,
    snapshot: Snapshot,
    *,
    events: Sequence[str] = (),
    cell: int | None = None,
    size: tuple[int, int] | None = None,
) -> Picture:
    """The position as height x width x RGB, with as many of the last `events` as fit.

    `cell` is a square's side in pixels. `size`, a width and height, is by default the same for every position
    of a scenario; see `picture_size`. A hand is shown only if the snapshot holds one.
    """
    natural = natural_size(scenario, cell)
    width, height = size or natural
    surface = Surface((width, height), depth=32)
    paint(surface, scenario, snapshot, events, cell)
    return np.frombuffer(bytearray(pygame.image.tobytes(surface, "RGB")), np.uint8).reshape(height, width, 3)


def as_png(picture: Picture) -> bytes:
    Image.fromarray(picture).save(encoded := io.BytesIO(), "PNG")
    return encoded.getvalue()


def write_gif(
    frames: Iterable[Picture], path: str | os.PathLike[str], seconds: float | Sequence[float] = 0.4
) -> None:
    """A looping GIF. `seconds` is how long every frame shows, or each one."""
    times = np.atleast_1d(np.asarray(seconds, float))
    if not ((times >= GIF_SECONDS[0]) & (times <= GIF_SECONDS[1])).all():
        raise ValueError(f"a frame must show for {GIF_SECONDS[0]} to {GIF_SECONDS[1]} seconds, not {seconds}")
    pictures = (Image.fromarray(frame) for frame in frames)
    first = next(pictures, None)
    if first is None:
        raise ValueError("a GIF needs at least one frame")
    # With one palette, only what changes between frames is stored. The legend puts every colour in the first.
    palette = first.quantize(255, Image.Quantize.FASTOCTREE)
    indexed = []
    for picture in itertools.chain([first], pictures):
        if picture.size != first.size:
            raise ValueError(f"frames of {first.size} and {picture.size} pixels: give `draw` one `size`")
        indexed.append(picture.quantize(palette=palette, dither=Image.Dither.NONE))
    if len(times) not in (1, len(indexed)):
        raise ValueError(f"there are {len(indexed)} frames and {len(times)} times")
    durations = np.broadcast_to(np.round(times * 1000).astype(int), len(indexed)).tolist()
    encoded = io.BytesIO()  # so that a failure leaves an older file whole
    indexed[0].save(encoded, "GIF", save_all=True, append_images=indexed[1:], duration=durations, loop=0)
    write_whole(path, encoded.getvalue())
