"""Loading the scenarios of Zombie Plague."""

from ..kit.scenario import Loader
from .game import PlagueGame
from .level import PlagueLevel
from .ruleset import LEGEND, RULESET
from .scenario.scenario import KEYS, OPTIONS, read_contents

_LOADER = Loader(
    "plague", LEGEND, KEYS, OPTIONS, 30, read_contents, lambda scenario: PlagueLevel(scenario, RULESET)
)
load_level, level_from = _LOADER.load_level, _LOADER.level_from


def game_type() -> type[PlagueGame]:
    return PlagueGame
