"""Draws the primer's pictures, by playing small positions with fixed dice: `python docs/make_primer.py`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from zwar_env import Game
from zwar_env.render.ink import BACKGROUND, WHITE, Image, Rect, Surface, lettering, pygame
from zwar_env.render.pictures import paint, picture_size

IMAGES = Path(__file__).parent / "images"
CELL, CAPTION = 40, 66
WALL, GAP, ROW = "+-" * 7 + "+", "+ " * 7 + "+", "|. . . . . . .|"
LONG = "|. . . . . . . . .|"
STREET = {"name": "street", "map": "\n".join([WALL, ROW, GAP, ROW, GAP, ROW, WALL])}
SAM = {"name": "sam", "kit": ["pistol"]}

# Each picture's scenario and dice, and for each of its frames the moves before it and its caption.
SCENES: dict[str, tuple[dict[str, Any], list[int], list[tuple[list[str], str]]]] = {
    "turn": (
        {
            "heroes": [SAM | {"at": "a1"}],
            "infected": [{"at": "f1", "facing": "W"}, {"at": "g3", "facing": "W"}],
        },
        [7],
        [
            ([], "Sam has 4 action points (AP), and two zombies ahead."),
            (
                ["move S", "fire f1"],
                "He steps south and fires, for 1 AP together. He rolls a 7, which kills.",
            ),
            (["end"], "He ends his activation. The other zombie sees him, and runs at him."),
        ],
    ),
    "charge": (
        {
            "map": "\n".join(
                ["+-" * 9 + "+", LONG, "+ " * 9 + "+", LONG, "+ " + "+-" * 8 + "+", LONG, "+-" * 9 + "+"]
            ),
            "heroes": [SAM | {"at": "b1"}],
            "infected": [{"at": "i1", "facing": "W"}, {"at": "i3", "facing": "W"}],
        },
        [],
        [
            ([], "The upper zombie sees Sam. The lower one is behind a wall, and too far away to smell him."),
            (["end"], "So the upper one charges four squares, and the lower one walks two."),
        ],
    ),
    "grab": (
        {"heroes": [SAM | {"at": "b2"}], "infected": [{"at": "f2", "facing": "W"}]},
        [2, 3, 8, 8],
        [
            ([], "This zombie sees Sam, four squares away."),
            (["end"], "It charges and grabs. Sam rolls a 2 and is pulled down. Then a 3: he is bitten."),
        ],
    ),
    "spawn": (
        {
            "heroes": [SAM | {"at": "a1"}],
            "spawn_points": {"A": "g3"},
            "spawn": {"where": {"1-8": "A"}, "what": {"1-5": "1 zombie", "6-8": "2 zombies"}},
        },
        [3, 7],
        [
            ([], "The diamond is a spawn point."),
            (["end"], "One die says where, and one how many. Two zombies enter, and move at once."),
        ],
    ),
}


def frame(game: Game, caption: str) -> Surface:
    surface = Surface(picture_size([game.scenario], CELL))
    board = paint(surface, game.scenario, game.snapshot(), cell=CELL).floors[0]
    area = Rect(board.left - 26, board.top - 23, board.width + 36, board.height + 30)
    framed = Surface((area.width, area.height + CAPTION))
    framed.fill(BACKGROUND)
    framed.blit(surface, (0, 0), area)
    framed.blit(lettering(caption, 14, WHITE, area.width - 36), (26, area.height + 2))
    return framed


def save(frames: Sequence[Surface], name: str) -> None:
    strip = Surface((sum(one.get_width() for one in frames), frames[0].get_height()))
    for place, one in enumerate(frames):
        strip.blit(one, (place * one.get_width(), 0))
    image = Image.frombytes("RGB", strip.get_size(), pygame.image.tobytes(strip, "RGB"))
    image.quantize(128, Image.Quantize.FASTOCTREE).save(IMAGES / f"primer-{name}.png", optimize=True)


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    for name, (scenario, dice, steps) in SCENES.items():
        game, frames = Game(STREET | scenario, dice=dice, log=True), []
        for moves, caption in steps:
            for move in moves:
                game.play(move)
            frames.append(frame(game, caption))
        save(frames, name)
        print(name, *game.events, sep="\n  ")
