"""`zwar tournament`, and what it shares with `zwar eval --suite`."""

import json
from collections.abc import Collection, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from tyro.conf import Suppress

from zwar_env.core.files.documents import slug, user_path

from ..benchmark.entrants import read_entrants
from ..benchmark.outputs import Results
from ..benchmark.resuming import play_resumably, reopened
from ..benchmark.tournament import EPISODES, SCENARIO
from ..folders import spare_run_folder
from ..options.game import GameOptions, Side
from .flags import Command


@dataclass(frozen=True, kw_only=True)
class RunOptions(Command):
    json: bool = False
    """Print one JSON object."""
    workers: int | None = None
    """Local processes. Default: one for each core. Results do not depend on it."""
    ray: str | None = None
    """Play on the Ray cluster at HOST:PORT or ray://HOST:PORT, with the same results."""
    out: str | None = None
    """A new folder for a suite's or a tournament's games, JSON, CSV and plot. Default: one in runs/."""
    resume: str | None = None
    """The folder of an interrupted suite or tournament, to finish it.
    Give each module:name in it to --policy again."""

    def refuse(self, names: Collection[str], reason: str) -> None:
        """Raise if one of these options was given."""
        for option in fields(self):
            if option.name in names and getattr(self, option.name) != option.default:
                raise ValueError(f"{reason}: leave out --{option.name.replace('_', '-')}")

    def resumed(self, kind: str, folder: str, words: Sequence[str]) -> int:
        """Finish a suite or a tournament. `words` are those of --policy."""
        kept = {one.name for one in fields(self)} - {"json", "workers", "ray", "resume", "policy"}
        self.refuse(kept, "a resumed run keeps its options")
        keywords, results = reopened(folder, kind, read_entrants(words))
        if results is None:
            return self.report(kind, "", keywords)
        return self._print(results, f"kept in {user_path(folder)}")

    def report(self, kind: str, name: str, keywords: dict[str, Any]) -> int:
        """Play into a folder, and print the results."""
        given = self.resume or self.out
        keywords = keywords | {"resume": bool(self.resume), "workers": self.workers, "ray": self.ray}
        with nullcontext(user_path(given)) if given else spare_run_folder("runs", slug(name)) as folder:
            results = play_resumably(kind, folder, keywords)
            paper = [name for name in ("table.tex", "table.md", "figure.pdf") if (folder / name).exists()]
            return self._print(results, f"written to {folder}" + f", with {', '.join(paper)}" * bool(paper))

    def _print(self, results: Results, where: str) -> int:
        print(json.dumps(results.summary()) if self.json else f"{results}\n\n{where}")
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
    move_seconds: float | None = None
    """The time limit on a move. A policy that overruns it forfeits that game. Default: none."""
    # Every entrant takes each side, and all of it.
    side: Suppress[Side] = "agent"
    opponent: Suppress[tuple[str, ...]] = ()
    teammates: Suppress[tuple[str, ...]] = ()
    seats: Suppress[tuple[str, ...] | None] = None

    def run(self) -> int:
        if self.resume:
            return self.resumed("tournament", self.resume, self.policy)
        keywords = self.env_options() | {"policies": read_entrants(self.policy)}
        keywords |= {
            name: getattr(self, name) for name in ("episodes", "seed", "tuning", "anchor", "move_seconds")
        }
        del keywords["opponent"], keywords["teammates"]
        return self.report("tournament", f"tournament {Path(self.scenario_name).stem}", keywords)
