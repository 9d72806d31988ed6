"""Loading the scenarios of Zombie Plague."""

from ..kit.scenario import KitCompiler
from .level import PlagueLevel
from .ruleset import LEGEND, RULESET
from .scenario.scenario import KEYS, read_contents
from .spec import SPEC

COMPILER = KitCompiler(SPEC, LEGEND, KEYS, 30, read_contents, lambda scenario: PlagueLevel(scenario, RULESET))
