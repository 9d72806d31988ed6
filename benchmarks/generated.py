"""Checks generated levels of both splits: that each is connected and can be won, and that none is shared."""

import time
from itertools import cycle, product
from typing import Any

from scripts import run

from zwar_env.zwar.generator import DIFFICULTIES, SIZES
from zwar_env.zwar.levels import GeneratedLevels
from zwar_env.zwar.scenario import cut_off_squares, unreachable_goals

SETTINGS: list[dict[str, Any]] = [
    {"size": size, "difficulty": difficulty, "mode": mode}
    for size, difficulty, mode in product(SIZES, DIFFICULTIES, ("coop", "director", "agent-z"))
]


def main(levels: int = 10_000) -> int:
    """Check this many levels of each split, going round every named size, difficulty and mode."""
    maps: dict[str, set[tuple[bytes, bytes, object]]] = {"train": set(), "test": set()}
    seconds = {size: [0.0, 0.0, 0] for size in SIZES}
    faults = 0
    for split, seen in maps.items():
        sets = [(options, GeneratedLevels(split=split, **options)) for options in SETTINGS]
        for _, generated in sets:
            generated[0]  # the first level of a set also pays for what all of them share
        for number, (options, generated) in zip(range(levels), cycle(sets), strict=False):
            start = time.process_time()
            level = generated[number]
            made = time.process_time()
            scenario = level.chapters[0]
            for column, amount in enumerate((made - start, time.process_time() - made, 1)):
                seconds[options["size"]][column] += amount
            if unreachable_goals(scenario) or cut_off_squares(scenario):
                faults += 1
                print(f"level {number} of {split} with {options} fails")
            seen.add((scenario.plan.ground, scenario.plan.walls, scenario.plan.doors))
        print(f"{split}: {levels:,} levels on {len(seen):,} different maps")
    shared = len(maps["train"] & maps["test"])
    print(f"{faults} fail the checks; {shared} maps are in both splits")
    for size, (making, loading, count) in seconds.items():
        if count:
            print(f"{size}: {1000 * making / count:.2f} ms to make, {1000 * loading / count:.1f} ms to load")
    return int(faults + shared > 0)


if __name__ == "__main__":
    run(main)
