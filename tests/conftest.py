"""Every test that takes `subject` runs once for each registered game, and for the example."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from support.subjects import Subject
from zwar_env import games, register_game
from zwar_env.envs.registry import ENVIRONMENTS

os.environ["SDL_VIDEODRIVER"] = "dummy"  # no test opens a window on the desktop

ROOT = Path(__file__).parents[1]
EXAMPLE = "chase"


@pytest.fixture(scope="session")
def compiled_example(tmp_path_factory):
    """A copy of examples/chase, built by the command of docs/new-game.md."""
    folder = tmp_path_factory.mktemp("example")
    shutil.copytree(
        ROOT / "examples/chase", folder / "examples/chase", ignore=shutil.ignore_patterns("*.so", "*.c")
    )
    command = re.search(r"```sh\n(cythonize .*)\n", (ROOT / "docs/new-game.md").read_text("utf-8"))[1]
    program = [sys.executable, "-m", "Cython.Build.Cythonize", *shlex.split(command)[1:]]
    settings = os.environ | {"CFLAGS": "-O0 -g0", "PYTHONPATH": str(ROOT)}
    done = subprocess.run(program, cwd=folder, env=settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "performance hint" not in done.stderr
    return folder / "examples"


@pytest.fixture
def example(compiled_example, monkeypatch):
    """The example is registered for one test, so that no other finds its mission."""
    monkeypatch.syspath_prepend(compiled_example)
    register_game(EXAMPLE, EXAMPLE)
    yield
    del games.PACKAGES[EXAMPLE]
    for env_id in games.SPECS.pop(EXAMPLE).ids:
        del ENVIRONMENTS[env_id]
    games.missions.cache_clear()


_subject = cache(Subject)


@pytest.fixture(params=[*games.PACKAGES, EXAMPLE])
def subject(request):
    if request.param == EXAMPLE:
        request.getfixturevalue("example")
    return _subject(request.param)
