"""Playing chunks on this machine's cores.

loky starts each worker afresh, as spawn does, but never imports the caller's script again.
"""

import os
import signal
import threading
import time
from collections.abc import Generator, Mapping
from concurrent.futures import BrokenExecutor, as_completed

from .chunks import Played, Series, play_chunk

RETRIES = 3  # after a worker's death
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
SETTINGS = ONE_THREAD | {"PYTHONHASHSEED": "0"}  # or a set of names would have each worker's own order
DIED = "a worker process died {} times, as when a policy crashes the interpreter or memory runs out"


def play_locally(
    chunks: Mapping[int, Series], workers: int | None
) -> Generator[tuple[int, Played], None, None]:
    """Each chunk's number and result, as they finish."""
    import loky

    left, deaths = dict(chunks), 0
    count = min(workers or loky.cpu_count(), len(left))
    if count <= 1 and all(chunk.only_bots for chunk in left.values()):
        yield from ((number, play_chunk(chunk)) for number, chunk in left.items())
        return
    while left:
        pool = loky.ProcessPoolExecutor(count, initializer=_serve, initargs=(os.getpid(),), env=SETTINGS)
        try:
            numbers = {pool.submit(play_chunk, chunk): number for number, chunk in left.items()}
            for future in as_completed(numbers):
                number = numbers.pop(future)  # a future holds its chunk's replays
                yield number, future.result()
                del left[number]
                deaths = 0
        except BrokenExecutor as error:
            if (deaths := deaths + 1) > RETRIES:
                raise ChildProcessError(DIED.format(deaths)) from error
        finally:
            pool.shutdown(kill_workers=bool(left))


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
