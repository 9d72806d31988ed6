"""Playing chunks on a Ray cluster, whose address the caller gives."""

import logging
import os
import re
import socket
import sys
from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from zwar_env.core.errors import needing_extra

from .chunks import Played, Series, play_chunk
from .pool import DIED, RETRIES

ADDRESS = re.compile(r"(?:ray://)?\[?(?P<host>[\w.:-]+?)\]?:(?P<port>[0-9]{1,5})")
CONNECT_SECONDS = 10
CONNECT_TRIES = 6


def check_cluster(address: str) -> None:
    """Ray itself would take "auto" as leave to look for a cluster, and wait minutes for an absent one."""
    if not (parts := ADDRESS.fullmatch(address)) or int(parts["port"]) > 65535:
        raise ValueError(f"a Ray address is HOST:PORT or ray://HOST:PORT, not {address!r}")
    with needing_extra("ray", "playing on a cluster"):
        import ray  # noqa: F401
    if address.startswith("ray://"):
        with needing_extra("ray", "a ray:// address, which Ray's client serves,"):
            import grpc  # noqa: F401 - all that `ray[client]` adds
    try:
        socket.create_connection((parts["host"], int(parts["port"])), CONNECT_SECONDS).close()
    except OSError as error:
        raise ConnectionError(f"no Ray cluster answers at {address}: {error.strerror or error}") from None


def play_on_ray(chunks: Mapping[int, Series], address: str) -> Generator[tuple[int, Played], None, None]:
    """Each chunk's number and result, as they finish. Ray plays a dead worker's chunk again."""
    with _connected(address) as ray:
        task = ray.remote(num_cpus=1, max_retries=RETRIES)(_play)
        path = [os.path.abspath(entry) for entry in sys.path]
        numbers = {task.remote(chunk, path): number for number, chunk in chunks.items()}
        try:
            while numbers:
                (done,), _ = ray.wait(list(numbers))
                yield numbers.pop(done), ray.get(done)
        except ray.exceptions.RayTaskError as error:
            raise error.cause from error
        except ray.exceptions.WorkerCrashedError as error:
            raise ChildProcessError(DIED.format(RETRIES + 1)) from error
        except ray.exceptions.RayError as error:
            raise ConnectionError(f"the Ray cluster at {address} failed: {error}") from error
        finally:
            for waiting in numbers:
                ray.cancel(waiting)


def _play(chunk: Series, path: list[str]) -> Played:
    sys.path += [entry for entry in path if entry not in sys.path]  # for nodes that share the caller's files
    return play_chunk(chunk)


def _connect(ray: Any, address: str) -> None:
    """Behind ray://, the cluster starts a server for each client, and now and then that fails."""
    for tries_left in reversed(range(CONNECT_TRIES)):
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
        except ConnectionAbortedError:
            ray.util.disconnect()  # or Ray stays half connected, and no later `init` works
            if not tries_left:
                raise
        else:
            return


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    """A connection that the caller made to the same cluster is used, and left open."""
    import ray

    if ray.is_initialized():
        joined = ray.get_runtime_context().gcs_address
        if not (ray.util.client.ray.is_connected() if address.startswith("ray://") else joined == address):
            raise ValueError(f"this process has joined the Ray cluster at {joined}, not {address}")
        yield ray
        return
    _connect(ray, address)
    try:
        yield ray
    finally:
        ray.shutdown()
