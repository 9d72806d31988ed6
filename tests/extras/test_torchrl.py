import runpy
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "torchrl_ppo.py"


def test_the_example_trains_through_whole_episodes(capsys):
    """An illegal action would raise."""
    runpy.run_path(str(EXAMPLE))["main"](steps=4096)
    reports = [line.split() for line in capsys.readouterr().out.splitlines() if "episodes ended" in line]
    assert len(reports) == 2
    assert sum(int(words[0]) for words in reports) > 0
    assert all(0 < float(words[-1]) < 10 for words in reports)
