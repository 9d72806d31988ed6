"""docs/rules.md names modules and tests that exist, and every perk has a test."""

import re
from pathlib import Path

from zwar_env.zwar.enums import PERK_NAMES

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs" / "rules.md").read_text()


def test_each_named_module_exists():
    modules = set(re.findall(r"`([\w/]+\.(?:pyx|pxd))`", PAGE))
    assert len(modules) > 30
    assert [
        name
        for name in modules
        if not (ROOT / "zwar_env" / ("" if name.startswith("core/") else "zwar") / name).exists()
    ] == []


def test_the_guide_to_extending_names_files_and_functions_that_exist():
    guide = (ROOT / "docs" / "extending.md").read_text()
    source = ROOT / "zwar_env" / "zwar"
    places = re.findall(r"`(\w+)` in\s+`([\w/]+\.p[xy][dx])`", guide)
    assert len(places) > 10
    for name, path in places:
        assert name in next(source.rglob(path)).read_text()
    assert all(any(source.rglob(path)) for path in re.findall(r"`([\w/]+\.(?:pyx|pxd|toml))`", guide))


def test_each_named_test_exists():
    source = "".join(path.read_text() for path in (ROOT / "tests").rglob("test_*.py"))
    named = set(re.findall(r"`(test_\w+)`", PAGE))
    assert named - set(re.findall(r"def (test_\w+)\(", source)) == set()
    assert {f"test_{perk.replace('-', '_')}" for perk in PERK_NAMES} <= named
