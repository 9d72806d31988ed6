import pytest
import supersuit
from stable_baselines3 import PPO

import zwar_env
from support.environments import EACH_GAME, mission_of

COPIES = 4


def copies(mission, seed, **options):
    env = zwar_env.parallel_env(mission, max_cycles=2)
    env.reset(seed=seed)
    return supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(env), COPIES, **options)


def episode_seeds(envs, seed=None):
    seen, _ = envs.reset(seed=seed)
    for _ in range(2):
        seen, *_, infos = envs.step(seen["action_mask"].argmax(1))
    return {info["seed"] for info in infos}


@pytest.mark.parametrize("seed", [None, 0])
@pytest.mark.parametrize("env_id", EACH_GAME)
def test_the_copies_play_different_episodes_which_a_seed_repeats(env_id, seed):
    envs = copies(mission_of(env_id), seed)
    assert len(episode_seeds(envs)) == COPIES
    assert len(episode_seeds(envs, 3)) == COPIES
    assert episode_seeds(envs, 3) == episode_seeds(copies(mission_of(env_id), seed), 3)


def test_copies_in_other_processes_differ_too():
    envs = copies("deathmatch", 0, num_cpus=2)
    try:
        assert len(episode_seeds(envs)) == COPIES
    finally:
        envs.close()


@pytest.mark.filterwarnings("ignore:an action that the mask forbids")
def test_sb3_trains_on_different_episodes():
    seeds = set()

    def note(names, _):
        seeds.update(info["seed"] for info in names["infos"] if "seed" in info)
        return True

    envs = copies("deathmatch", 0, base_class="stable_baselines3")
    PPO("MultiInputPolicy", envs, n_steps=2, batch_size=16, n_epochs=1, device="cpu").learn(16, note)
    assert len(seeds) == COPIES
