"""A program written against a release keeps working."""

import tomllib
from pathlib import Path

import interface
import zwar_env
from zwar_agents.cli import run


def test_all_that_was_released_is_still_there():
    assert sorted(interface.recorded() - interface.lines()) == []


def test_only_an_optional_parameter_at_the_end_keeps_a_functions_lines():
    def kept(new):
        return set(interface._call("f", lambda a, b=1: None)) <= set(interface._call("f", new))

    assert kept(lambda a, b=1, c=2: None)
    assert not kept(lambda a, c=2, b=1: None)
    assert not kept(lambda a, b=2: None)
    assert not kept(lambda a, b=1, *, c: None)


def test_the_version_is_the_projects(capsys):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
    assert zwar_env.__version__ == project["project"]["version"]
    assert (run(["--version"]), capsys.readouterr().out) == (0, f"zwar-env {zwar_env.__version__}\n")
