import tomllib
from pathlib import Path

import gymnasium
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


def test_this_gymnasium_is_the_oldest_that_the_project_allows():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text(encoding="utf-8"))
    assert f"gymnasium>={gymnasium.__version__},<2" in project["project"]["dependencies"]
