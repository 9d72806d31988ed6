"""All that shows a game asks the painter that its spec names."""

import base64
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import zwar_env
from zwar_env.core.errors import MissingExtraError
from zwar_env.games import SPECS
from zwar_env.kit.render.painter import KitPainter
from zwar_env.render.pictures import draw
from zwar_env.replays import Replay
from zwar_env.replays.page import replay_page


class OwnPainter(KitPainter):
    def header(self, scenario, state):
        return "Midnight", "Nobody stirs"

    def page(self, scenario, states):
        return super().page(scenario, states) | {"goal": "Outlast the night."}

    def facts(self, scenario):
        return ["haunted"]


def test_a_game_is_shown_by_its_own_painter(monkeypatch, zwar):
    game = zwar_env.Game("plague-house", seed=0, log=True)
    usual = draw(game.scenario, game.snapshot())
    monkeypatch.setitem(SPECS, "plague", replace(SPECS["plague"], painter=OwnPainter))
    changed_rows = (draw(game.scenario, game.snapshot()) != usual).any(axis=(1, 2)).nonzero()[0]
    assert 0 < changed_rows.max() < 56
    assert all(words in replay_page(Replay.of(game)) for words in ("Outlast the night.", "Midnight"))
    assert zwar("check", "plague-house")[1].endswith("; haunted)\n")


def test_only_a_picture_imports_pygame():
    program = """
import sys, zwar_env
from zwar_env.replays import Replay, page
for name in ("first-steps", "plague-house"):
    page.replay_page(Replay.of(zwar_env.Game(name, log=True)))
print("pygame" in sys.modules)
"""
    root = Path(zwar_env.__file__).parents[1]
    assert subprocess.check_output([sys.executable, "-c", program], cwd=root, text=True) == "False\n"


def test_a_game_shows_itself_in_a_notebook(subject, monkeypatch):
    game = zwar_env.Game(subject.missions[0], seed=0)
    assert base64.b64decode(game._repr_mimebundle_()["image/png"]).startswith(b"\x89PNG")

    def lacking(*_):
        raise MissingExtraError

    monkeypatch.setattr("zwar_env.render.painter.Painter.picture", lacking)
    assert game._repr_mimebundle_() == {"text/plain": game.render()}
