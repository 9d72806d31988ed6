"""`zwar tournament`, and what it shares with `zwar eval --suite`."""

import json
import shlex
import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from tyro.conf import Suppress

from zwar_env.documents import reading, slug, user_path

from ..options import GameOptions, Side
from ..runs import new_run_folder
from .entrants import read_entrants
from .folder import PLAN_FILE, read_plan
from .outputs import Results
from .tournament import EPISODES, SCENARIO, run_tournament

INTERRUPTIONS = (KeyboardInterrupt, ChildProcessError, ConnectionError)


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    json: bool = False
    """Print one JSON object."""
    workers: int | None = None
    """Local processes. Default: one for each core. Results do not depend on it."""
    ray: str | None = None
    """Play on the Ray cluster at HOST:PORT or ray://HOST:PORT, with the same results."""
    out: str | None = None
    """A new folder for a suite's or a tournament's games, JSON, CSV and plot. Default: one in runs/."""
    resume: str | None = None
    """The folder of an interrupted suite or tournament, to finish it."""

    def refuse(self, names: Collection[str], reason: str) -> None:
        """Raise if one of these options was given."""
        for option in fields(self):
            if option.name in names and getattr(self, option.name) != option.default:
                raise ValueError(f"{reason}: leave out --{option.name.replace('_', '-')}")

    def saved(self, kind: str, read: Callable[[dict[str, Any]], dict[str, Any]]) -> dict[str, Any]:
        """The keywords with which the run to resume was started."""
        assert self.resume is not None
        free = ("json", "workers", "ray", "resume")
        self.refuse(
            [one.name for one in fields(self) if one.name not in free], "a resumed run keeps its options"
        )
        plan = read_plan(self.resume, kind)
        with reading(Path(self.resume) / PLAN_FILE):
            policies = {name: [run["source"] for run in runs] for name, runs in plan["policies"].items()}
            return {"policies": policies, "episodes": plan["episodes"], "tuning": plan["tuning"]} | read(plan)

    def report(self, command: str, name: str, play: Callable[..., Results], keywords: dict[str, Any]) -> int:
        """Play into a folder, and print the results."""
        given = self.resume or self.out
        folder = user_path(given) if given else new_run_folder("runs", slug(name))
        try:
            results = play(
                **keywords, out=folder, resume=bool(self.resume), workers=self.workers, ray=self.ray
            )
        except BaseException as error:
            if not given and not any(folder.iterdir()):  # a mistake leaves no folder
                folder.rmdir()
                if not any(folder.parent.iterdir()):
                    folder.parent.rmdir()
            elif isinstance(error, INTERRUPTIONS) and (folder / PLAN_FILE).exists():
                print(f"to go on: zwar {command} --resume {shlex.quote(str(folder))}", file=sys.stderr)
            raise
        print(json.dumps(results.summary()) if self.json else f"{results}\n\nwritten to {folder}")
        return 0


@dataclass(frozen=True, kw_only=True)
class Tournament(RunOptions, GameOptions):
    """Play a round robin with seats swapped, and report a win matrix and ratings."""

    policy: tuple[str, ...] = ()
    """Two or more of POLICY, NAME=POLICY, or NAME=FIRST,SECOND with a policy for each seat."""
    scenario: str | None = SCENARIO
    """A duel or a director game: a built-in mission, a TOML file, or "generated" with --mode."""
    episodes: int = EPISODES
    """How many seeds each pair plays, once in each seat."""
    seed: int = 0
    """Which list of seeds."""
    tuning: bool = False
    """Take the list from the training seeds, and leave the reserved ones unseen."""
    anchor: str | None = None
    """Who is rated 0. Default: scripted if it plays, or else the first."""
    # Every entrant takes each side, and all of it.
    side: Suppress[Side] = "agent"
    opponent: Suppress[tuple[str, ...]] = ()
    teammates: Suppress[tuple[str, ...]] = ()
    seats: Suppress[tuple[str, ...] | None] = None

    def run(self) -> int:
        if self.resume:
            keywords = self.saved("tournament", _tournament_keywords)
        else:
            keywords = self.env_options() | {"policies": read_entrants(self.policy)}
            keywords |= {name: getattr(self, name) for name in ("episodes", "seed", "tuning", "anchor")}
            del keywords["opponent"], keywords["teammates"]
        return self.report(
            "tournament", f"tournament {Path(self.scenario_name).stem}", run_tournament, keywords
        )


def _tournament_keywords(plan: dict[str, Any]) -> dict[str, Any]:
    return {
        "scenario": plan["scenario"],
        "seed": plan["seed_list"],
        "anchor": plan["anchor"],
        **plan["options"],
    }
