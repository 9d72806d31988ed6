import pytest

from zwar_agents.cli import run


@pytest.fixture
def zwar(capsys):
    """Runs a command line, and returns its status, output and error output."""

    def call(*arguments):
        capsys.readouterr()
        try:
            status = run([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return call


@pytest.fixture
def tiny_run(tmp_path):
    """The keywords of a run of two rollouts."""
    sizes = {"num_envs": 16, "n_steps": 8, "batch_size": 64, "width": 16, "steps": 256, "eval_episodes": 0}
    return {"scenario": "first-steps", "out": str(tmp_path), **sizes}
