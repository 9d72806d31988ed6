"""A compiled network wherever a policy is asked for."""

import json
import os
import subprocess
import sys

import pytest

from support.random_networks import random_network, saved_network
from zwar_agents import evaluate, spread_evaluation
from zwar_agents.benchmark.workers.packing import pack
from zwar_agents.session import Session
from zwar_env import Game, load_level
from zwar_env.replays import Replay

WITHOUT_TORCH = """
import sys
import gymnasium as gym
import zwar_env
from zwar_agents.cli import main

name = sys.argv[1]
envs = gym.make_vec("ZWar/AgentZ-v0", 4, opponent=name).unwrapped
envs.reset(seed=0)
for _ in range(50):
    envs.step(envs.bot_actions(name))
zwar_env.Game("deathmatch").bot_action(name)
options = "--side agent --episodes 3 --workers 1 --json".split()
sys.exit(main(["eval", "--policy", name, "--opponent", name, *options]))
"""


def duels(**options):
    return {"side": "agent", "seeds": range(4), "opponent": random_network(number=1, seed=2), **options}


def test_the_seeds_alone_decide_the_games_of_networks_that_sample(tmp_path):
    network = random_network(seed=1)
    expected = evaluate(network, **duels()).as_dict()
    assert evaluate(network, **duels(num_envs=3)).as_dict() == expected
    assert evaluate(network, **duels(record=tmp_path)).as_dict() == expected
    weighted = duels(opponent=["passive", duels()["opponent"]], opponent_weights=[0, 1], workers=1)
    assert spread_evaluation(network, **weighted).as_dict() == expected
    assert evaluate(network.sampling(2), **duels()).as_dict() != expected
    advice = [step.advice for step in Replay.load(next(tmp_path.iterdir())).steps if step.advice]
    assert advice
    assert all(one.choices and one.value is not None for one in advice)


def test_an_evaluations_delegate_replaces_the_networks_own():
    options = {"side": "director", "seeds": range(2)}
    plain, delegating = random_network(), random_network(delegate=["step", "chase", "order"])
    expected = evaluate(plain, **options).as_dict()
    assert evaluate(delegating, delegate=(), **options).as_dict() == expected
    assert evaluate(delegating, **options).as_dict() != expected


def test_a_fingerprint_is_of_the_weights_and_the_settings():
    level = load_level("deathmatch")
    used = random_network(seed=1)
    used.act(Game(level, seed=0)._shown("entities", 0))
    others = [random_network(), random_network(number=1), random_network(delegate="attack")]
    same, *packed = (pack(one, level, "agent") for one in (used, random_network(seed=1), *others))
    assert same.fingerprint == packed[0].fingerprint
    assert len({one.fingerprint for one in packed}) == 4
    assert same.unpack(level).seed == 1


def test_a_session_repeats_a_sampling_networks_game_and_notes_its_choices():
    network, replays = random_network(seed=1), []
    for _ in range(2):
        session = Session(Game("deathmatch", seed=0, log=True), {}, others=network)
        for _ in range(30):
            session.advance()
        replays.append(session.game.move_history())
    assert replays[0] == replays[1]
    assert session.advice
    session = Session(Game("deathmatch", seed=0), adviser=network)
    assert session.hint() in session.game.legal_moves()
    assert session.assessment().value is not None


@pytest.mark.parametrize("boxed", [False, True])
def test_a_network_needs_no_torch(tmp_path, boxed):
    (tmp_path / "torch.py").write_text("raise SystemExit('torch was imported')")
    name = "pretrained" if boxed else saved_network(tmp_path / "run")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    command = [sys.executable, "-c", WITHOUT_TORCH, name]
    run = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout)["episodes"] == 3
