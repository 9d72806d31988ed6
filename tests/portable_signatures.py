"""Prints checksums of rollouts of every game, view, generator and network, for release/portability.py."""

import sys
import zlib
from pathlib import Path

import gymnasium as gym

import zwar_env
from support.signatures import rollout_signature
from zwar_agents.search import Search

assert Path(zwar_env.__file__).is_relative_to(sys.argv[1]), zwar_env.__file__

GENERATED = [
    {"size": size, "mode": mode} for size in ("small", "large") for mode in ("coop", "director", "agent-z")
]
for scenario, options in [
    *((name, {}) for name in (*zwar_env.scenarios(), "campaign")),
    *(("generated", one) for one in GENERATED),
]:
    for view, player in {"entities": "pretrained", "local": "scripted", "board": "random"}.items():
        envs = zwar_env.all_seats_vec_env(
            scenario, 12, view=view, num_threads=2, shaping=1, validate=True, **options
        )
        print(scenario, options, view, rollout_signature(envs, player, 100 if view == "board" else 400))
        envs.close()

for env_id, scenario in [("ZWar/Heroes-v0", "supply-run"), ("ZWar/Director-v0", "hold-out")]:
    print(env_id, rollout_signature(gym.make_vec(env_id, num_envs=16, scenario=scenario), "random", 500))

game, search = zwar_env.Game("deathmatch", seed=0, log=True), Search(500)
for _ in range(40):
    game.step(search.plan(game).action)
print("search", zlib.crc32(" ".join(game.events).encode()), game.key())
