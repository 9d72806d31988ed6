"""Sharing games out in chunks, and putting their results back in order."""

import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from zwar_env.core.files.documents import PathLike, printable, write_whole
from zwar_env.envs.runner.policy import Player, Players, listed
from zwar_env.envs.runner.weights import Weights, read_bounds
from zwar_env.game.delegation import Kinds, read_kinds

from ...evaluation.evaluation import Evaluation, Seeds, checked_seeds, scenario_for
from ...evaluation.recording import ReplayFolder
from ...output import unguarded
from ..folder import ResultsFolder
from .chunks import Arena, Played, Series
from .cluster import check_cluster, play_on_ray
from .own_code import Files
from .packing import pack
from .pool import play_locally


@dataclass(frozen=True)
class Machines:
    """Where games are played: in `workers` local processes, by default one a core, or on a Ray cluster."""

    workers: int | None = None
    ray: str | None = None

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise ValueError(f"workers must be at least 1, not {self.workers}")
        if self.ray is not None:
            if self.workers is not None:
                raise ValueError("workers counts local processes, and Ray uses the whole cluster: give one")
            check_cluster(self.ray)

    def play(
        self,
        series: Sequence[Series],
        folder: ResultsFolder | None = None,
        replays: ReplayFolder | None = None,
    ) -> list[Played]:
        """The result of each series."""
        from rich.console import Console
        from rich.progress import Progress

        parts = [one.chunks() for one in series]
        chunks = dict(enumerate(chunk for part in parts for chunk in part))
        done = {n: kept for n, chunk in chunks.items() if folder and (kept := folder.kept(n, chunk.seeds))}
        files: Files = {}
        for played in done.values():
            _check_same(files, played.files)
        if left := {number: chunk for number, chunk in chunks.items() if number not in done}:
            coming = play_locally(left, self.workers) if self.ray is None else play_on_ray(left, self.ray)
            console = Console(file=unguarded(sys.stderr), quiet=not sys.stderr.isatty())
            bar = Progress(console=console, transient=True)
            with closing(coming), bar:
                task = bar.add_task("playing", total=len(chunks), completed=len(done))
                for number, played in coming:
                    _check_same(files, played.files)
                    done[number] = played._replace(replays={})
                    if replays:
                        for name, content in played.replays.items():
                            write_whole(replays.claim(name), content)
                    if folder:
                        folder.keep(number, played)
                    bar.advance(task)
        in_order = (done[number] for number in chunks)
        return [Played.joined([next(in_order) for _ in part]) for part in parts]


def _check_same(known: Files, files: Files) -> None:
    """Add a chunk's files to those of the others. One that a policy writes, such as a cache, may change."""
    for name, content in files.items():
        if content is None:
            known[name] = None
        elif known.setdefault(name, content) not in (None, content):
            raise ValueError(
                f"{printable(name)} has changed since the first games, so a policy is no longer the same: "
                "put the file back, or play all the games anew"
            )


def spread_evaluation(
    policy: Player = "scripted",
    scenario: Any = None,
    *,
    side: str = "heroes",
    seeds: Seeds | None = None,
    opponent: Players = "scripted",
    teammates: Players = "scripted",
    opponent_weights: Weights = None,
    teammate_weights: Weights = None,
    seats: str | Sequence[str] | None = None,
    delegate: Kinds = None,
    record: PathLike | None = None,
    workers: int | None = None,
    ray: str | None = None,
    **options: Any,
) -> Evaluation:
    """As `evaluate`, on all cores or on the Ray cluster at `ray`. The other options are the scenario's."""
    machines = Machines(workers, ray)
    arena = Arena(scenario_for(side, scenario), side, options, seats)
    if not (listed(opponent) and listed(teammates)):
        raise ValueError("a list of teammates or opponents must not be empty")
    weights = {"opponent_weights": opponent_weights, "teammate_weights": teammate_weights}
    for (name, given), players in zip(weights.items(), (opponent, teammates), strict=True):
        read_bounds(given, len(listed(players)), name)  # before any worker starts
    series = Series(
        arena.levels,
        arena.versions,
        checked_seeds(seeds).tolist(),
        pack(policy, arena.level, side),
        [pack(player, arena.level, arena.rival_side) for player in listed(opponent)],
        [pack(player, arena.level, side) for player in listed(teammates)],
        seats,
        records=record is not None,
        delegate=None if delegate is None else read_kinds(delegate, arena.level.ruleset),
        weights=weights,
    )
    replays = None if record is None else ReplayFolder(record, series.seeds)
    return machines.play([series], replays=replays)[0].evaluation
