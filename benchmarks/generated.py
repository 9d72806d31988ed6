"""Checks generated levels of both splits: that each is connected and can be won, and that none is shared."""

import time
from collections.abc import Iterator
from itertools import cycle, product
from typing import Any, cast

from scripts import run

from zwar_env import load_level
from zwar_env.zwar.generator import DIFFICULTIES, SIZES, generate
from zwar_env.zwar.scenario import Scenario, cut_off_squares, unreachable_goals


def settings() -> Iterator[dict[str, Any]]:
    for size, difficulty, mode in cycle(product(SIZES, DIFFICULTIES, ("coop", "director", "agent-z"))):
        yield {"size": size, "difficulty": difficulty, "mode": mode}


def main(levels: int = 10_000) -> int:
    """Check this many levels of each split, going round every named size, difficulty and mode."""
    maps: dict[str, set[tuple[bytes, bytes, object]]] = {"train": set(), "test": set()}
    seconds = {size: [0.0, 0.0, 0] for size in SIZES}
    faults = 0
    for split, seen in maps.items():
        for number, options in zip(range(levels), settings(), strict=False):
            start = time.process_time()
            mapping = generate(number, split=split, **options)
            made = time.process_time()
            scenario = cast(Scenario, load_level(mapping).chapters[0])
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
            print(
                f"{size}: {1000 * making / count:.1f} ms to generate, {1000 * loading / count:.1f} ms to load"
            )
    return int(faults + shared > 0)


if __name__ == "__main__":
    run(main)
