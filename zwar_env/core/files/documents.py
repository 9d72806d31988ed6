"""Versioned JSON files, such as saved games and replays."""

import gzip
import json
import os
import re
import secrets
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

MAX_BYTES = 64 << 20  # unpacked
_GZIP = b"\x1f\x8b"

PathLike = str | os.PathLike[str]


class DocumentError(ValueError):
    """A saved game or a replay cannot be read or written. The message is one line."""


def printable(text: str, kept: str = "") -> str:
    """With each character that a terminal would obey or hide, but those `kept`, written as its escape."""
    return "".join(mark if mark.isprintable() or mark in kept else ascii(mark)[1:-1] for mark in text)


def slug(name: str) -> str:
    """A name as the stem of a file: only letters, digits and hyphens, so that it stays in its folder."""
    return "-".join(re.findall(r"[a-z0-9]+", name.casefold()))[:60].rstrip("-") or "game"


def user_path(path: PathLike) -> Path:
    """With `~` expanded. As in a shell, `~name` stays if there is no such user; pathlib would raise."""
    return Path(os.path.expanduser(path))


def free_path(stem: str, suffix: str) -> Path:
    """`stem`, or else `stem-2` and so on, in the working folder."""
    names = (f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    return Path(next(name for name in names if not os.path.lexists(name)))


def check_new_file(path: PathLike) -> None:
    """Refuse a path that is taken, or whose folder is missing."""
    file = user_path(path)
    if os.path.lexists(file):
        raise DocumentError(f"{path} exists already; choose another name")
    if not file.parent.is_dir():
        raise DocumentError(f"cannot write {path}: there is no folder {file.parent}")


def write_whole(path: PathLike, content: bytes) -> None:
    """Whenever the process dies, the path holds all of the old content or all of the new."""
    path = user_path(path)
    partial = path.parent / f".{secrets.token_hex(8)}.partial"
    try:
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        if os.path.lexists(partial):
            partial.unlink()


@dataclass(frozen=True)
class DocumentKind:
    """One kind of file. Its JSON object begins with `"zwar": name` and `"format": version`."""

    name: str
    version: int
    packed: bool = False  # with gzip; reading takes either

    def write(self, path: PathLike, fields: Mapping[str, Any]) -> None:
        document = {"zwar": self.name, "format": self.version, **fields}
        content = (json.dumps(document, separators=(",", ":"), allow_nan=False) + "\n").encode()
        write_whole(path, gzip.compress(content, mtime=0) if self.packed else content)

    def read(self, path: PathLike) -> dict[str, Any]:
        try:
            with user_path(path).open("rb") as file:
                packed = file.peek(2).startswith(_GZIP)
                content = (gzip.GzipFile(fileobj=file) if packed else file).read(MAX_BYTES + 1)
            if len(content) > MAX_BYTES:
                raise DocumentError(f"{path} is over the limit of {MAX_BYTES >> 20} MiB for a {self.name}")
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise DocumentError(f"{path} is cut off or damaged") from None
        except OSError as error:
            raise DocumentError(f"cannot read {path}: {error.strerror}") from None
        try:
            document = json.loads(content)
        except (ValueError, RecursionError):
            if content.startswith(b'{"zwar"'):
                raise DocumentError(f"{path} is cut off or damaged") from None
            document = None
        found = document.get("zwar") if isinstance(document, dict) else None
        if found != self.name:
            other = f", but a {found}" if found in ("replay", "saved game") else ""
            raise DocumentError(f"{path} is not a zwar {self.name}{other}")
        if type(version := document.get("format")) is not int or version < 1:
            raise DocumentError(f"{path} is damaged: it has no format number")
        if version > self.version:
            raise DocumentError(f"{path} has format {version}, which needs a newer zwar-env")
        return dict(document)


@contextmanager
def reading(path: PathLike) -> Iterator[None]:
    """Put round the use of a file's fields, to turn whatever a wrong one raises into one line."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        cause = printable(" ".join(cause.split()))[:300]
        raise DocumentError(
            f"{path} is damaged: {cause.removeprefix('the saved game is damaged: ')}"
        ) from None
