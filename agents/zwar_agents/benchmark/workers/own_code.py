"""The user's own files, as against installed libraries: making their policies afresh, and what they read."""

import gc
import os
import random
import sys
import sysconfig
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any, TypeAlias

from numpy.random import bit_generator

import zwar_env
from zwar_agents.evaluation.generators import generators_seeded
from zwar_env.games import PACKAGES

from ..entrants import file_hash

SITE_FOLDERS = {"site-packages", "dist-packages"}
NOT_OWN = tuple(
    os.path.join(folder, "")
    for folder in (
        sysconfig.get_path("stdlib"),
        *zwar_env.__path__,
        str(Path(__file__).parents[2]),
        "/proc",
        "/sys",
    )
)

Files: TypeAlias = dict[str, str | None]  # the SHA-256 of each file that was read, and None if it was written

_making = threading.RLock()
_watched = threading.local()


def is_own_file(path: str) -> bool:
    return not path.startswith(NOT_OWN) and SITE_FOLDERS.isdisjoint(path.split(os.sep))


def package_of(module: str) -> str:
    return module.partition(".")[0]


def own_modules(homes: Collection[str] = ()) -> dict[str, str]:
    """The files of the user's modules that are loaded, by name. `homes` are the packages of the policies.

    A home is the user's if it is not installed, or is pure Python; another package only if both are so.
    A game is no policy's code.
    """
    files = {
        name: file
        for name, module in list(sys.modules.items())
        if isinstance(file := getattr(module, "__dict__", {}).get("__file__"), str)
    }
    compiled = {name for name, file in files.items() if file.endswith(tuple(EXTENSION_SUFFIXES))}
    libraries = set(map(package_of, compiled))
    ours = tuple(
        f"{name}." for name in ("__main__", "__mp_main__", "zwar_env", "zwar_agents", *PACKAGES.values())
    )
    return {
        name: file
        for name, file in files.items()
        if (any if package_of(name) in homes else all)([is_own_file(file), package_of(name) not in libraries])
        and name not in compiled
        and not f"{name}.".startswith(ours)
    }


def forget_own_modules(homes: Collection[str]) -> None:
    """So that they are imported anew, with no generator or memory left from the last chunk."""
    if names := own_modules(homes):
        for name in names:
            del sys.modules[name]
            package, _, last = name.rpartition(".")
            if package in sys.modules:  # one with no file stays, and would hand out the old module
                vars(sys.modules[package]).pop(last, None)
        gc.collect()  # they may hold a network


@contextmanager
def reproducibly(homes: Collection[str], seed: int = 0) -> Iterator[None]:
    """Within, the user's code draws the same numbers every time, even from a generator with no seed."""
    entropy = random.Random(seed)

    def from_own_code() -> bool:
        caller = sys._getframe(1).f_back
        while caller and caller.f_globals.get("__name__") in ("random", __name__):
            caller = caller.f_back
        space = caller.f_globals if caller else {}
        file = space.get("__file__")
        return package_of(space.get("__name__", "")) in homes or (file is not None and is_own_file(file))

    def numpy_bits(count: int) -> int:
        return entropy.getrandbits(count) if from_own_code() else int(usual_bits(count))

    def python_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        usual_seed(self, entropy.getrandbits(128) if a is None and from_own_code() else a, version)

    # Neither library has a public way to replace the system's entropy.
    numpy: Any = bit_generator
    python: Any = random.Random
    with _making, generators_seeded(seed):
        usual_bits, usual_seed = numpy.randbits, python.seed
        numpy.randbits, python.seed = numpy_bits, python_seed
        try:
            yield
        finally:
            numpy.randbits, python.seed = usual_bits, usual_seed


@contextmanager
def watching_files() -> Iterator[Files]:
    """The user's files that this thread imports or opens, as they were at that moment. Only in a worker."""
    _listen()
    files: Files = {}
    _watched.files = files
    try:
        yield files
    finally:
        _watched.files = None


@cache
def _listen() -> None:
    sys.addaudithook(_heard)  # for the life of the process


def _heard(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and (files := getattr(_watched, "files", None)) is not None:
        _watched.files = None  # hashing opens the file too
        try:
            with suppress(OSError, ValueError, TypeError):  # a descriptor, or a path that `open` will refuse
                _note(files, os.path.abspath(os.fsdecode(arguments[0])), arguments[2])
        finally:
            _watched.files = files


def _note(files: Files, path: str, flags: int) -> None:
    path = source_from_cache(path) if path.endswith(".pyc") else path
    if not is_own_file(path) or "__pycache__" in path:
        return
    if flags & (os.O_WRONLY | os.O_RDWR):
        files[os.path.relpath(path)] = None
    elif (name := os.path.relpath(path)) not in files and (content := file_hash(path)):
        files[name] = content


def seeded_torch(seed: int) -> None:
    """For a worker that has imported torch."""
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)  # to keep its sums in one order
        torch.manual_seed(seed)  # of the devices that it has yet to start, too
