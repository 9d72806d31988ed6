"""Working on this machine's cores.

loky starts each worker afresh, as spawn does, but never imports the caller's script again.
"""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

RETRIES = 3  # after a worker's death
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
SETTINGS = ONE_THREAD | {"PYTHONHASHSEED": "0"}  # or a set of names would have each worker's own order


class DiedError(ChildProcessError):
    """A job has killed every worker that took it up. The pool goes on with the others."""

    def __init__(self, key: Any, deaths: int) -> None:
        causes = "as when a policy crashes the interpreter or memory runs out"
        super().__init__(f"a worker process died {deaths} times, {causes}")
        self.key = key


class Pool(Protocol):
    """Jobs that go by keys. Its length is the number of those that have not been collected."""

    size: int  # how many run at once

    def __len__(self) -> int: ...

    def submit(self, key: Any, function: Callable[..., Any], *arguments: Any) -> None: ...

    def collect(self) -> tuple[Any, Any]:
        """The key and the result of the next job to finish."""


class _Job(NamedTuple):
    key: Any
    call: tuple[Any, ...]
    deaths: int = 0


class LocalPool:
    """Each worker has an executor to itself, so that a death is laid to the job that caused it."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.idle: list[Any] = []
        self.waiting: deque[_Job] = deque()
        self.running: dict[Future[Any], tuple[_Job, Any]] = {}

    def __len__(self) -> int:
        return len(self.waiting) + len(self.running)

    def submit(self, key: Any, function: Callable[..., Any], *arguments: Any) -> None:
        self.waiting.append(_Job(key, (function, *arguments)))
        self._hand_out()

    def _hand_out(self) -> None:
        while self.waiting and len(self.running) < self.size:
            worker = self.idle.pop() if self.idle else new_worker()
            try:
                future = worker.submit(*self.waiting[0].call)
            except BrokenExecutor:  # it was killed while it had nothing to do
                continue
            self.running[future] = self.waiting.popleft(), worker

    def collect(self) -> tuple[Any, Any]:
        while True:
            future = wait(self.running, return_when=FIRST_COMPLETED).done.pop()
            job, worker = self.running.pop(future)
            if died := isinstance(future.exception(), BrokenExecutor):
                worker.shutdown()
                self.waiting.extendleft([job._replace(deaths=job.deaths + 1)] * (job.deaths < RETRIES))
            else:
                self.idle.append(worker)
            self._hand_out()
            if not died:
                return job.key, future.result()
            if job.deaths >= RETRIES:
                raise DiedError(job.key, job.deaths + 1) from future.exception()

    def close(self) -> None:
        for _, worker in self.running.values():
            worker.shutdown(kill_workers=True)
        for worker in self.idle:
            worker.shutdown()


def new_worker() -> Any:
    """An executor of one process."""
    import loky

    return loky.ProcessPoolExecutor(1, initializer=_serve, initargs=(os.getpid(),), env=SETTINGS)


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    import psutil  # Windows gives an orphan no new parent

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
