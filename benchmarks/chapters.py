"""Prints the bots' win rates in each chapter, the campaign and generated levels, as a Markdown table."""

from typing import Any

import numpy as np
from scripts import run

from zwar_agents.evaluation.evaluation import evaluate, seed_list
from zwar_env.zwar.generator import DIFFICULTIES
from zwar_env.zwar.levels import CHAPTERS


def main(episodes: int = 1000, tuning: bool = False) -> None:
    """Play the first seeds of the evaluation range, or with --tuning those of the training range."""
    seeds = seed_list(episodes, reserved=not tuning)
    rows: list[tuple[str, dict[str, Any]]] = [(name, {}) for name in (*CHAPTERS, "campaign")]
    rows += [("generated", {"difficulty": difficulty, "split": "test"}) for difficulty in DIFFICULTIES]
    print("| Scenario | `scripted` | 95% interval | Decisions in a win | `random` | `passive` |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, options in rows:
        scripted, random, passive = (
            evaluate(bot, name, seeds=seeds, **options) for bot in ("scripted", "random", "passive")
        )
        low, high = scripted.interval
        lengths = scripted.counts["length"][scripted.results > 0]
        cells = (
            f"`{name}`" + (f", {options['difficulty']}" if options else ""),
            f"{scripted.win_rate:.1%}",
            f"{low:.1%} to {high:.1%}",
            f"{np.mean(lengths):,.0f}" if scripted.wins else "",
            f"{random.win_rate:.1%}",
            f"{passive.win_rate:.1%}",
        )
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    run(main)
