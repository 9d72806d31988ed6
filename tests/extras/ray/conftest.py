"""A Ray instance of the tests' own, which speaks to nothing beyond loopback."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

import pytest

# Ray reads its settings on import, here and in every process that a test starts.
assert "ray" not in sys.modules
for name in [name for name in os.environ if name.startswith("RAY_")]:  # RAY_ADDRESS among them
    del os.environ[name]
HOME = tempfile.TemporaryDirectory(prefix="home")
os.environ.update(
    HOME=HOME.name,  # RLlib makes a folder there for every algorithm
    no_proxy="*",  # the client's server calls its own node by HTTP
    RAY_USAGE_STATS_ENABLED="0",
    # On every system, this makes the node's address loopback. Else Ray finds it by a route to a public host.
    RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",
    RAY_AUTH_TOKEN=secrets.token_hex(32),
)


def wait_for_port(port):
    """The server of Ray's client listens a few seconds after its node is up."""
    for _ in range(300):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.2)
    raise TimeoutError(f"nothing listens on port {port}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def instance(client_port, cpus):
    """The address of a new instance, with a node for each count of CPUs.

    This process is not connected to it.
    """
    import ray
    from ray._private.node import Node
    from ray.cluster_utils import Cluster

    # The path of a socket must be short, and pytest's temporary folders are not.
    with (
        tempfile.TemporaryDirectory(prefix="ray", ignore_cleanup_errors=True) as folder,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("RAY_TMPDIR", folder)  # its files, and where `ray.init("auto")` looks
        # Even with no dashboard and no usage statistics, the API server probes cloud metadata hosts.
        patch.setattr(Node, "start_api_server", lambda *_, **__: None)
        cluster = Cluster()
        try:
            for number, count in enumerate(cpus):
                cluster.add_node(
                    node_ip_address="127.0.0.1",
                    ray_client_server_port=None if number else client_port,
                    num_cpus=count,
                    resources={"TPU": 0},  # a TPU, once detected, is looked up at a metadata host too
                    include_dashboard=False,
                    no_monitor=True,
                )
            assert cluster.address.startswith("127.0.0.1:")
            wait_for_port(client_port)
            yield cluster.address
        finally:
            ray.shutdown()
            cluster.shutdown()


@pytest.fixture(scope="session")
def client_port():
    """Where the instance of `ray_address` serves Ray's client."""
    return free_port()


@pytest.fixture(scope="session")
def ray_address(client_port):
    with instance(client_port, [2]) as address:
        yield address


@pytest.fixture(scope="module")
def two_nodes(tmp_path_factory):
    """Both addresses of an instance with two nodes, and a folder that each node has its own of."""
    from ray._private import services

    folder, port, start = tmp_path_factory.mktemp("apart"), free_port(), services.start_ray_process
    script = 'mount -t tmpfs none "$0" && cd "$0" && TMPDIR="$0" exec "$@"'
    apart = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, str(folder)]
    if not shutil.which("unshare") or subprocess.run([*apart, "true"]).returncode:
        pytest.skip("this system gives a process no folders of its own")

    def start_apart(command, kind, *more, **options):
        return start([*apart, *command] if kind == "raylet" else command, kind, *more, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(services, "start_ray_process", start_apart)
        with instance(port, [1, 1]) as address:
            yield {"direct": address, "client": f"ray://127.0.0.1:{port}", "folder": folder}
