import shutil

import numpy as np
import pytest
from sb3_contrib import QRDQN, MaskablePPO, RecurrentPPO
from stable_baselines3 import DQN, PPO

import zwar_env
from zwar_agents import evaluate, run_suite
from zwar_agents.policies import resolve

SMALL = {"policy_kwargs": {"net_arch": [8]}, "device": "cpu", "seed": 0}


def saved(
    path, algorithm=MaskablePPO, env_id="ZWar/AgentZ-v0", view="entities", policy="MultiInputPolicy", **more
):
    envs = zwar_env.sb3_vec_env(env_id, 4, view=view)
    model = algorithm(policy, envs, **SMALL | more)
    model.save(path)
    return model, envs


@pytest.mark.parametrize(
    ("env_id", "view"),
    [
        ("AgentZ", "local"),
        ("Director", "board"),
        ("Plague", "flat"),
        ("Squad", "entities"),
        ("Skirmish", "entities"),
    ],
)
def test_a_model_plays_as_its_own_predict_does(tmp_path, env_id, view):
    model, envs = saved(tmp_path / "model", env_id=f"ZWar/{env_id}-v0", view=view, n_steps=8, batch_size=8)
    observations = envs.reset()
    for _ in range(5):
        actions, _ = model.predict(observations, action_masks=observations["action_mask"], deterministic=True)
        assert np.array_equal(envs.env.bot_actions(f"sb3:{tmp_path / 'model.zip'}"), actions)
        observations = envs.step(actions)[0]


@pytest.mark.parametrize(
    ("algorithm", "more"),
    [
        (PPO, {"n_steps": 16}),
        (DQN, {"buffer_size": 8}),
        (QRDQN, {"buffer_size": 8}),
        (RecurrentPPO, {"n_steps": 32, "policy": "MultiInputLstmPolicy"}),
    ],
)
def test_a_model_without_masks_takes_its_best_legal_action(tmp_path, algorithm, more):
    model, envs = saved(tmp_path / "model", algorithm, **more)
    name = f"sb3:{tmp_path / 'model'}"
    policy, observations, memory = resolve(name, level=envs.env.level, side="agent"), envs.reset(), None
    observations["action_mask"][:] = 1
    for step in range(3):
        starts = np.full(4, step == 0)
        actions, memory = model.predict(observations, memory, starts, deterministic=True)
        assert np.array_equal(policy.act(observations, np.arange(4), starts), actions)
    assert (
        evaluate(name, side="agent", seeds=range(4), turn_limit=2).episodes == 4
    )  # an illegal action would raise


def test_only_the_prefix_consents_to_a_pickle(zwar, tmp_path):
    (tmp_path / "models").mkdir()
    saved("models/a", n_steps=16)
    shutil.copy("models/a.zip", "models/b.zip")
    assert "name it as sb3:models/a.zip" in zwar("eval", "--side", "agent", "--policy", "models/a.zip")[2]
    assert "does not exist" in zwar("eval", "--side", "agent", "--policy", "sb3:c.zip")[2]
    assert (
        "fits no view of plague-house"
        in zwar("eval", "--scenario", "plague-house", "--policy", "sb3:models/a")[2]
    )
    duel = {
        "side": "agent",
        "episodes": 1,
        "tasks": [{"scenario": "deathmatch", "options": {"turn_limit": 1}}],
    }
    result = run_suite(duel, "sb3:models/a.zip", baselines=[], out="cut", workers=1)
    assert result.plan["policies"]["sb3:models/a.zip"][0]["sha256"]
    (tmp_path / "cut/games/00000.json.gz").unlink()
    assert "add --policy sb3:models/a.zip" in zwar("eval", "--resume", "cut")[2]
