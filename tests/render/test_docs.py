import re
from pathlib import Path

import pytest

import zwar_env
from zwar_env.envs.registry import ENVIRONMENTS
from zwar_env.games import HEADLINE, game_of

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (DOCS / "pictures.md").read_text("utf-8"), re.DOTALL):
        exec(block, names)
    assert {path.suffix for path in tmp_path.rglob("*.*")} == {".gif", ".mp4"}


def test_every_mission_has_its_map():
    page = (DOCS / "maps.md").read_text("utf-8")
    for name in zwar_env.scenarios("z-war-one"):
        assert f"(images/{name}.png)" in page
        assert (DOCS / "images" / f"{name}.png").exists()


def test_every_companion_game_has_its_picture():
    for _, mission in ENVIRONMENTS.values():
        if game_of(mission) != HEADLINE:
            assert f"(images/{mission}.png)" in (DOCS / f"{game_of(mission)}.md").read_text("utf-8")
            assert (DOCS / "images" / f"{mission}.png").exists()
