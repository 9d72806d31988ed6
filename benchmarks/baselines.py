"""The tables of docs/baselines.md: the policies in the box against the bots, on reserved seeds."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal, get_args

import torch
from scripts import run, table

from zwar_agents import Evaluation, evaluate, seed_list
from zwar_agents.options.game import Side

SEED_LIST = 1  # `zwar train` reports on list 0, where a reader may have looked while choosing settings
MISSIONS = {"heroes": "supply-run", "director": "hold-out", "agent": "deathmatch"}
STYLES = ("scripted", "scripted-rush", "scripted-swarm", "scripted-ambush", "random")
BATCH = 2048

Table = Literal["pretrained", "duels", "generated", "search"]


def play(
    policy: str | Path, side: str, episodes: int, scenario: str | None = None, **options: Any
) -> Evaluation:
    seeds = seed_list(episodes, SEED_LIST)
    return evaluate(policy, scenario or MISSIONS[side], side=side, seeds=seeds, num_envs=BATCH, **options)


def rate(played: Evaluation) -> str:
    low, high = played.interval
    return f"{played.win_rate:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def beside_scripted(policy: str, side: str, episodes: int, **options: Any) -> list[str]:
    ours, theirs = (play(player, side, episodes, **options) for player in (policy, "scripted"))
    gain, low, high = (100 * share for share in ours.gain_over(theirs))
    return [rate(ours), rate(theirs), f"{gain:+.1f} ({low:+.1f} to {high:+.1f})"]


def sides(policy: str, episodes: int, names: tuple[str, ...]) -> str:
    rows = [[f"{side}, `{MISSIONS[side]}`", *beside_scripted(policy, side, episodes)] for side in names]
    return table(["Side and mission", f"`{policy}`", "`scripted`", "Paired gain"], rows)


def duels(episodes: int, others: tuple[Path, ...]) -> str:
    rows = [
        [
            f"`{Path(rival).name}`",
            *(
                rate(play("pretrained", "agent", episodes, opponent=rival, seats=seat))
                for seat in ("jack", "han")
            ),
        ]
        for rival in (*STYLES, *map(str, others))
    ]
    return table(["Opponent", "`pretrained` as Jack", "`pretrained` as Han"], rows)


def generated(episodes: int) -> str:
    def rows() -> Iterator[list[str]]:
        for split in ("train", "test"):
            game = {"scenario": "generated", "split": split, "num_levels": 1000}
            yield [f"`{split}`", *beside_scripted("pretrained-generated", "heroes", episodes, **game)]

    return table(["1,000 levels of", "`pretrained-generated`", "`scripted`", "Paired gain"], rows())


def main(
    only: tuple[Table, ...] = get_args(Table),
    side: tuple[Side, ...] = get_args(Side),
    rivals: tuple[Path, ...] = (),
    episodes: int = 10_000,
    search_episodes: int = 1000,
) -> None:
    """Print the tables named by `only`. `rivals` are checkpoints that the Agent meets beside the bots."""
    torch.set_num_threads(1)
    tables: dict[str, Callable[[], str]] = {
        "pretrained": lambda: sides("pretrained", episodes, side),
        "duels": lambda: duels(episodes, rivals),
        "generated": lambda: generated(episodes),
        "search": lambda: sides("search", search_episodes, side),
    }
    for name in only:
        print(tables[name](), flush=True)


if __name__ == "__main__":
    run(main)
