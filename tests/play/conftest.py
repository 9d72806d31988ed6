import io

import pytest

from zwar_agents.cli import run


@pytest.fixture
def zwar(capsys, monkeypatch, tmp_path):
    """Runs a command line in an empty folder with typed lines, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, typed=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        status = run([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return command
