"""From what a user names to a compiled level: one mission, or a campaign."""

import os
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from ..core.errors import ScenarioError, did_you_mean
from ..core.rules import Level
from .level import ZWarLevel
from .scenario import Scenario, load_scenario, scenarios

CHAPTERS = ("supply-run", "lockdown", "detours", "the-horde", "dead-by-dawn", "sanctuary")
CHAPTER_XP = 20
TRIES = 3  # designed: the rulebook allows any number
OPTIONS = ("perks", "role", "xp", "turn_limit", "directors_cut")

ScenarioLike = str | os.PathLike[str] | Mapping[str, Any] | Scenario
LevelLike = ScenarioLike | Level


@lru_cache
def _built_in(name: str) -> ZWarLevel:
    return ZWarLevel([load_scenario(name)])


def load_level(
    scenario: LevelLike,
    *,
    chapters: Sequence[ScenarioLike] | None = None,
    tries: int | None = None,
    **options: Any,
) -> ZWarLevel:
    """Compile a scenario with the options of `load_scenario`.

    "campaign" is the six chapters, or the given `chapters`, in order, with `tries` at each.
    """
    for option in options:
        if option not in OPTIONS:
            raise TypeError(f"there is no option {option!r}{did_you_mean(option, (*OPTIONS, 'tries'))}")
    options = {option: value for option, value in options.items() if value is not None and value is not False}
    if isinstance(scenario, Level):
        if not isinstance(scenario, ZWarLevel) or options or chapters is not None or tries is not None:
            raise ScenarioError("a compiled level must be of Z War One, and takes no options")
        return scenario
    if chapters is not None or scenario == "campaign":
        if isinstance(chapters, str | Mapping):
            raise ScenarioError("chapters must be a list of scenarios")
        missions = [
            load_scenario(chapter, **options) for chapter in (CHAPTERS if chapters is None else chapters)
        ]
        return ZWarLevel(missions, TRIES if tries is None else tries, CHAPTER_XP, "campaign")
    if tries is not None:
        raise ScenarioError('tries is an option of scenario="campaign"')
    if isinstance(scenario, str) and not options and scenario in scenarios():
        return _built_in(scenario)
    return ZWarLevel([load_scenario(scenario, **options)])
