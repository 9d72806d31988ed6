"""What the command prints is text: a name from a file never controls the terminal."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

from zwar_env.core.files.documents import printable


class Control(str):
    """One of our own escape sequences, which the terminal is to obey."""

    def __str__(self) -> str:
        return self  # `print` would make a plain copy


def as_text(text: str) -> str:
    return printable(text, kept="\n\t")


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
