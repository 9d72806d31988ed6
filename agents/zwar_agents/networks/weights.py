"""Files of weights: safetensors, with a JSON description in the header that holds their checksum."""

import hashlib
import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import safetensors
import safetensors.numpy
from numpy.typing import NDArray

from zwar_env.core.files.documents import write_whole
from zwar_env.core.network.network import MOST_WIDTH, MalformedWeightsError

HEADER_KEY = "zwar"
SCALES = "/scales"  # after a tensor's name: the unit of each of its rows, which are then whole numbers
GRAIN = 1 / 8  # the finest such unit, in standard deviations of the table
HOLE = 4  # zeros in a row; a layer starts from random numbers, and nothing in training draws them to 0

Weights: TypeAlias = Mapping[str, NDArray[Any]]


class CheckpointError(ValueError):
    """A checkpoint cannot be read, or does not fit this environment."""


def weights_checksum(tensors: Weights) -> str:
    """The SHA-256 of each tensor's name, shape and bytes, in the order of the names."""
    digest = hashlib.sha256()
    for name in sorted(tensors):
        array = tensors[name]
        digest.update(json.dumps([name, array.shape]).encode() + array.tobytes())
    return digest.hexdigest()


def write_weights(file: Path, tensors: Weights, facts: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the description as it is written."""
    contiguous = {name: np.require(tensor, requirements="C") for name, tensor in tensors.items()}
    description = {**facts, "checksum": weights_checksum(contiguous)}
    write_whole(file, safetensors.numpy.save(contiguous, {HEADER_KEY: json.dumps(description)}))
    return description


def read_weights(file: Path, newest_format: int) -> tuple[Weights, dict[str, Any]]:
    """The checked tensors, and their description."""
    with reading_checkpoint(file), safetensors.safe_open(file, "np") as opened:
        description: dict[str, Any] = json.loads((opened.metadata() or {})[HEADER_KEY])
        if description["format"] > newest_format:
            raise CheckpointError(f"{file} has format {description['format']}, which needs a newer zwar-env")
        names = opened.keys()
        tensors = {name: opened.get_tensor(name) for name in names}
    if damage := _damage(tensors, description.get("checksum")):
        raise CheckpointError(f"{file} is damaged: {damage}")
    with reading_checkpoint(file):
        return _unpacked(tensors), description


def packed(tensors: Weights, names: tuple[str, ...]) -> Weights:
    """With the named tables rounded and deflated, to about five bits a weight. `read_weights` undoes it.

    Rows are added up, so all are rounded alike, but for those that would not fit in bytes.
    """
    result = dict(tensors)
    for name in names:
        table = tensors[name]
        scales = np.maximum(np.abs(table).max(axis=1, keepdims=True) / 127, table.std() * GRAIN)
        deflated = zlib.compress(np.rint(table / scales).astype(np.int8), 9)
        result[name], result[name + SCALES] = np.frombuffer(deflated, np.uint8), scales.astype(np.float32)
    return result


def _unpacked(tensors: Weights) -> Weights:
    result = dict(tensors)
    for name, deflated in tensors.items():
        if name + SCALES in tensors:
            scales = result.pop(name + SCALES)
            whole = zlib.decompressobj().decompress(deflated.tobytes(), 1 + scales.size * MOST_WIDTH)
            if scales.shape[1:] != (1,) or not scales.size or len(whole) % scales.size:
                raise MalformedWeightsError(f"{name} needs one scale for each row")
            result[name] = np.frombuffer(whole, np.int8).reshape(len(scales), -1) * scales
    return result


def _damage(tensors: Weights, checksum: str | None) -> str:
    """Release 0.1.0 wrote no checksum. In its files the zeros of a broken copy can still be seen."""
    if checksum not in (None, weights_checksum(tensors)):
        return "its weights differ from their checksum"
    for name, tensor in tensors.items():
        if not np.isfinite(tensor).all():
            return f"{name} holds numbers that are not finite"
        if checksum is None and name.endswith((".weight", ".bias")) and _has_hole(tensor):
            return f"a part of {name} is all zeros, as a broken copy leaves it"
    return ""


def _has_hole(tensor: NDArray[Any]) -> bool:
    zeros = np.flatnonzero(tensor == 0)
    return bool((zeros[HOLE - 1 :] - zeros[: 1 - HOLE] == HOLE - 1).any())


@contextmanager
def reading_checkpoint(file: Path) -> Iterator[None]:
    """Put round the use of a file's content, to turn whatever a wrong one raises into one line."""
    try:
        yield
    except (
        safetensors.SafetensorError,
        json.JSONDecodeError,
        zlib.error,
        MalformedWeightsError,
        LookupError,
        TypeError,
        AttributeError,
        RuntimeError,
    ) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else " ".join(str(error).split())[:300]
        raise CheckpointError(f"{file} is damaged, or was not written by `zwar train`: {cause}") from None
