"""The examples that need no heavy extra. Those of RLlib, TorchRL and Tianshou run in tests/extras."""

import re
import runpy
import sys
from importlib import import_module
from pathlib import Path

import pytest

import zwar_env
from zwar_agents import learning_curve
from zwar_agents.cli import run
from zwar_env.core.errors import MissingExtraError, needing_extra

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_the_pettingzoo_loop_pays_every_seat(capsys):
    runpy.run_path(str(EXAMPLES / "pettingzoo_loop.py"), run_name="__main__")
    rewards = dict(re.findall(r"(\w+): ([+-]1) by", capsys.readouterr().out))
    assert [int(rewards[f"hero_{hero}"]) for hero in range(4)] == [-int(rewards["director_0"])] * 4


def test_maskable_ppo_trains_and_plays(capsys):
    pytest.importorskip("sb3_contrib")
    runpy.run_path(str(EXAMPLES / "maskable_ppo.py"))["main"](steps=1, episodes=2)
    assert re.fullmatch(r"before: won [0-2] of 2\nafter: won [0-2] of 2\n", capsys.readouterr().out)


@pytest.mark.parametrize("name", ["ppo", "self_play", "mappo", "alphazero"])
def test_a_single_file_trains_with_public_names_alone(name, tmp_path, capsys):
    source = (EXAMPLES / f"{name}.py").read_text(encoding="utf-8")
    assert set(re.findall(r"^(?:from|import) (zwar\S*)", source, re.MULTILINE)) == {"zwar_agents", "zwar_env"}
    assert set(re.findall(r"zwar_env\.(\w+)", source)) <= set(zwar_env.__all__)
    assert not re.search(r"\.(_[a-z]|runner)", source)
    names = runpy.run_path(str(EXAMPLES / f"{name}.py"))
    main = names["main"]
    main.__globals__["seed_list"] = lambda *_, **__: [0, 1]
    brief = {"simulations": 2} if name == "alphazero" else {"teacher": 1.0} if name == "mappo" else {}
    main(names["Settings"](steps=256, games=8, rollout=16, out=tmp_path / name, **brief))
    assert re.search(r"win rate .* of 2\)", capsys.readouterr().out)
    assert learning_curve(tmp_path / name, points=2).steps == [128, 256]


@pytest.mark.parametrize(
    ("module", "package", "extra"),
    [
        ("zwar_env.envs.openspiel", "pyspiel", "openspiel"),
        ("zwar_env.envs.rllib", "ray", "ray"),
        ("zwar_agents.rllib", "ray", "ray"),
    ],
)
def test_a_missing_extra_is_named(module, package, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, package, None)
    monkeypatch.delitem(sys.modules, module, raising=False)
    with pytest.raises(MissingExtraError, match=re.escape(f'pip install ".[{extra}]"')):
        import_module(module)


def test_export_names_its_extra(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "minari", None)
    assert run(["export", "games-v0"]) == 1
    assert 'pip install ".[minari]"' in capsys.readouterr().err


def test_a_missing_module_of_our_own_blames_no_extra():
    with pytest.raises(ModuleNotFoundError, match="No module"), needing_extra("train", "training"):
        import_module("zwar_env.nowhere")
