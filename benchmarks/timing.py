"""Interleaved timing. Each workload lives in a process of its own, so that peers keep their own Python."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

WARM_UP = 1.0  # seconds, in which boards fill and caches settle
READY = "ready"


@dataclass
class Workload:
    """`run` does a small piece of work, and returns how many steps it was."""

    run: Callable[[], int]
    cores: int = 1
    facts: Callable[[], dict[str, float]] = field(default=dict)


def _rate(workload: Workload, seconds: float) -> float:
    steps, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds:
        steps += workload.run()
    return steps / elapsed


def pin(cores: int) -> None:
    """Hold every thread to the first cores, where the platform allows it."""
    if hasattr(os, "sched_setaffinity"):
        allowed = sorted(os.sched_getaffinity(0))[:cores]
        for thread in os.listdir("/proc/self/task"):
            os.sched_setaffinity(int(thread), allowed)


def serve(workloads: Mapping[str, Callable[[], Workload]]) -> None:
    """Build the workload named on the command line, and time it for each line of seconds that comes in."""
    replies, sys.stdout = sys.stdout, sys.stderr  # some peers print as they are imported
    try:
        workload = workloads[sys.argv[1]]()
    except ModuleNotFoundError as error:
        print(f"{sys.argv[1]} is left out, since {error.name} is not installed.", file=replies, flush=True)
        return
    pin(workload.cores)
    _rate(workload, WARM_UP)
    print(READY, file=replies, flush=True)
    for line in sys.stdin:
        print(
            json.dumps(_rate(workload, float(line)) if float(line) else workload.facts()),
            file=replies,
            flush=True,
        )


@dataclass(frozen=True)
class Timing:
    rate: float  # the median, in steps a second
    spread: float  # half the range of the rounds, as a share of the median
    facts: dict[str, float]


class _Worker:
    def __init__(self, python: str, script: Path, name: str) -> None:
        self.name = name
        self.process = subprocess.Popen(
            [python, script, name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
        )
        self.ready = (greeting := self._read().strip()) == READY
        if not self.ready:
            print(greeting, file=sys.stderr)
            self.process.communicate()

    def _read(self) -> str:
        assert self.process.stdout is not None
        if not (line := self.process.stdout.readline()):
            raise SystemExit(f"the workload {self.name!r} failed")
        return str(line)

    def ask(self, seconds: float) -> str:
        print(seconds, file=self.process.stdin, flush=True)
        return self._read()


def time_all(jobs: Sequence[tuple[str, Path, str]], rounds: int, seconds: float) -> dict[str, Timing]:
    """Time each (python, script, name) once a round, one at a time. One that lacks a package is left out."""
    workers = [worker for job in jobs if (worker := _Worker(*job)).ready]
    rates = [[float(worker.ask(seconds)) for worker in workers] for _ in range(rounds)]
    timings = {}
    for worker, own in zip(workers, zip(*rates, strict=True), strict=True):
        median = statistics.median(own)
        timings[worker.name] = Timing(median, (max(own) - min(own)) / 2 / median, json.loads(worker.ask(0)))
        worker.process.communicate()
    return timings
