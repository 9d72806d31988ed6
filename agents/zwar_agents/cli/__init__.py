"""The `zwar` command."""

import io
import os
import signal
import sys
import traceback
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NoReturn

from zwar_env import __version__
from zwar_env.core.errors import MissingExtraError, did_you_mean, needing_extra

from ..exporting import Export
from ..output import as_text, only_text
from ..policies.errors import described, policy_at_fault
from ..training.config import TrainConfig, read_config
from .commands import Check, Eval, Scenarios
from .flags import read_flags
from .play import Play
from .replay import Review
from .tournament import Tournament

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

    def __post_init__(self) -> None:
        """Flags need not fit together until a config's options, or a resumed run's, have joined them."""

    def run(self) -> int:
        config = TrainConfig(**self.as_dict())
        with needing_extra("train", "training"):
            from ..training.run import train
        train(config)
        return 0


@dataclass(frozen=True)
class Resume:
    """`zwar train --resume`, with the flags that were given."""

    folder: str
    flags: dict[str, Any]

    def run(self) -> int:
        with needing_extra("train", "training"):
            from ..training.run import resume
        resume(self.folder, **self.flags)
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
    if (kind := COMMANDS.get(name.lower())) is None:
        raise ValueError(f"there is no command {name!r}{did_you_mean(name, COMMANDS)}")
    options = read_flags(kind, f"zwar {name.lower()}", arguments)
    if kind is Train:
        folder, config = options.pop("resume", None), options.pop("config", None)
        if folder is not None:
            if config is not None:
                raise ValueError("a resumed run keeps its own options: leave out --config")
            return Resume(folder, options)
        if config is not None:
            options = read_config(config) | options
    command = kind(**options)
    if kind in (Train, Eval) and command.scenario is not None and "side" not in options:
        return replace(command, side=command.first_side())
    return command


def _dispatch(arguments: Sequence[str]) -> int:
    if not arguments or arguments[0] in ("-h", "--help", "help"):
        lines = [f"  {name:<10} {command.__doc__}" for name, command in COMMANDS.items()]
        print(USAGE, "", *lines, sep="\n", file=None if arguments else sys.stderr)
        return 0 if arguments else 2
    if arguments[0] == "--version":
        print("zwar-env", __version__)
        return 0
    return int(parse(arguments[0], arguments[1:]).run())


@only_text()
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


def _hung_up(number: int, _: object) -> NoReturn:
    """A closing terminal may send several signals, and the second must not cut the save short."""
    signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    sys.path.append(os.getcwd())  # for `module:name`; last, so that a clone hides no installed package
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name may have letters that the terminal lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    warnings.formatwarning = lambda message, *_, **__: as_text(f"zwar: warning: {message}\n")
    sys.excepthook = lambda *raised: sys.stderr.write(as_text("".join(traceback.format_exception(*raised))))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a job which is ended saves first
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        signal.signal(signal.SIGHUP, _hung_up)
    sys.exit(run(sys.argv[1:] if arguments is None else arguments))
