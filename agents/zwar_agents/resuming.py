"""All that a run needs to go on, in one file, so that no crash leaves its parts at different steps."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import safetensors.torch
from filelock import FileLock, Timeout
from torch import Tensor

from zwar_env.documents import write_whole

from .checkpoint import HEADER_KEY, CheckpointError, read_description, read_tensors, reading_checkpoint

FORMAT = 1
STATE = "state.safetensors"


def write_state(folder: Path, facts: Mapping[str, Any], tensors: Mapping[str, Mapping[str, Tensor]]) -> None:
    """`tensors` are by side."""
    flat = {f"{side}/{name}": part[name].detach().cpu() for side, part in tensors.items() for name in part}
    header = {HEADER_KEY: json.dumps({"format": FORMAT, **facts})}
    write_whole(folder / STATE, safetensors.torch.save(flat, header))


def read_facts(folder: Path) -> dict[str, Any]:
    if not (folder / STATE).is_file():
        raise CheckpointError(f"there is no run to resume in {folder}: it has no {STATE}")
    with reading_checkpoint(folder / STATE):
        return read_description(folder / STATE, FORMAT)


def read_sides(folder: Path) -> dict[str, dict[str, Tensor]]:
    """The tensors that `write_state` was given."""
    tensors: dict[str, dict[str, Tensor]] = {}
    for key, tensor in read_tensors(folder / STATE).items():
        side, _, name = key.partition("/")
        tensors.setdefault(side, {})[name] = tensor
    return tensors


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keep other runs out of a folder. The system frees the lock of a process that is killed."""
    lock = FileLock(folder / ".lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise ValueError(f"another process is still training in {folder}") from None
    try:
        for leftover in folder.rglob(".*.partial"):
            leftover.unlink()
        yield
    finally:
        lock.release()
