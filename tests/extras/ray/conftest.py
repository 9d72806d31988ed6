"""A Ray instance of the tests' own, which speaks to nothing beyond loopback."""

import os
import secrets
import socket
import sys
import tempfile
import time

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


@pytest.fixture(scope="session")
def client_port():
    """Where that instance serves Ray's client."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture(scope="session")
def ray_address(client_port):
    """The address of a new instance with two CPUs. This process is not connected to it."""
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
            cluster.add_node(
                node_ip_address="127.0.0.1",
                ray_client_server_port=client_port,
                num_cpus=2,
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
