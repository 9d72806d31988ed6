"""Working on a Ray cluster, whose address the caller gives."""

import logging
import os
import re
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from zwar_env.core.errors import needing_extra

from . import pool

ADDRESS = re.compile(r"(?:ray://)?\[?(?P<host>[\w.:-]+?)\]?:(?P<port>[0-9]{1,5})")
CONNECT_SECONDS = 10
CONNECT_TRIES = 6


def check_cluster(address: str) -> None:
    """Ray itself would take "auto" as leave to look for a cluster, and wait minutes for an absent one."""
    if not (parts := ADDRESS.fullmatch(address)) or int(parts["port"]) > 65535:
        raise ValueError(f"a Ray address is HOST:PORT or ray://HOST:PORT, not {address!r}")
    with needing_extra("ray", "working on a cluster"):
        import ray  # noqa: F401
    if address.startswith("ray://"):
        with needing_extra("ray", "a ray:// address, which Ray's client serves,"):
            import grpc  # noqa: F401 - all that `ray[client]` adds
    try:
        socket.create_connection((parts["host"], int(parts["port"])), CONNECT_SECONDS).close()
    except OSError as error:
        raise ConnectionError(f"no Ray cluster answers at {address}: {error.strerror or error}") from None


class RayPool:
    """Ray runs a dead worker's job again, on any node."""

    def __init__(self, ray: Any, address: str, cpus: int) -> None:
        """Each job takes so many `cpus`."""
        self.ray, self.address = ray, address
        cores = [int(node["Resources"].get("CPU", 0)) for node in ray.nodes() if node["Alive"]]
        if cpus > max(cores) > 0:
            raise ValueError(
                f"no node of the Ray cluster at {address} has {cpus} CPUs: ask for fewer threads"
            )
        self.size = max(1, sum(count // cpus for count in cores))
        self.task = ray.remote(num_cpus=cpus, max_retries=pool.RETRIES)(_work)
        self.keys: dict[Any, Any] = {}

    def __len__(self) -> int:
        return len(self.keys)

    def submit(self, key: Any, function: Callable[..., Any], *arguments: Any) -> None:
        path = [os.path.abspath(entry) for entry in sys.path]
        self.keys[self.task.remote(path, function, *map(self.ray.put, arguments))] = key

    def collect(self) -> tuple[Any, Any]:
        ray = self.ray
        try:
            (done,), _ = ray.wait(list(self.keys))
            key = self.keys.pop(done)
            return key, ray.get(done)
        except ray.exceptions.RayTaskError as error:
            raise error.cause from error
        except ray.exceptions.WorkerCrashedError as error:
            raise pool.DiedError(key, pool.RETRIES + 1) from error
        except ray.exceptions.RayError as error:
            raise ConnectionError(f"the Ray cluster at {self.address} failed: {error}") from error


@contextmanager
def ray_pool(address: str, cpus: int) -> Iterator[RayPool]:
    with _connected(address) as ray:
        jobs = RayPool(ray, address, cpus)
        try:
            yield jobs
        finally:
            for waiting in jobs.keys:
                ray.cancel(waiting)


def _work(path: list[str], function: Callable[..., Any], *arguments: Any) -> Any:
    sys.path += [entry for entry in path if entry not in sys.path]  # for nodes that share the caller's files
    return function(*arguments)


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
