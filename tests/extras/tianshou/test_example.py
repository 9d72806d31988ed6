import re
import runpy
from pathlib import Path

EXAMPLE = Path(__file__).parents[3] / "examples" / "tianshou_dqn.py"


def test_the_example_trains_through_whole_episodes(capsys):
    """An illegal action would raise."""
    runpy.run_path(str(EXAMPLE))["main"](steps=600)
    assert re.search(r"600 steps, [1-9]\d* episodes, [1-9]\d* updates", capsys.readouterr().out)
