"""The `zwar` command."""

import io
import os
import signal
import sys
import traceback
import warnings
from collections.abc import Sequence
from typing import NoReturn

from zwar_env import __version__
from zwar_env.core.errors import MissingExtraError, did_you_mean

from ..output import as_text, only_text
from ..policies.errors import described, policy_at_fault
from ..systems import HANG_UP
from .evaluate import Eval
from .export import Export
from .flags import Command, read_command
from .play import Play
from .replay import Review
from .scenarios import Check, Scenarios
from .tournament import Tournament
from .train import Sweep, Train

USAGE = "usage: zwar COMMAND [--help], or zwar --version"
INTERRUPTED = 130
TRACEBACK_SWITCH = "ZWAR_TRACEBACK"
MISTAKES = (ValueError, TypeError, OSError, MemoryError, MissingExtraError)  # any other error is our bug

COMMANDS: dict[str, type[Command]] = {
    "train": Train,
    "sweep": Sweep,
    "eval": Eval,
    "tournament": Tournament,
    "play": Play,
    "replay": Review,
    "export": Export,
    "scenarios": Scenarios,
    "check": Check,
}


def parse(name: str, arguments: Sequence[str]) -> Command:
    if name.lower() not in COMMANDS:
        raise ValueError(f"there is no command {name!r}{did_you_mean(name, COMMANDS)}")
    return read_command(COMMANDS, name.lower(), arguments)


def _dispatch(name: str = "", *arguments: str) -> int:
    if name in ("", "-h", "--help", "help"):  # tyro's own list would take a tenth of a second longer
        lines = [f"  {key:<10} {command.__doc__}" for key, command in COMMANDS.items()]
        print(USAGE, "", *lines, sep="\n", file=None if name else sys.stderr)
        return 0 if name else 2
    if name == "--version":
        print("zwar-env", __version__)
        return 0
    return parse(name, arguments).run()


@only_text()
def run(arguments: Sequence[str]) -> int:
    """Run a command line, and return the exit status."""
    try:
        status = _dispatch(*arguments)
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
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name may have letters that the terminal lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    warnings.formatwarning = lambda message, *_, **__: as_text(f"zwar: warning: {message}\n")
    sys.excepthook = lambda *raised: sys.stderr.write(as_text("".join(traceback.format_exception(*raised))))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a job which is ended saves first
    if signal.getsignal(HANG_UP) != signal.SIG_IGN:  # as under nohup
        signal.signal(HANG_UP, _hung_up)
    sys.exit(run(sys.argv[1:] if arguments is None else arguments))
