"""What the command prints is text: a name from a file never controls the terminal."""

import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

from zwar_env.core.files.documents import printable


class Control(str):
    """One of our own escape sequences, which the terminal is to obey."""

    def __str__(self) -> str:
        return self  # `print` would make a plain copy


def as_text(text: str) -> str:
    return printable(text, kept="\n\t")


def aligned(rows: Sequence[Sequence[str]], *, figures: bool = True) -> str:
    """A table as plain lines, which never wrap. With `figures`, all columns but the first keep right."""
    from rich.console import Console  # most commands print no table
    from rich.table import Table
    from rich.text import Text

    table = Table.grid(padding=(0, 3 if figures else 2))
    for column in range(len(rows[0])):
        table.add_column(justify="right" if figures and column else "left")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console(file=(text := io.StringIO()), width=10**6, color_system=None, force_jupyter=False).print(table)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


class _Guarded:
    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        self.stream.write(text if isinstance(text, Control) else as_text(text))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


@contextmanager
def only_text() -> Iterator[None]:
    """Within, all that is written to the standard output and error goes through `printable`."""
    with (
        redirect_stdout(cast(TextIO, _Guarded(sys.stdout))),
        redirect_stderr(cast(TextIO, _Guarded(sys.stderr))),
    ):
        yield


def unguarded(stream: TextIO) -> TextIO:
    """For progress bars and help, which have colours and show no name."""
    return stream.stream if isinstance(stream, _Guarded) else stream
