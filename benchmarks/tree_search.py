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
        for game, action, seed in zip(games, actions, seeds, strict=True):
            child = game.resample(str(game.seat), seed)
            child.step(action)
            child.observe(view="entities")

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
