"""The key below the board, of the signs that the scenario can show."""

from collections.abc import Iterator

from zwar_env.render import figures
from zwar_env.render.ink import Surface
from zwar_env.render.parts import SIGN
from zwar_env.render.signs import tags

from ..enums import LIMITS
from ..scenario import Scenario
from . import tokens


def signs_of(scenario: Scenario) -> Iterator[tuple[str, list[Surface]]]:
    name, breeds = scenario.hero_names[0], scenario.breed_names
    tag, zombie = tags([name])[name], figures.infected(SIGN, breeds[0], 0)
    yield "hero", [tokens.hero(SIGN, tag, 0)]
    yield "to act", [figures.acting(SIGN), tokens.hero(SIGN * 2 // 3, tag, 0)]
    yield "prone", [tokens.hero(SIGN, tag, 0, True)]
    yield "grappled by 2", [tokens.hero(SIGN, tag, 0, True, 2)]
    yield "alert arc", [tokens.alert(SIGN, 0)]
    for breed, kind in enumerate(breeds):
        yield kind + ("" if breed else ", facing up"), [figures.infected(SIGN, kind, breed)]
    yield "prone", [figures.infected(SIGN, breeds[0], 0, 0, True)]
    tough = max(range(len(breeds)), key=lambda breed: scenario.tables.breed[breed]["kill_points"])
    yield "1 wound", [figures.infected(SIGN, breeds[tough], tough, 0, False, 1)]
    if scenario.mode != "coop":
        controller = "director" if scenario.mode == "director" else name
        yield "direct control", [zombie, tokens.control(SIGN, controller)]
    if scenario.mode == "agent-z":
        yield "meat shield", [zombie, tokens.hold(SIGN, 0)]
        yield "charge", [tokens.item(SIGN, "charge")]
    if scenario.role_names:
        yield "start", [tokens.start(SIGN)]
    yield "corridor", []
    for kind in ("closed", "active", "searched"):
        yield f"{kind} room", [tokens.floor(SIGN, kind)]
    for state in ("closed", "open", "sealed", "destroyed"):
        yield f"{state} door", [tokens.door(SIGN, state)]
    if scenario.plan.stairs:
        yield "stairs", [tokens.stairs(SIGN, "1")]
    if scenario.spawn_point_names:
        yield "spawn point", [tokens.spawn_point(SIGN, scenario.spawn_point_names[0])]
    yield "item", [tokens.item(SIGN, "item")]
    if any(scenario.card_names[LIMITS["gear"] :]):
        yield "object", [tokens.item(SIGN, "object")]
