"""Files of weights: safetensors, with a JSON description in the header that holds their checksum."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.torch
import torch
from torch import Tensor

from zwar_env.core.files.documents import write_whole

HEADER_KEY = "zwar"
HOLE = 4  # zeros in a row; a layer starts from random numbers, and nothing in training draws them to 0


class CheckpointError(ValueError):
    """A checkpoint cannot be read, or does not fit this environment."""


def weights_checksum(tensors: Mapping[str, Tensor]) -> str:
    """The SHA-256 of each tensor's name, shape and bytes, in the order of the names."""
    digest = hashlib.sha256()
    for name in sorted(tensors):
        array = tensors[name].numpy(force=True)
        digest.update(json.dumps([name, array.shape]).encode() + array.tobytes())
    return digest.hexdigest()


def write_weights(file: Path, tensors: Mapping[str, Tensor], facts: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the description as it is written."""
    on_cpu = {name: tensor.detach().cpu() for name, tensor in tensors.items()}
    description = {**facts, "checksum": weights_checksum(on_cpu)}
    write_whole(file, safetensors.torch.save(on_cpu, {HEADER_KEY: json.dumps(description)}))
    return description


def read_weights(file: Path, newest_format: int) -> tuple[dict[str, Tensor], dict[str, Any]]:
    """The checked tensors, and their description."""
    # For torch the file would be opened twice, and a run that is saving may replace it in between.
    with reading_checkpoint(file), safetensors.safe_open(file, "np") as opened:
        description: dict[str, Any] = json.loads((opened.metadata() or {})[HEADER_KEY])
        if description["format"] > newest_format:
            raise CheckpointError(f"{file} has format {description['format']}, which needs a newer zwar-env")
        names = opened.keys()
        tensors = {name: torch.from_numpy(opened.get_tensor(name)) for name in names}
    if damage := _damage(tensors, description.get("checksum")):
        raise CheckpointError(f"{file} is damaged: {damage}")
    return tensors, description


def _damage(tensors: Mapping[str, Tensor], checksum: str | None) -> str:
    """Release 0.1.0 wrote no checksum. In its files the zeros of a broken copy can still be seen."""
    if checksum not in (None, weights_checksum(tensors)):
        return "its weights differ from their checksum"
    for name, tensor in tensors.items():
        if not tensor.isfinite().all():
            return f"{name} holds numbers that are not finite"
        if checksum is None and name.endswith((".weight", ".bias")) and _has_hole(tensor):
            return f"a part of {name} is all zeros, as a broken copy leaves it"
    return ""


def _has_hole(tensor: Tensor) -> bool:
    zeros = np.flatnonzero(tensor.numpy() == 0)
    return bool((zeros[HOLE - 1 :] - zeros[: 1 - HOLE] == HOLE - 1).any())


@contextmanager
def reading_checkpoint(file: Path) -> Iterator[None]:
    """Put round the use of a file's content, to turn whatever a wrong one raises into one line."""
    try:
        yield
    except (
        safetensors.SafetensorError,
        json.JSONDecodeError,
        LookupError,
        TypeError,
        AttributeError,
        RuntimeError,
    ) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else " ".join(str(error).split())[:300]
        raise CheckpointError(f"{file} is damaged, or was not written by `zwar train`: {cause}") from None
