"""Loading the squad game's scenarios."""

from ..core.errors import ScenarioError
from ..kit.scenario import KitCompiler, Scenario
from .level import SquadLevel
from .ruleset import LEGEND, RULESET
from .scenario.scenario import KEYS, read_scenario
from .spec import SPEC


def _compile(scenario: Scenario) -> SquadLevel:
    level = SquadLevel(scenario, RULESET)
    for seat in scenario.seats:
        if not level.reaches_exit(scenario.mission["character"][seat.number]["at"]):
            raise ScenarioError(f"characters[{seat.number}].at: {seat.name} has no way to an exit")
    return level


COMPILER = KitCompiler(SPEC, LEGEND, KEYS, 12, read_scenario, _compile)
