import re
from pathlib import Path

import pytest

import zwar_env

PAGE = Path(__file__).parents[2] / "docs" / "environments.md"


def test_the_examples_run():
    pytest.importorskip("sb3_contrib")
    if not {"hold-out", "deathmatch"} <= set(zwar_env.scenarios()):
        pytest.skip("the examples need the director's and Agent Z's missions")
    names = {}
    for block in re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL):
        exec(block, names)
    assert 0 < names["wins"] <= 200
