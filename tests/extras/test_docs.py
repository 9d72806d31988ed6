import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "ecosystem.md"


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    names = {}
    for block in re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL):
        exec(block, names)
    assert names["state"].position.result is not None
    assert len(names["masks"]) == len(names["episode"].actions) + 1
