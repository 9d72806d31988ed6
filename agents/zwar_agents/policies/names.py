"""What a player is called, and what a name stands for. Nothing here loads a policy."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from zwar_env.core.files.documents import user_path
from zwar_env.envs.runner.policy import Player

from ..pretrained import PRETRAINED_NAME, pretrained_file

HUMAN = "human"
WEIGHTS = "policy.safetensors"  # in a run's folder
METHOD = "method.json"  # in a folder that holds a run for each of several seeds
SB3_PREFIX = "sb3:"
IMPORT_NAME = re.compile(r"(?!\d)\w+(\.\w+)*:\w+(\.\w+)*")
SEARCH_NAME = re.compile(r"search(:(?![^\W\d]).*)?")  # `search:Planner` is a module's policy


def player_name(player: Player) -> str:
    """For files: the name that it was given by, or an object's `module:Class`."""
    if not isinstance(player, str | os.PathLike):
        return f"{type(player).__module__}:{type(player).__qualname__}"
    return os.fspath(player)


def short_name(player: Player) -> str:
    """For tables and messages: an object goes by its class alone."""
    return os.fspath(player) if isinstance(player, str | os.PathLike) else type(player).__name__


def is_built_in(name: str, bots: Collection[str]) -> bool:
    return name in (HUMAN, *bots) or bool(SEARCH_NAME.fullmatch(name) or PRETRAINED_NAME.fullmatch(name))


def is_import(name: str) -> bool:
    """Whether playing by this name may run code, so that a file's word is not enough to do it."""
    if name.startswith(SB3_PREFIX):
        return True
    return ":" in name and not (SEARCH_NAME.fullmatch(name) or os.path.dirname(name) or os.path.exists(name))


def sb3_file(name: str) -> Path | None:
    """The model of `sb3:FILE`. As in Stable-Baselines3, the `.zip` may be left out."""
    if not name.startswith(SB3_PREFIX):
        return None
    file = user_path(name.removeprefix(SB3_PREFIX))
    return zipped if not file.is_file() and (zipped := Path(f"{file}.zip")).is_file() else file


def checkpoint_file(path: str | os.PathLike[str], game: str, side: str | None) -> Path:
    """The weights of a run's folder or its policy.json, or with a side of `pretrained`."""
    if side and isinstance(path, str) and PRETRAINED_NAME.fullmatch(path):
        return pretrained_file(path, game, side)
    file = user_path(path)
    if file.is_dir():
        return file / WEIGHTS
    return file.with_suffix(".safetensors") if file.suffix == ".json" else file
