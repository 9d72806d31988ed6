"""The bound that docs/performance.md gives on what playing a pool adds to its levels."""

import subprocess
import sys

import pytest

MOST_MB = 10
PLAY = """
import os
from pathlib import Path

import gymnasium as gym
import zwar_env

def resident():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20

envs = gym.make_vec("ZWar/Heroes-v0", 128, scenario="generated", num_levels=64)
envs.reset(seed=0)
before = resident()
for _ in range(800):
    envs.step(envs.sample_actions())
print(resident() - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_playing_a_pool_adds_only_the_cache_of_fields():
    # In a new process, where no memory that other tests have freed can hide growth.
    growth = float(subprocess.run([sys.executable, "-c", PLAY], capture_output=True, check=True).stdout)
    assert 1 < growth <= MOST_MB
