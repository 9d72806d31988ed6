"""A digest of all that a policy is made of, which is the same in every process.

A pickle will not do: it holds addresses and random ids, and only the names of imported code.
"""

import hashlib
import random
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from zwar_env.core.ruleset import Ruleset

from ..entrants import file_hash
from .own_code import own_modules

PLAIN = (type(None), bool, int, float, complex, str)
GENERATORS = (random.Random, np.random.Generator, np.random.RandomState, np.random.BitGenerator)


def fingerprint(policy: object, modules: Iterable[str], homes: Collection[str]) -> str:
    """Of its attributes, and of the user's functions, globals and files that it reaches, or `modules` name.

    Where a generator stands is no part of it. Nor is the running script's file, to which the call that
    resumes is added; the code in it that the policy reaches is.
    """
    walk, digest = _Walk(own_modules(homes), modules), hashlib.sha256()
    seen: dict[int, tuple[int, object]] = {}  # holding an object keeps its id from another
    left = [policy]
    while left:
        value = left.pop()
        if isinstance(value, bytes):
            digest.update(b"%d:" % len(value) + value)
        elif type(value) in PLAIN:
            digest.update(f"{value!r},".encode())
        elif id(value) in seen:
            digest.update(b"@%d" % seen[id(value)][0])
        else:
            if not isinstance(value, tuple | frozenset | CodeType):  # whether these are shared is chance
                seen[id(value)] = len(seen), value
            parts = walk.parts(value)
            left += [*parts, len(parts)]
    for name in sorted(walk.reached & walk.files.keys()):
        digest.update(f"{name} {file_hash(walk.files[name])}".encode())
    return digest.hexdigest()


class _Walk:
    def __init__(self, files: Mapping[str, str], modules: Iterable[str]) -> None:
        self.files = files
        self.reached: set[str] = set()
        for module in modules:
            self._is_own(module)

    def parts(self, value: Any) -> list[Any]:
        torch = sys.modules.get("torch")
        if type(value) in (list, tuple):
            return list(value)
        if type(value) is dict:
            return list(value.items())
        if isinstance(value, set | frozenset):
            return sorted(value, key=_without_addresses)
        if isinstance(value, GENERATORS) or (torch and isinstance(value, torch.Generator)):
            return []
        if isinstance(value, ModuleType):
            self._is_own(value.__name__)
            return [value.__name__]
        if isinstance(value, Ruleset):
            return [value.name]
        if isinstance(value, type):
            members = vars(value).items() if self._is_own(value.__module__) else ()
            return [value.__qualname__, *value.__bases__, *(pair for pair in members if _is_written(*pair))]
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, CodeType):
            return [value.co_code, value.co_consts, value.co_names]
        if isinstance(value, MethodType):
            return [value.__func__, value.__self__]
        if isinstance(value, property):
            return [value.fget]
        if isinstance(value, staticmethod | classmethod):
            return [value.__func__]
        try:
            if torch and isinstance(value, torch.Tensor):
                flat = value.detach().cpu().to_dense().contiguous().flatten()
                return [tuple(value.shape), flat.view(torch.uint8).numpy().tobytes()]
            reduced = value.__reduce_ex__(4)
        except Exception:  # such as a lock, which holds nothing to compare
            return [type(value)]
        if isinstance(reduced, str):
            return [reduced, getattr(value, "__wrapped__", None)]  # as of a function with a cache
        return [list(part) if isinstance(part, Iterator) else part for part in reduced]

    def _function(self, function: FunctionType) -> list[Any]:
        if not self._is_own(function.__globals__.get("__name__", "")):
            return [function.__qualname__, getattr(function, "__wrapped__", None)]
        names, spaces, used = sorted(_names(function.__code__)), [function.__globals__], []
        for space in spaces:  # it grows by the modules that the function names, as in `net.weights`
            for value in (space[name] for name in names if name in space and not name.startswith("__")):
                used.append(value)
                is_space = isinstance(value, ModuleType) and self._is_own(value.__name__)
                if is_space and all(vars(value) is not other for other in spaces):
                    spaces.append(vars(value))
        cells = [cell.cell_contents for cell in function.__closure__ or () if cell != CellType()]
        return [function.__code__, function.__defaults__, function.__kwdefaults__, *cells, *used]

    def _is_own(self, module: str) -> bool:
        """It notes the module as reached, with the packages that it lies in."""
        self.reached.update(module.rsplit(".", depth)[0] for depth in range(module.count(".") + 1))
        return module == "__main__" or module in self.files


def _without_addresses(member: object) -> str:
    """To put a set in an order that is the same in every process."""
    return re.sub(r" at 0x\w+", "", repr((member, getattr(member, "__dict__", None))))


def _is_written(name: str, member: object) -> bool:
    """Whether a class's member is the user's. Python adds others, some when the class is first copied."""
    return isinstance(member, FunctionType) or not name.startswith(("__", "_abc_"))


def _names(code: CodeType) -> set[str]:
    return set(code.co_names).union(
        *(_names(inner) for inner in code.co_consts if isinstance(inner, CodeType))
    )
