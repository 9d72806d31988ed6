"""A method's folder, which holds a training run for each of several seeds."""

import os
from pathlib import Path

from zwar_env.core.files.documents import DocumentKind, reading, user_path
from zwar_env.envs.runner.policy import Player

from ..policies.names import METHOD

METHOD_KIND = DocumentKind("method", 1)


def run_folder(method: Path, seed: int) -> Path:
    return method / f"seed-{seed:d}"


def runs_of(player: Player) -> list[Player]:
    """The runs of a method's folder. Any other player stands for itself."""
    if not (isinstance(player, str | os.PathLike) and os.path.isfile(file := user_path(player) / METHOD)):
        return [player]
    fields = METHOD_KIND.read(file)
    with reading(file):
        return [str(run_folder(Path(player), seed)) for seed in fields["seeds"]]
