from pathlib import Path

import ray

import zwar_env


def test_the_workers_are_on_loopback_and_import_this_tree(ray_address):
    @ray.remote
    def whereabouts():
        return ray.util.get_node_ip_address(), __import__("zwar_env").__file__

    with ray.init(address=ray_address):
        address, package = ray.get(whereabouts.remote())
    assert address == "127.0.0.1"
    assert Path(package).samefile(zwar_env.__file__)
