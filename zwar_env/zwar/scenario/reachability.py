"""Whether a scenario's goals can be done at all, leaving aside the infected and the clock."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from zwar_env.core.geometry.maps import Plan

from ..enums import FINDS, GOAL_KINDS, LYING, MODES, NEWBORN, VICTORIES, ZOMBIE
from .tables import Group, Tables

if TYPE_CHECKING:
    from .load import Scenario


def unreachable_goals(scenario: "Scenario") -> dict[str, str]:
    """The goals that can never be done, each with the cause. `load_scenario` refuses a scenario with any.

    A sealed door is passable once an event that can happen opens or unseals it. A door that an event seals
    is passable, since the heroes may be through it by then.
    """
    tables = scenario.tables
    done = 0
    while True:
        sealed = tables.sealed
        for event in tables.event:
            if not event["after"] & ~done:
                sealed &= ~(event["opens"] | event["unseals"])
        starts = [figure["at"] for figure in tables.role or tables.hero]
        areas = _areas(scenario.plan, sealed, starts)
        causes, ready = {}, 0
        for number, goal in enumerate(tables.goal):
            if not (done >> number & 1 or goal["after"] & ~done):
                if cause := _obstacle(scenario, number, areas):
                    causes[scenario.goal_names[number]] = cause
                else:
                    ready |= 1 << number
        if not ready:
            return causes  # goals that merely wait for these are left out
        done |= ready


def cut_off_squares(scenario: "Scenario") -> list[str]:
    """The squares that some hero could not reach, if each door that is sealed and never freed were a wall."""
    tables, plan = scenario.tables, scenario.plan
    sealed, freed = tables.sealed, 0
    for event in tables.event:
        sealed |= event["seals"]
        freed |= event["opens"] | event["unseals"]
    areas = _areas(plan, sealed & ~freed, [figure["at"] for figure in tables.role or tables.hero])
    reached = set.intersection(*areas)
    return [plan.name(square) for square, zone in enumerate(plan.zones) if zone and zone not in reached]


def _areas(plan: Plan, sealed: int, starts: Iterable[int]) -> list[set[int]]:
    """The zones that can be reached from each start."""
    joins = [plan.beside(door) for door in range(len(plan.doors)) if not sealed >> door & 1]
    areas: dict[int, set[int]] = {}
    for ends in (*joins, *plan.stairs):
        one, other = (areas.get(plan.zones[end], {plan.zones[end]}) for end in ends)
        if one is not other:
            one |= other
            areas.update(dict.fromkeys(one, one))
    return [areas.get(plan.zones[start], {plan.zones[start]}) for start in starts]


def _obstacle(scenario: "Scenario", number: int, areas: list[set[int]]) -> str | None:
    plan, tables = scenario.plan, scenario.tables
    goal, place = tables.goal[number], tables.places[number]
    zones = {plan.zones[square] for square in place}
    if goal["kind"] == GOAL_KINDS["exit"]:
        for start, name in enumerate(scenario.role_names or scenario.hero_names):
            leaves = tables.victory != VICTORIES["escape"] or tables.role[start]["prey"]
            if leaves and not zones & areas[start]:
                return f"no route leads from the start of {name!r} to {plan.name(place[0])}"
    if goal["kind"] == GOAL_KINDS["task"] and set(place) <= set(tables.spawn_point):
        return "its place is a spawn point, where no hero may wait to carry out a task"
    if goal["breed"] >= 0 and goal["breed"] not in _breeds_in_play(tables):
        return f"no {scenario.breed_names[goal['breed']]!r} starts on the board or can arrive"
    if goal["kind"] == GOAL_KINDS["kill"] and goal["count"] > (
        most := _most_to_kill(scenario, goal["breed"])
    ):
        return f"its `count` is {goal['count']}, and with no `spawn` table at most {most} can ever be in play"
    if place:
        areas = [area for area in areas if area & zones]
        if not areas:
            return f"no route leads from the heroes' start to {plan.name(place[0])}"
    if goal["needs"] < 0:
        return None
    name = scenario.card_names[goal["needs"]]
    lying = [card["at"] for card in tables.card if card["holder"] == LYING and card["kind"] == goal["needs"]]
    if not any(plan.zones[square] in area for square in lying for area in areas):
        return f"no route leads from the heroes' start to the object {name!r} at {plan.name(lying[0])}"
    reached = sum(any(plan.zones[square] in area for area in areas) for square in lying)
    used_up = Counter(
        other["needs"]
        for index, other in enumerate(tables.goal)
        if other["kind"] == GOAL_KINDS["task"] and goal["after"] >> index & 1
    )
    tasks = sum(other["needs"] == goal["needs"] and other["kind"] == goal["kind"] for other in tables.goal)
    if reached <= used_up[goal["needs"]] or (goal["kind"] == GOAL_KINDS["task"] and len(lying) < tasks):
        return f"each task uses up one {name!r}, and there are too few"
    return None


def _breeds_in_play(tables: Tables) -> set[int]:
    groups = [*tables.room_table["what"], *(event["arrival"]["group"] for event in tables.event)]
    for table in tables.spawn_table:
        groups += [*table["what"], *(arrival["group"] for arrival in table["where"])]
    breeds = {group["breed"] for group in groups if group["count"]}
    breeds |= {unit["breed"] for unit in tables.placement}
    breeds |= {find["value"] for find in tables.find if find["kind"] == FINDS["infected"] and find["copies"]}
    breeds |= {ZOMBIE for hero in tables.hero if hero["grapplers"]}
    return breeds if tables.mode == MODES["coop"] else breeds | {ZOMBIE, NEWBORN}


def _most_to_kill(scenario: "Scenario", breed: int) -> float:
    """A bound on the infected of a breed, or of any (-1), that one game can hold."""
    tables, rooms = scenario.tables, max(scenario.plan.rooms)
    if tables.mode != MODES["coop"] or any(table["rolls"] for table in tables.spawn_table):
        return math.inf

    def sizes(groups: Iterable[Group]) -> list[int]:
        return [group["count"] for group in groups if breed in (-1, group["breed"])]

    once: list[Group] = [event["arrival"]["group"] for event in tables.event]
    once += [{"breed": unit["breed"], "count": 1} for unit in tables.placement]
    once += [{"breed": ZOMBIE, "count": hero["grapplers"]} for hero in tables.hero]
    cards: list[Group] = [
        {"breed": find["value"], "count": find["copies"]}
        for find in tables.find
        if find["kind"] == FINDS["infected"]
    ]
    # Each room spawns once, and is searched once.
    spawned = rooms * max(sizes(tables.room_table["what"]), default=0)
    return sum(sizes(once)) + spawned + min(rooms, sum(sizes(cards)))
