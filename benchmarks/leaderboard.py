"""The leaderboard of docs/benchmark.md: each built-in policy's win rate over all of a suite's games."""

import sys
from pathlib import Path

from scripts import run, table

from zwar_agents import load_suite, run_suite, suite_names
from zwar_agents.pretrained import PREFIX, pretrained_files
from zwar_env.core.files.documents import slug
from zwar_env.games import game_of, load_level

LATEST = tuple(dict.fromkeys(name.rpartition("-v")[0] for name in suite_names()))


def main(
    policies: tuple[str, ...] = ("pretrained", "pretrained-generated", "scripted", "passive", "random"),
    suites: tuple[str, ...] = LATEST,
    episodes: int | None = None,
    out: Path | None = None,
    workers: int | None = None,
    ray: str | None = None,
) -> None:
    """Print a Markdown table. `out` keeps each cell's games and results, so that a second call goes on."""
    names = [load_suite(suite).name for suite in suites]

    def cell(policy: str, suite: str) -> str:
        played = load_suite(suite)
        if policy.startswith(PREFIX) and policy not in pretrained_files(
            game_of(played.tasks[0].scenario), played.side
        ):
            return ""
        rules = load_level(played.tasks[0].scenario).ruleset.rules_version  # older games make no cell
        folder = None if out is None else out / f"{suite}-rules-{rules}" / slug(policy)
        resume = folder is not None and folder.exists()
        result = run_suite(
            suite,
            policy,
            baselines=(),
            episodes=episodes,
            out=folder,
            resume=resume,
            workers=workers,
            ray=ray,
        )
        text = result.score(policy).share + ("" if result.plan["standard"] else f", {episodes} seeds a task")
        print(f"{suite}, {policy}: {text}", file=sys.stderr)
        return text

    rows = [[f"`{policy}`", *(cell(policy, suite) for suite in names)] for policy in policies]
    print(table(["Policy", *(f"`{suite}`" for suite in names)], rows), end="")


if __name__ == "__main__":
    run(main)
