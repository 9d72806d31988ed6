"""Loading the squad game's scenarios."""

from ..core.errors import ScenarioError
from ..kit.scenario import Loader, Scenario
from .game import SquadGame
from .level import SquadLevel
from .ruleset import LEGEND, RULESET
from .scenario.scenario import KEYS, OPTIONS, read_scenario


def _compile(scenario: Scenario) -> SquadLevel:
    level = SquadLevel(scenario, RULESET)
    for seat in scenario.seats:
        if not level.reaches_exit(scenario.mission["character"][seat.number]["at"]):
            raise ScenarioError(f"characters[{seat.number}].at: {seat.name} has no way to an exit")
    return level


_LOADER = Loader("squad", LEGEND, KEYS, OPTIONS, 12, read_scenario, _compile)
load_level, level_from = _LOADER.load_level, _LOADER.level_from


def game_type() -> type[SquadGame]:
    return SquadGame
