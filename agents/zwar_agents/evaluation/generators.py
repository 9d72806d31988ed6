"""The random generators that a policy may draw from without holding them."""

import random
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np


def seed_of(first_seed: int, seats: str | Sequence[str] | None) -> int:
    """For the global generators, while a list of seeds is played in these seats."""
    return zlib.crc32(f"{first_seed} {list(seats) if isinstance(seats, tuple) else seats}".encode())


@contextmanager
def generators_kept() -> Iterator[None]:
    """Afterwards the global generators of `random`, NumPy and torch are as they were."""
    python, numpy = random.getstate(), np.random.get_state(legacy=False)
    torch = [(generator, generator.get_state()) for generator in _torch_generators()]
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)
        for generator, state in torch:
            generator.set_state(state)


@contextmanager
def generators_seeded(seed: int) -> Iterator[None]:
    """Within, the global generators run from this seed, torch's too if it is first imported there."""
    finder = _TorchSeeder(seed)
    with generators_kept():
        random.seed(seed)
        np.random.seed(seed)
        for generator in _torch_generators():
            generator.manual_seed(seed)
        sys.meta_path.insert(0, finder)
        try:
            yield
        finally:
            sys.meta_path.remove(finder)
            if finder.own_seed is not None:
                sys.modules["torch"].manual_seed(finder.own_seed)


def _torch_generators() -> list[Any]:
    torch = sys.modules.get("torch")
    return [torch.default_generator, *torch.cuda.default_generators] if torch else []


class _TorchSeeder:
    """An import hook. Importing torch beforehand would cost seconds, where most policies never need it."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.own_seed: int | None = None  # the one that torch began with

    def find_spec(self, name: str, *_: Any) -> Any:
        if name != "torch":
            return None
        others = (finder for finder in sys.meta_path if not isinstance(finder, _TorchSeeder))
        spec: Any = next(filter(None, (finder.find_spec(name, None) for finder in others)), None)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_seed(torch: Any) -> None:
                execute(torch)
                self.own_seed = torch.initial_seed()
                torch.manual_seed(self.seed)

            spec.loader.exec_module = execute_and_seed
        return spec
