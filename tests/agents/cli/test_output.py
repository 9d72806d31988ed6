"""A name from a file reaches the terminal as text, while the command's own colours and bars still work."""

import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

import pytest

from zwar_agents.output import Control, only_text
from zwar_env.games import locate

RED = "\x1b[31m"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = locate("deathmatch").read_text(encoding="utf-8")
    named = re.sub(r"(?m)^name = .*", lambda _: r'name = "a\u001b[31m\nb"', text, count=1)
    (tmp_path / f"m{RED}.toml").write_text(named, encoding="utf-8")
    (tmp_path / "raw.toml").write_text(f"name = {RED}")
    (tmp_path / "run.toml").write_text(r'opponent = "a/\u001b[31m"')
    return tmp_path


@pytest.mark.parametrize(
    "line",
    [
        f"check m{RED}.toml",
        "check raw.toml",
        f"eval --scenario m{RED}.toml --episodes 1",
        f"eval --scenario m{RED}.toml --side heroes",
        f"replay one two{RED}",
        "train --config run.toml",
        f"train --resume {RED}",
    ],
    ids=repr,
)
def test_no_command_passes_an_escape_on(zwar, folder, line):
    said = "".join(zwar(*line.split())[1:])
    assert r"\x1b[31m" in said
    assert "\x1b" not in said


def test_a_name_adds_no_line(zwar, folder):
    assert zwar("check", f"m{RED}.toml")[1].count("\n") == 1


def test_our_own_sequences_and_every_alphabet_pass(capsys):
    with only_text():
        print(Control(RED), RED, "zo\u00e9\t\u5c4d\r\x9b\u202e")
    assert capsys.readouterr().out == f"{RED} \\x1b[31m zo\u00e9\t\u5c4d\\r\\x9b\\u202e\n"


@pytest.mark.parametrize("line", ["eval --episodes 1", "eval --help"])
def test_a_terminal_gets_its_bar_and_colours(line):
    ours, theirs = pty.openpty()
    settings = {"PYTHONPATH": os.pathsep.join(sys.path), "TERM": "xterm"}
    command, shown = [sys.executable, "-m", "zwar_agents", *line.split()], b""
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=settings), open(ours, "rb", 0) as screen:
        os.close(theirs)
        with suppress(OSError):  # how a terminal ends
            while more := screen.read(4096):
                shown += more
    assert b"\x1b[" in shown
    assert rb"\x1b" not in shown
