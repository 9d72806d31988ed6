"""The one PettingZoo loop with which both we and the peer are timed."""

import random
from typing import Any

from timing import Workload

CHUNK = 200


def random_legal(mask: Any) -> int:
    legal = mask.nonzero()[0]
    return int(legal[random.randrange(len(legal))])


def play_in_turn(env: Any) -> Workload:
    env.reset(seed=0)
    size = sum(part.nbytes for part in env.last()[0].values())

    def run() -> int:
        for _ in range(CHUNK):
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.reset()
                observation = env.last()[0]
            env.step(random_legal(observation["action_mask"]))
        return CHUNK

    return Workload(run, facts=lambda: {"bytes": size})
