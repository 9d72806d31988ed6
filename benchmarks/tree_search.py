"""Clone, redraw, step and observe: `Positions` against a Python loop over `Game`."""

import time
from collections.abc import Callable

import numpy as np

import zwar_env

MISSIONS = ("deathmatch", "supply-run", "plague-house", "squad-breakout", "skirmish-street")
GAMES, ROUNDS = 256, 30


def rates(mission: str) -> list[float]:
    """Positions a second of the loop and of the call, from all over the bot's games. They take turns."""
    envs = zwar_env.all_seats_vec_env(mission, GAMES, autoreset_mode="SameStep")
    envs.reset(seed=0)
    for _ in range(300):
        envs.step(envs.bot_actions())
    games, actions = [envs.game(index) for index in range(GAMES)], envs.sample_actions().tolist()
    positions, rows = zwar_env.Positions(games), np.arange(GAMES)

    def loop(seeds: list[int]) -> None:
        """It makes all that the call returns: the children, their seats and rewards, and batched arrays."""
        children = [game.resample(str(game.seat), seed) for game, seed in zip(games, seeds, strict=True)]
        for child, action in zip(children, actions, strict=True):
            child.step(action)
        seen = [child.observe(view="entities") for child in children]
        for key in seen[0]:
            np.stack([one[key] for one in seen])
        np.array([[*child.rewards().values(), child.seat is None] for child in children])

    def call(seeds: list[int]) -> None:
        positions.step(rows, actions, seeds=seeds)

    def seconds(work: Callable[[list[int]], None], number: int) -> float:
        seeds, began = (rows + number * GAMES).tolist(), time.perf_counter()
        work(seeds)
        return time.perf_counter() - began

    times = []
    for number in range(ROUNDS):
        times.append([seconds(work, number) for work in (loop, call)])
        positions.keep(rows)
    return [GAMES / median for median in np.median(times, axis=0)]


if __name__ == "__main__":
    print("| Mission | Loop over `Game`, positions/s | `Positions.step` | Ratio |\n| --- | --: | --: | --: |")
    for name in MISSIONS:
        slow, fast = rates(name)
        print(f"| `{name}` | {slow:,.0f} | {fast:,.0f} | {fast / slow:.1f} |")
