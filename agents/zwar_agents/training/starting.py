"""Starting a run, or taking one up from its last save."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from torch import nn

from zwar_env.core.checksums import checksum
from zwar_env.core.files.documents import PathLike, user_path

from ..checkpoint import check_fit
from ..folders import new_run_folder, tell_if_taken
from ..networks.policy import view_of
from ..networks.sparse import SparseNetwork
from ..networks.weights import reading_checkpoint
from .config import TrainConfig, configured, read_given
from .hardware import checked_device, keep_freed_memory
from .inputs import Inputs
from .missions import read_missions
from .resuming import check_named, claimed, read_state, state_file
from .run import Run
from .sides import Side, mirror_games
from .tracking import wandb_module

FREE_ON_RESUMING = ("minutes", "steps", "device", "threads", "eval_episodes", "save_every", "track")


def train(
    config: TrainConfig | PathLike | None = None, *, network: nn.Module | None = None, **options: Any
) -> Path:
    """Train a policy, and return the run's folder. Ctrl-C saves before it is passed on.

    `options` are those of `zwar train`, and override the file `config`. `network` is a module of your own
    to train in place of ours: docs/networks.md says what it takes and gives.
    """
    # Everything that a mistake in the options can break comes before the run's folder is made.
    inputs = Inputs(configured(config, options))
    with ExitStack() as stack:
        run = _make_run(stack, inputs, {}, network)
        folder = new_run_folder(run.config.out, run.config.name or run.config.title)
        tell_if_taken(run.config.name, folder)
        with claimed(folder), _torch_threads(run):
            run.settle_in(folder)
            run.play_out()
    return folder


def prepare(config: TrainConfig, folder: Path, network: nn.Module | None = None) -> None:
    """Save a run before its first step. Its folder then holds all that `resume` needs, on any machine."""
    inputs = Inputs(config)
    with ExitStack() as stack:
        run = _make_run(stack, inputs, {}, network)
        folder.mkdir(parents=True, exist_ok=True)
        run.settle_in(folder)
        inputs.write_copies(folder)
        run.save()


def resume(folder: PathLike, **given: Any) -> Path:
    """Go on from a run's last save.

    `given` may change the budget and the hardware, and must repeat the options that name a module.
    """
    folder, given = user_path(folder), read_given(given)
    file = state_file(folder)
    with claimed(folder), ExitStack() as stack:
        facts, tensors = read_state(folder)
        with reading_checkpoint(file):
            saved = TrainConfig(**facts["config"])
        config = _resumed_config(folder, saved, given)
        with reading_checkpoint(file):
            inputs = Inputs(config, folder, facts)
            check_fit(file, facts, inputs.level.ruleset, view_of(facts["learners"][config.side]["network"]))
            run = _make_run(stack, inputs, facts["learners"])
            run.settle_in(folder, facts["seconds"])
            changes = run.restore(facts, tensors)
        if changes:
            afresh = f"; its win rates and ratings count afresh from step {run.steps:,}" * run.has_work
            warnings.warn(f"since the run's last save, {' and '.join(changes)}{afresh}", stacklevel=2)
        for name in _edited_originals(inputs):
            warnings.warn(f"{name} has changed; the run keeps to its own copy", stacklevel=2)
        with _torch_threads(run):
            if run.has_work:
                run.play_out()
            else:
                run.complete()
    return folder


@contextmanager
def _torch_threads(run: Run) -> Iterator[None]:
    """Our network shares its own work out. Torch's threads spin as they wait, so they must be asked for."""
    before, ours = torch.get_num_threads(), all(isinstance(side.network, SparseNetwork) for side in run.sides)
    torch.set_num_threads(1 if ours else run.config.threads or 1)
    keep_freed_memory()
    try:
        yield
    finally:
        torch.set_num_threads(before)


def _resumed_config(folder: Path, saved: TrainConfig, given: Mapping[str, Any]) -> TrainConfig:
    known = saved.as_dict()
    if fixed := [name for name in given if name not in FREE_ON_RESUMING and given[name] != known[name]]:
        raise ValueError(
            f"a resumed run keeps its {', '.join(fixed)}; only {', '.join(FREE_ON_RESUMING)} may change. "
            "--init starts a new run from a checkpoint"
        )
    check_named(folder, saved, given)
    return replace(saved, **given)


def _edited_originals(inputs: Inputs) -> Iterator[str]:
    """Whoever edits a mission and resumes should hear that the edit is not played."""
    with suppress(ValueError, TypeError):  # a run needs no original
        originals = read_missions(inputs.config, ())
        for (name, _), original, kept in zip(inputs.config.members, originals, inputs.missions, strict=True):
            if checksum(original.level.fields()) != checksum(kept.level.fields()):
                yield name


def _make_run(
    stack: ExitStack, inputs: Inputs, saved: Mapping[str, Any], module: nn.Module | None = None
) -> Run:
    """The `stack` closes its games."""
    config = inputs.config
    device = checked_device(config.device)
    if config.track:
        wandb_module()
    sides = [Side(config, inputs, device, saved.get(config.side), module)]
    stack.enter_context(closing(sides[0].games))
    if config.has_self_play and not inputs.has_rivals:
        raise ValueError(
            f"{'a league' if config.snapshots else 'mirror'} needs an opponent, and {config.subject} has none"
        )
    if config.has_self_play and inputs.rival_side != config.side:
        bots = tuple(name for name in config.opponent if name in inputs.level.ruleset.bots) or ("scripted",)
        seating: dict[str, Any] = {
            "side": inputs.rival_side,
            "seats": None,
            "teammates": ("scripted",),
            "reward": (),
        }
        rival = replace(config, opponent=bots, init=config.rival_init, **seating)
        sides.append(Side(rival, inputs, device, saved.get(rival.side)))
        stack.enter_context(closing(sides[1].games))
    return Run(sides, stack.enter_context(closing(mirror_games(sides))) if config.mirror else None)
