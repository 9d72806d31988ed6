"""The end of a run: the policy beside the bots, on the same reserved seeds."""

import json
import warnings
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..evaluation.evaluation import Evaluation, evaluate, seed_list
from ..folders import write_json
from ..networks.kinds import weights_of
from ..networks.weights import weights_checksum
from ..output import aligned
from .missions import Mission
from .sides import Side

RESULTS = "results.json"


def is_compared(side: Side, home: Path) -> bool:
    episodes = 0
    with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
        played = json.loads((home / RESULTS).read_bytes())["trained"]["episodes"]
        episodes = played // len(side.inputs.missions)
    return side.config.eval_episodes in (0, episodes)


def compare(side: Side, home: Path) -> dict[str, Evaluation]:
    """Print, write and return the win rates. Those of a mix are over all its missions' games."""
    config, missions = side.config, side.inputs.missions
    where = config.scenario_name if len(missions) == 1 else f"{len(missions)} missions"
    print(f"win rates as {side.name} in {where}, on {config.eval_episodes} unseen seeds", flush=True)
    summaries: dict[str, Any] = {}
    if len(missions) == 1:
        results = _play(side, missions[0], ["scripted", *["passive"] * (side.name != "heroes"), "random"])
        print("\n".join(f"  {name:<9}{result}" for name, result in results.items()), flush=True)
    else:
        each = {mission.name: _play(side, mission, ["scripted"]) for mission in missions}
        results = {
            name: Evaluation.joined([own[name] for own in each.values()]) for name in ("trained", "scripted")
        }
        rows = [_row(name, own) for name, own in [*each.items(), ("all", results)]]
        print(aligned([["mission", "trained", "scripted", "gain", "95% interval"], *rows]), flush=True)
        summaries["missions"] = {name: _summaries(own) for name, own in each.items()}
    summaries = _summaries(results) | summaries
    summaries["trained"] |= {"steps": side.steps, "checksum": weights_checksum(weights_of(side.network))}
    write_json(home / RESULTS, summaries)
    return results


def _play(side: Side, mission: Mission, bots: list[str]) -> dict[str, Evaluation]:
    config = side.config
    options = side.inputs.env_options(config, mission)
    options["num_threads"] = config.thread_count
    players = {"trained": side.learner.player()} | {bot: bot for bot in bots}
    seeds = seed_list(config.eval_episodes)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "`(opponent|teammates)` has no effect")  # in some missions of a mix
        return {
            name: evaluate(player, side=side.name, seeds=seeds, **options) for name, player in players.items()
        }


def _row(name: str, results: Mapping[str, Evaluation]) -> list[str]:
    gain, low, high = (100 * part for part in results["trained"].gain_over(results["scripted"]))
    return [
        name,
        *(f"{each.win_rate:.1%}" for each in results.values()),
        f"{gain:+.1f}",
        f"{low:+.1f} to {high:+.1f}",
    ]


def _summaries(results: Mapping[str, Evaluation]) -> dict[str, Any]:
    return {name: result.summary() for name, result in results.items()}
