"""Puts a run's network in the box: `python release/pack_policy.py runs/mix-heroes`."""

from pathlib import Path

import tyro

import zwar_agents.pretrained
from zwar_agents.checkpoint import load_checkpoint
from zwar_agents.networks.weights import packed, write_weights
from zwar_agents.training.config import TrainConfig

TABLES = ("trunk", "actions")  # nearly all of the weights


def main(run: Path, /, variant: str = "") -> None:
    """It becomes `pretrained` for its side, or `pretrained-VARIANT`."""
    checkpoint = load_checkpoint(run)
    facts = checkpoint.description
    # This machine's paths mean nothing elsewhere.
    start = facts["config"]["init"]
    config = facts["config"] | {"out": TrainConfig().out, "name": None, "init": start and Path(start).name}
    stem = "-".join(filter(None, (config["side"], variant)))
    file = Path(zwar_agents.pretrained.__file__).parent / facts["game"] / f"{stem}.safetensors"
    file.parent.mkdir(exist_ok=True)
    write_weights(file, packed(checkpoint.weights, TABLES), facts | {"config": config})
    print(f"{file}: {file.stat().st_size:,} bytes")


if __name__ == "__main__":
    tyro.cli(main)
