"""The trained policies in the box: GAME/SIDE.safetensors is `pretrained`, and SIDE-X is `pretrained-X`."""

import re
from pathlib import Path

from zwar_env.core.errors import did_you_mean

PREFIX = "pretrained"
PRETRAINED_NAME = re.compile(rf"{PREFIX}(-\w+)*")  # a built-in name wins; write ./name for a file
# Suites play against `pretrained-v1`, which never changes. Before a side's `pretrained` does, copy it to
# SIDE-v1.
FROZEN = f"{PREFIX}-v1"


def is_pretrained(file: Path) -> bool:
    return file.absolute().parent.parent == Path(__file__).parent


def pretrained_files(game: str, side: str) -> dict[str, Path]:
    """The checkpoints for a side of a game, by the names that ask for them."""
    files = sorted((Path(__file__).parent / game).glob("*.safetensors"))
    named = {PREFIX + file.stem.removeprefix(side): file for file in files if file.stem.split("-")[0] == side}
    return ({FROZEN: named[PREFIX]} if PREFIX in named else {}) | named


def pretrained_file(name: str, game: str, side: str) -> Path:
    files = pretrained_files(game, side)
    if name not in files:
        hint = did_you_mean(name, files) or ": train one with `zwar train`"
        raise ValueError(f"there is no policy {name!r} for the side {side!r} of {game}{hint}")
    return files[name]
