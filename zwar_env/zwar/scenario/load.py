"""Loads a scenario: applies the options, reads every key and checks the whole."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from inspect import signature
from typing import Any

from zwar_env.core.checksums import reduced_scenario
from zwar_env.core.geometry.maps import Plan
from zwar_env.core.values import Value, bits
from zwar_env.game.options import set_options
from zwar_env.games import opened

from ..enums import GOAL_KINDS, LIMITS, MODES
from ..spec import SPEC, MissionOptions
from . import cards, figures, modes
from .goals import read_event, read_goals
from .kits import read_cards
from .options import KEY_OPTIONS, apply_options
from .places import read_active, read_plan, read_sealed
from .reachability import unreachable_goals
from .spawns import SpawnReader, read_spawn_points
from .tables import Tables

FORMAT = 1
TURN_LIMIT = 40  # the boxes of the turn tracker
KEYS = (
    *("game", "format", "name", "description", "mode", *KEY_OPTIONS),
    *("map", "stairs", "active", "sealed", "heroes", "infected", "items", "objects", "goals", "events"),
    *("spawn_points", "spawn", "spawn_tables", "room_spawn"),
    *("director_hand", "fatal_deaths", "victory", "roles", "first_role"),
    *cards.KEYS,
)


@dataclass(frozen=True)
class Scenario:
    """A checked scenario. Each tuple of names is indexed as the Mission's table of those things is."""

    name: str
    description: str = field(repr=False)
    mode: str  # "coop", "director" or "agent-z"
    width: int
    height: int
    floors: int
    hero_names: tuple[str, ...]
    card_names: tuple[str, ...] = field(repr=False)  # by card kind, objects last; "" where unused
    breed_names: tuple[str, ...] = field(repr=False)
    find_names: tuple[str, ...] = field(repr=False)
    plot_names: tuple[str, ...] = field(repr=False)
    goal_names: tuple[str, ...] = field(repr=False)
    role_names: tuple[str, ...] = field(repr=False)
    spawn_point_names: tuple[str, ...] = field(repr=False)
    plan: Plan = field(repr=False, hash=False)
    tables: Tables = field(repr=False, hash=False)
    # The mapping, options applied, from which it loads again. Two spellings of one game are equal.
    source: dict[str, Any] = field(repr=False, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced_scenario(load_scenario, self.source)


def load_scenario(source: str | os.PathLike[str] | Mapping[str, Any] | Scenario, **options: Any) -> Scenario:
    """Load a built-in name, a TOML file, a mapping or a Scenario. ScenarioError names any mistake."""
    options = set_options(MissionOptions, options, "load_scenario")
    if isinstance(source, Scenario):
        if not options:
            return source
        source = source.source
    with opened(source, SPEC.name, FORMAT) as mapping:
        Value(mapping).table(KEYS)
        apply_options(mapping, options)
        scenario = _read(Value(mapping))
        _check_goals(scenario)
    return scenario


# So that `help` names the options.
load_scenario.__signature__ = signature(load_scenario).replace(  # type: ignore[attr-defined]
    parameters=[signature(load_scenario).parameters["source"], *signature(MissionOptions).parameters.values()]
)


def _read(scenario: Value) -> Scenario:
    mode = modes.read_mode(scenario)
    plan = read_plan(scenario)
    box = cards.read_box(scenario)
    hand = modes.read_hand(scenario, mode)

    heroes = figures.read_heroes(scenario, plan, box, mode)
    roles = figures.read_roles(scenario, plan, hand)
    placements = figures.read_infected(scenario, plan, box)
    figures.check_squares(scenario, plan)
    figures.check_miniatures(scenario, box, mode, list(heroes.values()), placements)
    modes.check_deal(scenario, box, mode, hand, roles.values())
    in_play, card_names = read_cards(scenario, plan, box, mode)

    points = read_spawn_points(scenario, plan)
    spawns = SpawnReader(tuple(box.breeds), tuple(points))
    spawn_tables = spawns.spawn_tables(scenario)
    goals, places = read_goals(scenario, plan, card_names, spawns.breeds)
    events = scenario["events"].entries(LIMITS["events"], "events")
    first_role = scenario["first_role"]

    tables = Tables(
        mode=MODES[mode],
        victory=modes.read_victory(scenario, mode, roles.values(), goals.values()),
        fatal_deaths=modes.read_fatal_deaths(scenario, mode, len(heroes)),
        director_hand=hand,
        turn_limit=scenario["turn_limit"].default(TURN_LIMIT).integer(1, LIMITS["turns"]),
        active=read_active(scenario, plan, [figure["at"] for figure in (roles or heroes).values()]),
        closed=bits(range(len(plan.doors))) & ~bits(plan.open_doors),
        sealed=read_sealed(scenario, plan),
        first_role=first_role.index(tuple(roles), "role") if first_role.given else -1,
        hero=tuple(heroes.values()),
        role=tuple(roles.values()),
        placement=placements,
        card=in_play,
        gear=box.gear_for(tuple(heroes)),
        breed=tuple(box.breeds.values()),
        find=tuple(box.finds.values()),
        director_card=tuple(box.director_cards.values()),
        goal=tuple(goals.values()),
        places=places,
        event=tuple(read_event(event, plan, tuple(goals), tuple(spawn_tables), spawns) for event in events),
        spawn_point=tuple(points.values()),
        spawn_table=tuple(spawn_tables.values()),
        room_table=spawns.room_table(scenario["room_spawn"]),
    )
    return Scenario(
        name=scenario["name"].text().strip(),
        description=scenario["description"].default("").text().strip(),
        mode=mode,
        width=plan.width,
        height=plan.height,
        floors=plan.floors,
        hero_names=tuple(heroes),
        card_names=card_names,
        breed_names=spawns.breeds,
        find_names=tuple(box.finds),
        plot_names=tuple(box.director_cards),
        goal_names=tuple(goals),
        role_names=tuple(roles),
        spawn_point_names=spawns.points,
        plan=plan,
        tables=tables,
        source=scenario.data,
    )


def _check_goals(scenario: Scenario) -> None:
    source = Value(scenario.source)
    entries = source["goals"].entries()
    for name, cause in unreachable_goals(scenario).items():
        entries[scenario.goal_names.index(name)].fail(f"the goal {name!r} is unreachable: {cause}")
    # A limit that is written down may cut a game short on purpose; the default one is an oversight.
    for entry, goal in zip(entries, scenario.tables.goal, strict=True):
        too_late = goal["kind"] == GOAL_KINDS["survive"] and goal["count"] > TURN_LIMIT
        if too_late and not source["turn_limit"].given:
            entry["turn"].fail(f"the game ends after turn {TURN_LIMIT} unless `turn_limit` is raised")
