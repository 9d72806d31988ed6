"""Loading the skirmish's scenarios."""

from ..core.errors import ScenarioError
from ..kit.scenario import KitCompiler, Scenario
from .level import SkirmishLevel
from .ruleset import RULESET
from .scenario.scenario import KEYS, read_contents
from .spec import SPEC
from .text.words import LEGEND

TURN_LIMIT = 12


def _compile(scenario: Scenario) -> SkirmishLevel:
    level, mission = SkirmishLevel(scenario, RULESET), scenario.mission
    starts = [figure["at"] for figure in mission["figure"] if figure["status"] and not figure["seat"]]
    goals = [("supplies", [square]) for square in mission["supply"][: mission["supplies"]]]
    for key, squares in [*goals, ("map", mission["exit"][: mission["exits"]])]:
        if squares and not any(level.connects(start, square) for start in starts for square in squares):
            raise ScenarioError(f"{key}: no survivor has a way to {scenario.site.name(squares[0])}")
    exits = mission["exit"][: mission["exits"]]
    able = sum(any(level.connects(start, square) for square in exits) for start in starts)
    if exits and able < mission["needed"]:
        raise ScenarioError(f"needed: {mission['needed']} must escape, and only {able} can reach an exit")
    return level


COMPILER = KitCompiler(SPEC, LEGEND, KEYS, TURN_LIMIT, read_contents, _compile)
