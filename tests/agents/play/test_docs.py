import re
import shlex
from pathlib import Path

import pytest

from zwar_agents.cli import parse

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.parametrize("name", ["playing.md", "replays.md"])
def test_the_examples_run_and_the_commands_parse(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page, names = (DOCS / name).read_text(encoding="utf-8"), {}
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(block, names)
    commands = [shlex.split(line, comments=True) for line in re.findall(r"^zwar (.*)", page, re.MULTILINE)]
    assert commands
    assert all(parse(command[0], command[1:]) for command in commands)
