"""`zwar scenarios` and `zwar check`."""

import sys
from dataclasses import dataclass

import tyro

from zwar_env import ScenarioError, load_level, scenarios
from zwar_env.core.files.documents import printable
from zwar_env.core.ruleset import AnyScenario
from zwar_env.games import SPECS, game_of
from zwar_env.render.painter import painter_of

from ..output import aligned
from .flags import Command


@dataclass(frozen=True)
class Scenarios(Command):
    """List the built-in missions."""

    def run(self) -> int:
        missions = [load_level(name).chapters[0] for name in scenarios()]
        rows = [(one.name, game_of(one), one.mode, _size(one), one.description) for one in missions]
        for spec in SPECS.values():
            rows += [(name, spec.name, one.mode, "", one.description) for name, one in spec.families.items()]
        print(aligned(rows, figures=False))
        return 0


@dataclass(frozen=True)
class Check(Command):
    """Check scenario files, and name the first mistake in each."""

    file: tyro.conf.Positional[tuple[str, ...]]
    """TOML files, or built-in names."""

    def run(self) -> int:
        if not self.file:
            raise ValueError("name a scenario file to check")
        status = 0
        for file in self.file:
            try:
                level = load_level(file)
            except ScenarioError as error:
                print(f"zwar: {error}", file=sys.stderr)
                status = 1
                continue
            mission, seats = level.chapters[0], ", ".join(seat.name for seat in level.seats)
            facts = [printable(level.name), level.ruleset.name, mission.mode, _size(mission), seats]
            if len(level.chapters) > 1:
                facts[3] = f"{len(level.chapters)} chapters"
            else:
                facts += painter_of(level).facts(mission)
            print(f"{file}: ok ({'; '.join(facts)})")
        return status


def _size(mission: AnyScenario) -> str:
    return f"{mission.width}x{mission.height}" + (f"x{mission.floors}" if mission.floors > 1 else "")
