"""A rollout as one checksum, to show that a change has left it as it was."""

import zlib


def rollout_signature(envs, bot, steps):
    envs.reset(seed=0)
    checksum = 0
    for _ in range(steps):
        observations, rewards, terminated, _, _ = envs.step(envs.bot_actions(bot))
        for part in (*observations.values(), rewards, terminated):
            checksum = zlib.crc32(part + 0, checksum)  # adding turns -0.0 into 0.0
    return f"{checksum:08x}"
