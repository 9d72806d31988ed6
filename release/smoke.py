"""Try the installed zwar-env, which needs no extra for this. Run it from outside the checkout."""

import subprocess
import sys
import sysconfig
import tempfile
from importlib.resources import files
from pathlib import Path
from typing import Any

import gymnasium as gym

import zwar_env
from zwar_agents import load_suite, suite_names
from zwar_env.envs.registry import ENVIRONMENTS

ZWAR = Path(sysconfig.get_path("scripts"), "zwar")


def play(env_id: str, **options: Any) -> None:
    """Two whole games by the scripted bot, with the validator on."""
    env = gym.make_vec(env_id, num_envs=2, validate=True, on_illegal="raise", **options)
    env.reset(options={"seeds": [0, 1]})
    batch: Any = env.unwrapped
    while not batch.finished.all():
        env.step(batch.bot_actions("scripted"))
    env.close()


def play_a_network() -> None:
    """The networks in the box need no torch, in the command's workers either."""
    command = [str(ZWAR), "eval", "--policy", "pretrained", "--episodes", "4"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    play("ZWar/AgentZ-v0", opponent="pretrained")


def export_a_page(scenario: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        record = [
            "eval",
            "--scenario",
            scenario,
            "--policy",
            "random",
            "--episodes",
            "1",
            "--record",
            "games",
        ]
        subprocess.run([ZWAR, *record], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        (replay,) = Path(folder, "games").iterdir()
        subprocess.run([ZWAR, "replay", replay, "--html", "game.html"], cwd=folder, check=True)
        assert "<script" in Path(folder, "game.html").read_text(encoding="utf-8")


def main() -> None:
    assert Path(zwar_env.__file__).is_relative_to(sysconfig.get_path("platlib")), zwar_env.__file__
    for package in ("zwar_env", "zwar_agents"):
        assert files(package).joinpath("py.typed").is_file()
    assert files("zwar_agents").joinpath("pretrained/z-war-one/heroes.safetensors").is_file()
    for env_id in ENVIRONMENTS:
        play(env_id)
    for name in zwar_env.scenarios():
        assert zwar_env.Game(name, seed=0).legal_moves(), name
    for name in suite_names():
        load_suite(name)
    play_a_network()
    export_a_page("first-steps")
    export_a_page("plague-cabin")
    assert "torch" not in sys.modules
    print(
        f"{len(ENVIRONMENTS)} ids, {len(zwar_env.scenarios())} missions and {len(suite_names())} suites work"
    )


if __name__ == "__main__":
    main()
