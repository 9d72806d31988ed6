"""What the scripts of this folder share."""

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import NoReturn

import tyro

from zwar_agents.cli import INTERRUPTED
from zwar_env.core.files.documents import printable


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(_cell, line))} |\n" for line in lines)


def _cell(value: object) -> str:
    return printable(str(value)).replace("|", r"\|")


def run(main: Callable[..., int | None]) -> NoReturn:
    """Call `main` with the command line's flags. A mistake in them gets a message, and no traceback."""
    try:
        sys.exit(tyro.cli(main))
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
