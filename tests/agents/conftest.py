import pytest


@pytest.fixture
def tiny_run(tmp_path):
    """The keywords of a run of two rollouts."""
    sizes = {"num_envs": 16, "n_steps": 8, "batch_size": 64, "width": 16, "steps": 256, "eval_episodes": 0}
    return {"scenario": "first-steps", "out": str(tmp_path), "threads": 1, **sizes}


@pytest.fixture
def no_pictures(monkeypatch):
    """They take longer than a tiny run."""
    for name in ("draw_curve", "draw_ratings"):
        monkeypatch.setattr(f"zwar_agents.training.run.{name}", lambda *_: None)
