"""Every test that takes `subject` runs once for each registered game, and for the example."""

import io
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
from zwar_agents.cli import run
from zwar_env import games, register_game
from zwar_env.envs.registry import ENVIRONMENTS

os.environ["SDL_VIDEODRIVER"] = "dummy"  # no test opens a window on the desktop

ROOT = Path(__file__).parents[1]
EXAMPLE = "chase"


@pytest.fixture(scope="session", autouse=True)
def sb3_logs(tmp_path_factory):
    """Each `learn` would otherwise leave a folder in the system's temporary one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SB3_LOGDIR", str(tmp_path_factory.mktemp("sb3")))
        yield


@pytest.fixture(scope="session")
def installed_example(tmp_path_factory):
    """The folder into which the command of docs/new-game.md has installed a copy of examples/chase."""
    folder = tmp_path_factory.mktemp("example")
    ignore = shutil.ignore_patterns("build", "*.egg-info")
    shutil.copytree(ROOT / "examples/chase", folder / "examples/chase", ignore=ignore)
    command = re.search(r"^pip install .*", (ROOT / "docs/new-game.md").read_text("utf-8"), re.MULTILINE)[0]
    command += " --no-deps --no-index --no-cache-dir --target site --verbose"
    settings = os.environ | {"CFLAGS": "-O0 -g0", "PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        [sys.executable, "-m", *shlex.split(command)],
        cwd=folder,
        env=settings,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert "performance hint" not in done.stderr
    return folder / "site"


@pytest.fixture
def example(installed_example, monkeypatch):
    """The example is registered for one test, so that no other finds its mission."""
    monkeypatch.syspath_prepend(installed_example)
    was_installed = EXAMPLE in games.SPECS
    register_game(EXAMPLE, EXAMPLE)
    yield
    if was_installed:
        return
    del games.PACKAGES[EXAMPLE]
    for env_id in games.SPECS.pop(EXAMPLE).ids:
        del ENVIRONMENTS[env_id]
    games.missions.cache_clear()


_subject = cache(Subject)


@pytest.fixture(params=list(dict.fromkeys([*games.PACKAGES, EXAMPLE])))
def subject(request):
    if request.param == EXAMPLE:
        request.getfixturevalue("example")
    return _subject(request.param)


@pytest.fixture(scope="session")
def fixtures():
    return ROOT / "tests" / "fixtures" / "format-1"


@pytest.fixture(scope="session", params=list(games.SPECS))
def game(request):
    """The name of a game, with which its files in `fixtures` begin."""
    return request.param


@pytest.fixture
def zwar(capsys, monkeypatch, tmp_path):
    """Runs a command line in an empty folder with typed lines, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, typed=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        capsys.readouterr()
        try:
            status = run([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return command
