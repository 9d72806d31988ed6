"""The folder that a training run, a suite or a tournament writes into."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from zwar_env.core.files.documents import free_path, user_path, write_whole


def new_run_folder(out: str, name: str) -> Path:
    """`name`, or else `name-2` and so on. Making the folder claims it, so two runs never share one."""
    parent = user_path(out)
    try:
        parent.mkdir(parents=True, exist_ok=True)
        while True:
            with suppress(FileExistsError):
                (folder := free_path(str(parent / name), "")).mkdir()
                return folder
    except OSError as error:
        raise OSError(f"cannot make a run folder in {parent}: {error.strerror}") from None


@contextmanager
def spare_run_folder(out: str, name: str) -> Iterator[Path]:
    """A new one that goes again if it stays empty, so that a mistake leaves no folder."""
    folder = new_run_folder(out, name)
    try:
        yield folder
    finally:
        with suppress(OSError):  # it holds files
            folder.rmdir()
            folder.parent.rmdir()


def tell_if_taken(name: str | None, folder: Path) -> None:
    """Whoever chose a name will look for the results under it."""
    if name is not None and name != folder.name:
        print(f"{folder.with_name(name)} exists already, so this goes into {folder}", file=sys.stderr)


def write_json(path: Path, data: Any) -> None:
    write_whole(path, (json.dumps(data, indent=2) + "\n").encode())
