"""The tables of docs/baselines.md: the policies in the box against the bots, on reserved seeds."""

import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal, get_args

from scripts import run, table

from zwar_agents import Evaluation, evaluate, load_suite, run_suite, seed_list, suite_names
from zwar_agents.benchmark.outputs import Estimate

SEED_LIST = 1  # `zwar train` reports on list 0, where a reader may have looked while choosing settings
DUELS = ("deathmatch", "hunter-and-prey", "transfer-or-destroy")
BATCH = 1024
PAIR = ("pretrained", "scripted")

Table = Literal["tasks", "unseen", "response", "search"]


def play(policy: str | Path, scenario: str, episodes: int, **options: Any) -> Evaluation:
    seeds = seed_list(episodes, SEED_LIST)
    return evaluate(policy, scenario, seeds=seeds, num_envs=min(BATCH, episodes), **options)


def points(gain: tuple[float, float, float]) -> str:
    return Estimate(*gain).signed(100, 1)


def tasks() -> str:
    def rows() -> Iterator[list[str]]:
        for suite in (name for name in suite_names() if not re.search("hard|league", name)):
            result = run_suite(suite, "pretrained", baselines=["scripted"])
            for task in result.tasks:
                rates = [f"{result.score(name, task).value:.1%}" for name in result.runs]
                yield [f"`{suite}`", f"`{task}`", *rates, points(result.mean_gain(*PAIR, task))]
            if len(result.tasks) > 1:
                yield [f"`{suite}`", "**all**", "", "", f"**{points(result.mean_gain(*PAIR))}**"]

    return table(["Suite", "Task", "`pretrained`", "`scripted`", "Paired gain"], rows())


def unseen(episodes: int) -> str:
    def row(title: str, scenario: str, episodes: int, **options: Any) -> list[str]:
        names = ("scripted", "pretrained", "pretrained-generated")
        bot, *networks = (play(name, scenario, episodes, **options) for name in names)
        cells = [f"{each.win_rate:.1%}, {points(each.gain_over(bot))}" for each in networks]
        return [title, *cells, f"{bot.win_rate:.1%}"]

    rows = [
        row("Generated `test` levels of one floor", "generated", episodes, split="test", floors=1),
        row("The same of two floors", "generated", episodes, split="test", floors=2),
        row("The whole campaign", "campaign", episodes // 4),
    ]
    return table(["Heroes", "`pretrained`", "`pretrained-generated`", "`scripted`"], rows)


def response(episodes: int, rival: Path, target: str) -> str:
    def row(duel: str) -> list[str]:
        game = {"side": "agent", "opponent": target}
        played = Evaluation.joined(
            [play(rival, duel, episodes, seats=one, **game) for one in ("jack", "han")]
        )
        return [f"`{duel}`", Estimate(played.win_rate, *played.interval).share]

    return table(["Duel", "The best response wins"], map(row, DUELS))


def search(episodes: int, suites: tuple[str, ...]) -> str:
    """`episodes` games a suite, shared among its tasks, on this process alone so that it can be timed."""

    def row(name: str) -> list[str]:
        suite = load_suite(name)

        def played(policy: str) -> Evaluation:
            parts = []
            for task in suite.tasks:
                seeds = seed_list(episodes // len(suite.tasks), task.seed_list)
                game = {"side": suite.side, "opponent": task.opponent, **task.options}
                parts.append(evaluate(policy, task.scenario, seeds=seeds, **game))
            return Evaluation.joined(parts)

        alone, began = played("pretrained"), time.process_time()
        searched = played("search")
        seconds, gain = (time.process_time() - began) / searched.episodes, searched.gain_over(alone)
        figures = [f"{searched.win_rate:.1%}", f"{alone.win_rate:.1%}", points(gain)]
        saved = gain[0] / (1 - alone.win_rate)
        return [f"`{suite.name}`", f"{searched.episodes:,}", *figures, f"{saved:.0%}", f"{seconds:.2f}"]

    titles = ["`search`", "`pretrained`", "Paired gain", "Losses saved, net", "CPU seconds a game"]
    return table(["Suite", "Games", *titles], map(row, suites))


def main(
    only: tuple[Table, ...] = get_args(Table),
    best_response: Path = Path("runs/best-response"),
    target: str = "pretrained",
    episodes: int = 2000,
    search_episodes: int = 600,
    search_suites: tuple[str, ...] = ("heroes", "director", "agent-z", "heroes-hard", "director-hard"),
) -> None:
    """Print the tables named by `only`.

    `best_response` is a run of configs/best-response.toml, against `target`.
    """
    tables: dict[str, Callable[[], str]] = {
        "tasks": tasks,
        "unseen": lambda: unseen(episodes),
        "response": lambda: response(episodes, best_response, target),
        "search": lambda: search(search_episodes, search_suites),
    }
    for name in only:
        print(tables[name](), flush=True)


if __name__ == "__main__":
    run(main)
