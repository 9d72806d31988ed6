"""Golden playthroughs: one episode of each environment id, as text that diffs.

An id promises these spaces, moves, observations and rewards. `python tests/playthroughs.py` writes the files
again, which is right only for a new id, or for a rule correction that raises `rules_version`.
"""

import zlib
from itertools import count
from pathlib import Path

import gymnasium as gym

from zwar_env.envs.registry import ENVIRONMENTS

FOLDER = Path(__file__).parent / "conformance/playthroughs"
SEED = 0
IN_FULL = 150  # decisions; after them there is a line for each turn
WHIM_EVERY = 10  # decisions, of which the others are the scripted bot's


def file_of(env_id):
    return FOLDER / f"{env_id.partition('/')[2]}.txt"


def playthrough(env_id):
    env = gym.make(env_id, on_illegal="raise", validate=True).unwrapped
    seen, _ = env.reset(seed=SEED)
    lines = [f"{env_id}, seed {SEED}, rules_version {env.game.level.ruleset.rules_version}"]
    lines += [f"{key}: {space.dtype} {space.shape}" for key, space in env.observation_space.items()]
    lines.append(
        "decision, seat, move (id of so many legal), checksum of all observations and rewards so far"
    )
    checksum, turn = 0, None
    for decision in count():
        for key in sorted(seen):
            checksum = zlib.crc32(seen[key] + 0, checksum)  # adding turns -0.0 into 0.0
        game, counts = env.game, env.counts()
        if turn != (turn := (game.scenario.name, counts.pop("turn"))):
            told = "".join(f", {name} {number}" for name, number in counts.items() if number)
            lines.append(f"# {turn[0]}, turn {turn[1]}: decision {decision}, {checksum:08x}{told}")
        action = int(env.bot_action() if (decision + 1) % WHIM_EVERY else env.sample_action())
        if decision < IN_FULL:
            move = f"{game.action_name(action)} ({action} of {seen['action_mask'].sum()})"
            lines.append(f"{decision:3} {env.seat:10} {move:40} {checksum:08x}")
        seen, reward, terminated, truncated, info = env.step(action)
        checksum = zlib.crc32(repr(reward + 0).encode(), checksum)
        if terminated or truncated:
            lines.append(f"# the end: reward {reward + 0}, {checksum:08x}")
            return "\n".join([*lines, *(f"{key}: {value}" for key, value in sorted(info.items())), ""])


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in ENVIRONMENTS:
        file_of(name).write_text(playthrough(name), "utf-8")
