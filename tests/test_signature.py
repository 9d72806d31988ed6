"""The rollout signature: a checksum of every observation, mask and reward of fixed rollouts.

A speed-up must leave it as it is. It changes only with a rule (which raises `rules_version`), a bot, a
mission or the observation; then `python tests/test_signature.py` prints the new table.
"""

import gymnasium as gym
import pytest

from support.signatures import rollout_signature
from zwar_env.zwar.engine.entry_points import STATE_BYTES

SIGNATURES = {
    ("ZWar/Heroes-v0", "supply-run", "random"): "609c3853",
    ("ZWar/Heroes-v0", "supply-run", "scripted"): "2de0a109",
    ("ZWar/Heroes-v0", "lockdown", "scripted"): "8e42de71",
    ("ZWar/Heroes-v0", "the-horde", "random"): "b82284c0",
    ("ZWar/Heroes-v0", "the-horde", "scripted"): "e9323782",
    ("ZWar/Heroes-v0", "generated", "scripted"): "c94fe486",
    ("ZWar/Director-v0", "hold-out", "random"): "51a99a3b",
    ("ZWar/AgentZ-v0", "deathmatch", "random"): "85b932d4",
    ("ZWar/AgentZ-v0", "hunter-and-prey", "scripted"): "f2a95c31",
}


def signature(env_id, scenario, bot):
    envs = gym.make_vec(env_id, num_envs=16, scenario=scenario)
    return rollout_signature(envs, bot, 500)


@pytest.mark.parametrize("rollout", SIGNATURES, ids=" ".join)
def test_the_signature_is_unchanged(rollout):
    assert signature(*rollout) == SIGNATURES[rollout]


def test_a_games_state_is_under_8_kb():
    assert 1024 < STATE_BYTES <= 8192


if __name__ == "__main__":
    for rollout in SIGNATURES:
        print(f"    {rollout}: {signature(*rollout)!r},".replace("'", '"'))
