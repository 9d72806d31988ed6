"""All that a run needs to go on, in one file, so that no crash leaves its parts at different steps."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ..networks.weights import CheckpointError, Weights, read_weights, write_weights
from ..policies.names import METHOD, is_import
from ..systems import command_line
from .config import TrainConfig

FORMAT = 3  # format 2 holds one `mission`, and format 1 none, nor players or a checksum
STATE = "state.safetensors"


def write_state(folder: Path, facts: Mapping[str, Any], tensors: Mapping[str, Weights]) -> None:
    """`tensors` are by side."""
    flat = {f"{side}/{name}": part[name] for side, part in tensors.items() for name in part}
    write_weights(folder / STATE, flat, {"format": FORMAT, **facts})


def read_state(folder: Path) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    """The facts and tensors that `write_state` was given."""
    flat, facts = read_weights(state_file(folder), FORMAT)
    if "mission" in facts:
        facts["missions"] = [facts.pop("mission")]
    tensors: dict[str, dict[str, Any]] = {}
    for key, tensor in flat.items():
        side, _, name = key.partition("/")
        tensors.setdefault(side, {})[name] = tensor
    return facts, tensors


def state_file(folder: Path) -> Path:
    if not (folder / STATE).is_file():
        raise CheckpointError(f"there is no run to resume in {folder}: it has no {STATE}")
    return folder / STATE


def imports(config: TrainConfig) -> dict[str, tuple[str, ...]]:
    """The options that name a module's policy."""
    players = {"opponent": config.opponent, "teammates": config.teammates, "teacher": (config.teacher,)}
    return {option: names for option, names in players.items() if any(map(is_import, names))}


def check_named(folder: Path, saved: TrainConfig, given: Collection[str], command: str = "train") -> None:
    """Refuse to go on with code that only the folder names."""
    if unnamed := [name for option, names in imports(saved).items() if option not in given for name in names]:
        raise ValueError(
            f"{folder} plays with {', '.join(filter(is_import, unnamed))}, and a folder alone makes nothing "
            f"be imported. If you trust that code, name it: {resume_command(folder, saved, command)}"
        )


def resume_command(folder: Path, config: TrainConfig, command: str = "train") -> str:
    """For one of a method's runs, that of them all."""
    folder = folder.parent if (folder.parent / METHOD).is_file() else folder
    flags = [word for option, names in imports(config).items() for word in (f"--{option}", *names)]
    return command_line(["zwar", command, "--resume", str(folder), *flags])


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
