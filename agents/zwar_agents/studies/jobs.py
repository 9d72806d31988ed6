"""Training prepared runs in other processes, which need not share the caller's folders."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from zwar_env.core.files.documents import write_whole

from ..benchmark.workers.pool import Pool
from ..benchmark.workers.spreading import Machines
from ..training.config import TrainConfig
from ..training.learner import DivergedError
from ..training.resuming import STATE, imports, read_state
from ..training.starting import prepare, resume

LOG = "train.log"

Files = dict[str, bytes]  # by their paths within a run's folder


def config_of(run: Path) -> TrainConfig:
    return TrainConfig(**read_state(run)[0]["config"])


def prepare_job(config: TrainConfig, run: Path, network: Any = None) -> None:
    """The caller's machine need not have the run's device."""
    prepare(replace(config, device="cpu", eval_episodes=0), run, network)


def resuming_options(config: TrainConfig) -> dict[str, Any]:
    """What `resume` must be told of a run that `prepare_job` made of the caller's own config."""
    return {"device": config.device, **{name: getattr(config, name) for name in imports(config)}}


class Trainers:
    """A run on Ray travels there whole, and comes back when it is finished."""

    def __init__(self, pool: Pool, remote: bool, threads: int) -> None:
        self.pool, self.remote, self.threads = pool, remote, threads

    def submit(self, run: Path, given: Mapping[str, Any]) -> None:
        options = {**given, "threads": self.threads}
        if self.remote:
            self.pool.submit(run, _train_copy, _files_of(run), options)
        else:
            self.pool.submit(run, _train, run.absolute(), options)

    def collect(self) -> tuple[Path, str | None]:
        """The next run to end and, if it diverged, how."""
        run, (failure, files) = self.pool.collect()
        for name in sorted(
            files, key=STATE.__eq__
        ):  # the state says that the run is finished, so it goes last
            (run / name).parent.mkdir(parents=True, exist_ok=True)
            write_whole(run / name, files[name])
        return run, failure


@contextmanager
def trainers(machines: Machines, threads: int | None) -> Iterator[Trainers]:
    """By default the local workers share the cores, and a run on Ray takes one."""
    from loky import cpu_count

    remote = machines.ray is not None
    threads = threads or (1 if remote else max(1, cpu_count() // (machines.workers or cpu_count())))
    local = (
        replace(machines, workers=machines.workers or max(1, cpu_count() // threads)) if not remote else None
    )
    with (local or machines).pool(threads) as pool:
        print(f"{pool.size} at a time, with {threads} thread{'s' * (threads > 1)} each", file=sys.stderr)
        yield Trainers(pool, remote, threads)


def _files_of(run: Path) -> Files:
    files = (file for file in run.rglob("[!.]*") if file.is_file() and not file.is_symlink())
    return {file.relative_to(run).as_posix(): file.read_bytes() for file in files}


def _train(run: Path, options: Mapping[str, Any]) -> tuple[str | None, Files]:
    with (
        (run / LOG).open("a", 1, "utf-8", "backslashreplace") as log,
        redirect_stdout(log),
        redirect_stderr(log),
    ):
        try:
            resume(run, **options)
        except DivergedError as error:
            return str(error).partition(". Lower")[0], {}
    return None, {}


def _train_copy(files: Files, options: Mapping[str, Any]) -> tuple[str | None, Files]:
    with TemporaryDirectory() as home:
        for name, content in files.items():
            Path(home, name).parent.mkdir(parents=True, exist_ok=True)
            Path(home, name).write_bytes(content)
        failure, _ = _train(Path(home), options)
        return failure, {name: new for name, new in _files_of(Path(home)).items() if new != files.get(name)}
