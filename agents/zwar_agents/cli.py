"""The `zwar` command."""

import io
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NoReturn

import tyro

from zwar_env import __version__
from zwar_env.core.errors import MissingExtraError, did_you_mean, needing_extra

from .benchmark.command import Tournament
from .commands import Check, Eval, Scenarios
from .config import TrainConfig, read_config
from .exporting import Export
from .faults import described, policy_at_fault
from .options import GameOptions
from .play import Play
from .replaying import Review

USAGE = "usage: zwar COMMAND [--help], or zwar --version"
INTERRUPTED = 130
TRACEBACK_SWITCH = "ZWAR_TRACEBACK"
MISTAKES = (ValueError, TypeError, OSError, MemoryError, MissingExtraError)  # any other error is our bug


@dataclass(frozen=True, kw_only=True)
class Train(TrainConfig):
    """Train a policy with MaskablePPO, and compare it with the bots."""

    config: str | None = None
    """A TOML file of these options. Flags override it."""
    resume: str | None = None
    """A run's folder, to go on from its last save. Flags may change its budget and hardware."""

    def run(self) -> int:
        with needing_extra("train", "training"):
            from .training import resume, saved_config, train
        if self.resume is None:
            train(self)
        else:
            saved = saved_config(self.resume).as_dict()
            resume(
                self.resume, **{name: value for name, value in self.as_dict().items() if value != saved[name]}
            )
        return 0


COMMANDS: dict[str, Any] = {
    "train": Train,
    "eval": Eval,
    "tournament": Tournament,
    "play": Play,
    "replay": Review,
    "export": Export,
    "scenarios": Scenarios,
    "check": Check,
}


def parse(name: str, arguments: Sequence[str]) -> Any:
    """A subcommand with its options set."""
    if name not in COMMANDS:
        raise ValueError(f"there is no command {name!r}{did_you_mean(name, COMMANDS)}")
    settings: dict[str, Any] = {"prog": f"zwar {name}", "args": arguments}
    if not isinstance(command := tyro.cli(COMMANDS[name], **settings), Train):
        return _seated(command, arguments) if isinstance(command, Eval) else command
    if command.resume is not None:
        if command.config is not None:
            raise ValueError("a resumed run keeps its own options: leave out --config")
        with needing_extra("train", "training"):
            from .training import saved_config
        return tyro.cli(Train, default=Train(**saved_config(command.resume).as_dict()), **settings)
    if command.config is None:
        return _seated(command, arguments)
    config = read_config(command.config)
    command = tyro.cli(Train, default=Train(**config), **settings)
    return command if "side" in config else _seated(command, arguments)


def _seated(command: GameOptions, arguments: Sequence[str]) -> GameOptions:
    """With a side that the scenario has, unless one is named."""
    if command.scenario is None or any(argument.partition("=")[0] == "--side" for argument in arguments):
        return command
    return replace(command, side=command.first_side())


def _dispatch(arguments: Sequence[str]) -> int:
    if not arguments or arguments[0] in ("-h", "--help", "help"):
        lines = [f"  {name:<10} {command.__doc__}" for name, command in COMMANDS.items()]
        print(USAGE, "", *lines, sep="\n", file=None if arguments else sys.stderr)
        return 0 if arguments else 2
    if arguments[0] == "--version":
        print("zwar-env", __version__)
        return 0
    return int(parse(arguments[0], arguments[1:]).run())


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and return the exit status."""
    try:
        status = _dispatch(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as in `zwar scenarios | head -1`; Python would fail again on flushing
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        policy = policy_at_fault(error)
        if os.environ.get(TRACEBACK_SWITCH) or not (policy or isinstance(error, MISTAKES)):
            raise
        print(f"zwar: {policy} {described(error)}" if policy else f"zwar: {error}", file=sys.stderr)
        return 1
    return status


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    sys.path.append(os.getcwd())  # for `module:name`; last, so that a clone hides no installed package
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name may have letters that the terminal lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    warnings.formatwarning = lambda message, *_, **__: f"zwar: warning: {message}\n"
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a job which is ended saves first
    sys.exit(run(sys.argv[1:] if arguments is None else arguments))
