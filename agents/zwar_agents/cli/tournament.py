"""`zwar tournament`, and what it shares with `zwar eval --suite`."""

import json
import shlex
import sys
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from tyro.conf import Suppress

from zwar_env.core.files.documents import DocumentError, printable, reading, slug, user_path

from ..benchmark.entrants import read_entrants
from ..benchmark.folder import PLAN_FILE, ResultsFolder, read_plan
from ..benchmark.outputs import Results
from ..benchmark.stored import finished, nothing_to_play
from ..benchmark.tournament import EPISODES, SCENARIO, run_tournament
from ..folders import new_run_folder
from ..game_options import GameOptions, Side
from ..policies.names import is_import

KINDS = {"eval": "suite", "tournament": "tournament"}  # of the run that each command makes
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
    """The folder of an interrupted suite or tournament, to finish it.
    Give each module:name in it to --policy again."""

    def refuse(self, names: Collection[str], reason: str) -> None:
        """Raise if one of these options was given."""
        for option in fields(self):
            if option.name in names and getattr(self, option.name) != option.default:
                raise ValueError(f"{reason}: leave out --{option.name.replace('_', '-')}")

    def resumed(
        self,
        command: str,
        play: Callable[..., Results],
        read: Callable[[dict[str, Any]], dict[str, Any]],
        words: Sequence[str],
    ) -> int:
        """Finish the run with the keywords that `read` finds in its plan. `words` are those of --policy."""
        assert self.resume is not None
        free = ("json", "workers", "ray", "resume", "policy")
        self.refuse(
            [one.name for one in fields(self) if one.name not in free], "a resumed run keeps its options"
        )
        folder = ResultsFolder(self.resume, read_plan(self.resume, KINDS[command]))
        plan = folder.plan.asked
        with reading(folder.path / PLAN_FILE):
            policies = {name: [str(run["source"]) for run in runs] for name, runs in plan["policies"].items()}
            keywords = read(plan) | {
                "policies": policies,
                "episodes": plan["episodes"],
                "tuning": plan["tuning"],
            }
        named = [source for sources in read_entrants(words).values() for source in sources]
        if strange := [source for source in named if not any(source in runs for runs in policies.values())]:
            raise ValueError(f"a resumed run keeps its policies, and {strange[0]!r} is none of them")
        results, code = finished(folder), _code_among(policies)
        unnamed = [source for source in code if source not in named]
        if results is None:
            if unnamed:
                raise DocumentError(
                    f"{self.resume} was played by {unnamed[0]!r}, and a folder never makes Python import "
                    f"anything: if you trust it, add {printable(shlex.join(['--policy', *code]))}"
                )
            return self.report(command, "", play, keywords)
        if named and not unnamed:  # these results must not pass for those of a policy that has changed since
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "nothing to play")
                play(**keywords, out=folder.path, resume=True, workers=None, ray=None)
        print(nothing_to_play(folder, results), file=sys.stderr)
        return self._print(results, f"kept in {folder.path}")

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
                code = _code_among({**keywords["policies"], "": keywords.get("baselines") or ()})
                line = ["zwar", command, "--resume", str(folder), *["--policy"] * bool(code), *code]
                print(f"to go on: {shlex.join(line)}", file=sys.stderr)
            raise
        return self._print(results, f"written to {folder}")

    def _print(self, results: Results, where: str) -> int:
        print(json.dumps(results.summary()) if self.json else f"{results}\n\n{where}")
        return 0


def _code_among(policies: Mapping[str, Sequence[str]]) -> list[str]:
    sources = dict.fromkeys(source for runs in policies.values() for source in runs)
    return [source for source in sources if is_import(source)]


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
            return self.resumed("tournament", run_tournament, _tournament_keywords, self.policy)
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
