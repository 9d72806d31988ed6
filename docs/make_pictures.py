"""Writes maps.md and the pictures in images/. Run it after changing a built-in mission or the art."""

import itertools
import os
from collections.abc import Iterator
from pathlib import Path

from zwar_agents.play.window.window import GameWindow
from zwar_agents.session import Session
from zwar_env import Game, scenarios
from zwar_env.envs.registry import ENVIRONMENTS
from zwar_env.games import HEADLINE, game_of
from zwar_env.render.ink import Image, Rect, Surface, pygame
from zwar_env.render.pictures import Picture, draw, paint, picture_size, write_gif
from zwar_env.zwar.game import ZWarGame

DOCS = Path(__file__).parent
IMAGES = DOCS / "images"
LARGEST_PNG, LARGEST_GIF = 60_000, 1_000_000
MODES = {"coop": "Co-op", "director": "Director games", "agent-z": "Agent Z"}
INTRODUCTION = """# Maps

Each built-in mission at its set-up. `python docs/make_pictures.py` writes this page and the pictures of the
games in `docs/images/`. A gold outline marks a goal's place, and [Pictures](pictures.md) explains the
other signs.

![The legend](images/legend.png)
"""


def save(surface: Surface, area: Rect, name: str) -> None:
    """With as many colours as the size allows."""
    image = Image.frombytes("RGB", area.size, pygame.image.tobytes(surface.subsurface(area), "RGB"))
    path = IMAGES / f"{name}.png"
    for colours in (256, 128, 96, 64, 48, 32):
        image.quantize(colours, Image.Quantize.FASTOCTREE).save(path, optimize=True)
        if path.stat().st_size < LARGEST_PNG:
            return
    raise SystemExit(f"{path} is larger than {LARGEST_PNG} bytes")


def map_section(name: str) -> str:
    game = Game(name, 0)
    scenario = game.scenario
    cell = 22 if scenario.floors > 1 else 26 if scenario.width > 16 else 40
    surface = Surface(picture_size([scenario], cell))
    framing = paint(surface, scenario, game.snapshot() | {"decision": "activate"}, cell=cell)
    floors = framing.floors[0].unionall(framing.floors)
    above = 46 if scenario.floors > 1 else 23
    save(
        surface,
        Rect(floors.left - 28, floors.top - above, floors.width + 37, floors.height + above + 9),
        name,
    )
    if name == "hunter-and-prey":  # whose legend has the signs of Agent Z too
        save(surface, framing.legend, "legend")
    size = f"{scenario.width}×{scenario.height}" + f", {scenario.floors} floors" * (scenario.floors > 1)  # noqa: RUF001
    return f"### `{name}`\n\n{scenario.description} ({size})\n\n![The map of {name}](images/{name}.png)\n"


def write_maps() -> None:
    parts = [INTRODUCTION]
    for mode, title in MODES.items():
        parts += [
            f"## {title}\n",
            *(map_section(n) for n in scenarios("z-war-one") if Game(n, 0).scenario.mode == mode),
        ]
    (DOCS / "maps.md").write_text("\n".join(parts), encoding="utf-8")


def scripted_play(name: str, seed: int) -> Iterator[Game]:
    game = Game(name, seed, log=True)
    for step in itertools.count():
        yield game
        if game.result:
            return
        game.step(game.bot_action("scripted", step))


def write_film() -> None:
    """The first seed that the scripted heroes win, with a frame for each hero's activation."""
    seed = next(n for n in range(100) if [*scripted_play("supply-run", n)][-1].result == "heroes")
    frames: list[Picture] = []
    told = 0
    for game in scripted_play("supply-run", seed):
        if (
            game.result
            or not frames
            or game.legal_moves() == ["end"]
            or game.snapshot()["decision"] == "activate"
        ):
            if frames and not game.result and len(game.events) < told + 3:
                continue
            frames.append(draw(game.scenario, game.snapshot(), events=game.events[told:][-6:], cell=22))
            told = len(game.events)
    path = IMAGES / "supply-run.gif"
    write_gif(frames, path, [1.5, *[0.4] * (len(frames) - 2), 3])
    if path.stat().st_size >= LARGEST_GIF:
        raise SystemExit(f"{path} is larger than {LARGEST_GIF} bytes")


def write_companions() -> None:
    """The usual mission of each companion game, in the third turn of scripted play."""
    for name in (mission for _, mission in ENVIRONMENTS.values() if game_of(mission) != HEADLINE):
        game = next(game for game in scripted_play(name, 0) if game.turn == 3 or game.result)
        surface = Surface(picture_size([game.scenario], 32))
        paint(surface, game.scenario, game.snapshot(), game.events, 32)
        save(surface, surface.get_rect(), name)


def write_window() -> None:
    """With the menu of a target open."""
    games = scripted_play("first-steps", 0)
    game = next(game for game in games if game.turn > 1 and any("aim" in move for move in game.legal_moves()))
    assert isinstance(game, ZWarGame)
    table = GameWindow(Session(game))
    target = next(details.square for move, details in table.moves.items() if move.startswith("aim"))
    point = table.framing.rect(game.scenario.plan.square(str(target))).center
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=point, button=pygame.BUTTON_LEFT))
    table.update(0)
    save(table.window.get_surface(), table.window.get_surface().get_rect(), "window")


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    IMAGES.mkdir(exist_ok=True)
    write_maps()
    write_film()
    write_companions()
    write_window()
