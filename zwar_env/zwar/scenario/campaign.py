"""What makes scenarios one level: chapters that fit together, and their seats."""

from collections.abc import Sequence

from zwar_env.core.files.toml import plain
from zwar_env.core.ruleset import Seat
from zwar_env.core.values import Value

from ..enums import LIMITS
from .load import Scenario

MAX_TRIES = 99
MAX_AWARD = 500


def check_campaign(chapters: Sequence[Scenario], tries: int, award: int) -> tuple[Scenario, ...]:
    if not isinstance(chapters, Sequence) or not all(isinstance(chapter, Scenario) for chapter in chapters):
        raise TypeError("chapters must be a sequence of scenarios, as load_scenario returns them")
    key = Value(chapters, "chapters")
    if not chapters:
        key.fail("a level needs at least one")
    key.limit(len(chapters), LIMITS["chapters"], "chapters")
    Value(plain(tries, "tries"), "tries").integer(1, MAX_TRIES)
    Value(plain(award, "award"), "award").integer(0, MAX_AWARD)
    first = chapters[0]
    for chapter in chapters:
        if (chapter.mode, chapter.hero_names) != (first.mode, first.hero_names):
            key.fail(f"all must have the same mode and heroes, but {_cast(first)} and {_cast(chapter)}")
    if first.mode == "agent-z" and (len(chapters), tries, award) != (1, 1, 0):
        key.fail("Agent Z has no campaign: one chapter, one try and no award")
    return tuple(chapters)


def _cast(scenario: Scenario) -> str:
    return f"{scenario.name!r} is {scenario.mode} with {', '.join(scenario.hero_names)}"


def seats_of(scenario: Scenario) -> tuple[Seat, ...]:
    agent, side = ("agent", "agent") if scenario.mode == "agent-z" else ("hero", "heroes")
    seats = [Seat(number, name, f"{agent}_{number}", side) for number, name in enumerate(scenario.hero_names)]
    if scenario.mode == "director":
        seats.append(Seat(LIMITS["heroes"], "director", "director_0", "director"))
    return tuple(seats)
