"""The contracts of import-linter, for what it cannot see: Cython, stubs, and imports of compiled modules."""

import re
import tomllib
from collections import Counter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"]
SOURCES = {
    file.relative_to(package.parent): file
    for package in (ROOT / "zwar_env", ROOT / "agents" / "zwar_agents")
    for file in package.rglob("*")
    if file.suffix in (".py", ".pyi", ".pyx", ".pxd")
}
STATEMENT = re.compile(r"^ *(?:from +([\w.]+) +)?c?import +(\([^)]*\)|(?:.*\\\n)*.*)", re.MULTILINE)
MOST_MODULES = 20


def barred():
    """Pairs of packages of which the first may not import the second."""
    for contract in CONTRACTS:
        if contract["type"] == "forbidden":
            yield from ((a, b) for a in contract["source_modules"] for b in contract["forbidden_modules"])
            continue
        above = []
        for layer in contract.get("layers", ()):  # the contract on cli/ concerns no compiled module
            members = re.split(" [|:] ", layer)
            yield from ((a, b) for a in members for b in above + members * ("|" in layer) if a != b)
            above += members


def imports(path, text):
    for origin, names in STATEMENT.findall(re.sub("#.*", "", text)):
        prefix = f"{resolve_name(origin, '.'.join(path.parent.parts))}." if origin else ""
        yield from (prefix + name for name in re.findall(r"(?:^|,)[\s(\\]*([\w.*]+)", names))


def violations(path, text):
    module = ".".join(path.with_suffix("").parts)
    closed = tuple(f"{b}." for a, b in barred() if f"{module}.".startswith(f"{a}."))
    return [name for name in imports(path, text) if f"{name}.".startswith(closed)]


def test_every_import_keeps_to_the_layers():
    found = {str(path): violations(path, file.read_text("utf-8")) for path, file in SOURCES.items()}
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("path", "text", "names"),
    [
        ("zwar_env/core/bits.pxd", "from ..kit.engine cimport Head", ["zwar_env.kit.engine.Head"]),
        ("zwar_env/kit/match.pyx", "from .. cimport (\n    core,  # a, b\n    squad,\n)", ["zwar_env.squad"]),
        ("zwar_env/squad/level.pyx", "cimport cython, zwar_env.plague as other", ["zwar_env.plague"]),
        ("zwar_env/envs/text.py", "if x:\n    from ..zwar.enums import A", ["zwar_env.zwar.enums.A"]),
        ("zwar_env/game/game.py", "from ..games import load_level", []),
        ("zwar_env/zwar/match.pyx", "from zwar_env.core.rng cimport Rng\nfrom . cimport level", []),
    ],
)
def test_a_violation_is_found(path, text, names):
    assert violations(Path(path), text) == names


def test_every_module_has_a_layer():
    placed = {name for pair in barred() for name in pair}
    tops = {".".join(path.with_suffix("").parts[:2]) for path in SOURCES if path.parts[0] == "zwar_env"}
    assert tops - placed == {"zwar_env.__init__"}


def test_no_folder_is_crowded():
    modules = {path.with_suffix("") for path in SOURCES if path.stem != "__init__"}
    sizes = Counter(str(module.parent) for module in modules)
    assert {folder: size for folder, size in sizes.items() if size > MOST_MODULES} == {}
