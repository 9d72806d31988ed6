"""Logging a run to Weights & Biases, if it asks for that."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from zwar_env.core.errors import needing_extra
from zwar_env.core.files.documents import slug, write_whole

from ..policies.names import METHOD
from .config import TrainConfig

IDENTITY = "wandb-id.txt"  # so that a resumed run goes on under the same entry

Tracker = Callable[[str, int, Mapping[str, float]], None]  # a side, its steps and its measures


def wandb_module() -> Any:
    with needing_extra("wandb", "tracking"):
        import wandb
    return wandb


@contextmanager
def tracking(config: TrainConfig, folder: Path) -> Iterator[Tracker]:
    """The account, and whether it is offline, are wandb's own settings."""
    wandb = wandb_module()
    if not (folder / IDENTITY).exists():
        write_whole(folder / IDENTITY, secrets.token_hex(8).encode())
    group = folder.parent.name if (folder.parent / METHOD).exists() else None
    try:
        entry = wandb.init(
            project=config.track,
            group=group,
            name=f"{group}/{folder.name}" if group else folder.name,
            id=slug((folder / IDENTITY).read_text("utf-8")),
            resume="allow",
            dir=folder,
            config=config.as_dict(),
            settings=wandb.Settings(console="off", quiet=True),
        )
    except wandb.Error as error:
        raise ValueError(f"cannot track to Weights & Biases: {error}") from error

    def track(side: str, steps: int, measures: Mapping[str, float]) -> None:
        prefix = "" if side == config.side else f"{side}/"
        entry.log({prefix + name: value for name, value in {"steps": steps, **measures}.items()})

    with entry:
        entry.define_metric("*", step_metric="steps")
        yield track
