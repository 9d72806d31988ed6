"""Sharing games out in chunks, and putting their results back in order."""

import sys
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from typing import Any

from zwar_env.core.files.documents import PathLike, printable, slug, write_whole
from zwar_env.envs.runner.level_pools import side_options
from zwar_env.envs.runner.policy import Player, Players, listed
from zwar_env.envs.runner.weights import Weights, read_bounds
from zwar_env.game.delegation import Kinds, read_kinds

from ...evaluation.evaluation import Evaluation, Seeds, checked_seeds, scenario_for
from ...evaluation.recording import ReplayFolder
from ...evaluation.seating import seats_named
from ...output import unguarded
from ..folder import ResultsFolder
from .chunks import Arena, Played, Series, play_chunk
from .cluster import check_cluster, ray_pool
from .own_code import Files
from .packing import Packed, pack
from .pool import DiedError, LocalPool, Pool


@dataclass(frozen=True)
class Machines:
    """Where work is done: in `workers` local processes, by default one a core, or on a Ray cluster."""

    workers: int | None = None
    ray: str | None = None

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise ValueError(f"workers must be at least 1, not {self.workers}")
        if self.ray is not None:
            if self.workers is not None:
                raise ValueError("workers counts local processes, and Ray uses the whole cluster: give one")
            check_cluster(self.ray)

    @contextmanager
    def pool(self, cpus: int = 1) -> Iterator[Pool]:
        """On Ray each job takes so many `cpus`."""
        from loky import cpu_count

        with (
            closing(LocalPool(self.workers or cpu_count()))
            if self.ray is None
            else ray_pool(self.ray, cpus) as pool
        ):
            yield pool

    def _playing(self, chunks: Mapping[int, Series]) -> Generator[tuple[int, Played], None, None]:
        """Each chunk's number and result, as they finish."""
        with self.pool() as pool:
            alone = self.ray is None and min(pool.size, len(chunks)) == 1
            if alone and all(chunk.only_bots for chunk in chunks.values()):
                yield from ((number, play_chunk(chunk)) for number, chunk in chunks.items())
                return
            for number, chunk in chunks.items():
                pool.submit((number, chunk.guarded), play_chunk, chunk)
            while pool:
                try:
                    (number, _), played = pool.collect()
                except DiedError as death:
                    number, guarded = death.key
                    if guarded or not chunks[number].forfeits:
                        raise
                    pool.submit((number, True), play_chunk, replace(chunks[number], guarded=True))
                else:
                    yield number, played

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
            coming = self._playing(left)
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
    policy: Player | Mapping[str, Player] = "scripted",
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
    record_losses: PathLike | None = None,
    workers: int | None = None,
    ray: str | None = None,
    **options: Any,
) -> Evaluation:
    """As `evaluate`, on all cores or on the Ray cluster at `ray`. The other options are the scenario's.

    `record_losses` is a folder for replays of the first few losses of each cause.
    """
    machines, scenario = Machines(workers, ray), scenario_for(side, scenario)
    own: Packed | dict[str, Packed]
    if isinstance(policy, Mapping):
        arena = Arena(scenario, None, side_options(scenario, side) | options, seats_named(policy, seats))
        sides = {name: seat.side for seat in arena.seats for name in (seat.name, seat.agent)}
        own = {seat: pack(player, arena.level, sides[seat]) for seat, player in policy.items()}
    else:
        arena = Arena(scenario, side, options, seats)
        own = pack(policy, arena.level, side)
    seed_numbers = checked_seeds(seeds).tolist()
    if not (listed(opponent) and listed(teammates)):
        raise ValueError("a list of teammates or opponents must not be empty")
    weights = {"opponent_weights": opponent_weights, "teammate_weights": teammate_weights}
    for (name, given), players in zip(weights.items(), (opponent, teammates), strict=True):
        read_bounds(given, len(listed(players)), name)  # before any worker starts
    series = Series(
        arena.levels,
        arena.versions,
        seed_numbers,
        own,
        [pack(player, arena.level, arena.rival_side) for player in listed(opponent)],
        [pack(player, arena.level, arena.own_side) for player in listed(teammates)],
        seats,
        records=() if record is None else seed_numbers,
        side=side,
        delegate=None if delegate is None else read_kinds(delegate, arena.level.ruleset),
        weights=weights,
    )
    replays = None if record is None else ReplayFolder(record, series.seeds)
    losses = None if record_losses is None else ReplayFolder(record_losses, series.seeds)
    evaluation = machines.play([series], replays=replays)[0].evaluation
    if losses:
        _record_losses(machines, series, evaluation, losses)
    return evaluation


def _record_losses(machines: Machines, series: Series, evaluation: Evaluation, folder: ReplayFolder) -> None:
    """By playing them again. A policy that samples does the same only beside the same other games."""
    folder.labels = {seed: slug(loss.cause) for loss in evaluation.losses_by_cause() for seed in loss.seeds}
    again = replace(series, records=list(folder.labels))
    if all(player.by_seed for player in series.players):
        again = replace(again, seeds=list(folder.labels))
    machines.play([chunk for chunk in again.chunks() if chunk.records], replays=folder)
