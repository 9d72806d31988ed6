"""Agent Z missions. At normal difficulty the spawn tables have the odds of the printed ones."""

from copy import deepcopy
from itertools import permutations
from typing import Any

from .floor import Lot
from .grounds import Grounds, UnsuitableError
from .recipe import Recipe
from .shapes import Spot
from .spawns import die, group, point_names, spawn_table

RULES = {
    "xp": 200,
    "director_hand": 5,
    "heroes": [{"name": "jack"}, {"name": "han"}],
    "room_spawn": {"what": {"1-4": "nothing", "5-6": "1 zombie", "7-8": "2 zombies"}},
}


def duel(grounds: Grounds, recipe: Recipe, victory: str) -> dict[str, Any]:
    """A deathmatch or a race for objectives. All of it is mirrored, so that neither start is the better."""
    ends = [end[len(end) // 2] for end in grounds.street_ends(1)]
    start = grounds.take(grounds.dice.pick(ends))
    starts = grounds.with_images([start])
    goals = []
    if victory == "objectives":
        middle = recipe.height // 2
        rooms = [grounds.take_room(room for room in grounds.rooms if room.area.y < middle) for _ in range(3)]
        goals = [
            {"name": f"objective-{number}", "kind": "task", "room": spot.name}
            for number, spot in enumerate(grounds.with_images([room.area.centre for room in rooms]), 1)
        ]
    points = point_names(grounds.with_images(grounds.take_spawn_points(3, starts)))
    spawn = spawn_table(list(points), 2 + recipe.difficulty // 10, "sinkhole" if goals else "roamer")
    if recipe.difficulty // 10 == 5:
        spawn["what"] = {"1-3": "nothing", "4-6": "1 zombie", "7-8": "2 zombies"}
    return {
        "description": "Claim four of the six objectives." if goals else "Kill the other Agent.",
        **_common(grounds, recipe, victory, starts),
        "items": grounds.items(2 + recipe.width * recipe.height // 1000),
        "roles": [{"name": name, "at": at.name} for name, at in zip(("alpha", "bravo"), starts, strict=True)],
        **({"goals": goals} if goals else {}),
        "spawn_points": points,
        "spawn": spawn,
    }


def chase(grounds: Grounds, recipe: Recipe) -> dict[str, Any]:
    """Hunter and prey: a task in the security room opens the blast door, and the exit is behind it."""
    start = grounds.take(grounds.dice.pick(grounds.street_ends(1))[0])
    security, bunker = _escape_route(grounds, start)
    door = bunker.doors[0]
    way_out = grounds.take(max(bunker.area.spots(), key=door.at.distance))
    magnum = grounds.take_square([security.area])
    points = point_names(grounds.take_spawn_points(6, [start]))
    few = 1 + recipe.difficulty // 70

    def table(*arrivals: tuple[int, str, str]) -> dict[str, Any]:
        where = [f"{group(count, kind)} at {point}" for count, kind, letters in arrivals for point in letters]
        return {"where": die([*where, "roamer", "roamer"])}

    more = few + (recipe.difficulty >= 30)
    return {
        "description": "The prey opens the blast door and escapes, or the hunter wins.",
        **_common(grounds, recipe, "escape", [start]),
        "items": [{"at": magnum.name, "card": "magnum"}],
        "sealed": [door.name],
        "roles": [
            {"name": "hunter", "at": start.name, "enters": 3, "director_hand": 0},
            {"name": "prey", "at": start.name, "prey": True, "personal_kit": False},
        ],
        "goals": [
            {"name": "security", "kind": "task", "room": security.area.centre.name},
            {"name": "way-out", "kind": "exit", "at": way_out.name},
        ],
        "events": [{"after": "security", "open": door.name, "spawn": "door-open"}],
        "spawn_points": points,
        "spawn": table((few, "zombie", "ABC"), (more, "zombie", "ABC")),
        "spawn_tables": {"door-open": table((more, "zombie", "DEF"), (1, "digger", "ACF"))},
    }


def _escape_route(grounds: Grounds, start: Spot) -> tuple[Lot, Lot]:
    """The security room and the exit's room. An unarmed prey must not have to turn back on the hunter."""
    routes = []
    for security, bunker in permutations(grounds.rooms, 2):
        first, second = security.doors[0].at, bunker.doors[0].at
        onward = start.distance(second) - start.distance(first)
        if len(bunker.doors) == 1 and start.distance(first) >= 7 and onward > 0:
            routes.append((4 * first.distance(second) - 2 * onward + start.distance(first), security, bunker))
    if not routes:
        raise UnsuitableError
    return min(routes, key=lambda route: route[0])[1:]


def _common(grounds: Grounds, recipe: Recipe, victory: str, starts: list[Spot]) -> dict[str, Any]:
    return {
        "victory": victory,
        "turn_limit": max(40, recipe.width + recipe.height - 8),
        **deepcopy(RULES),
        **grounds.keys(),
        "infected": grounds.infected(1 + recipe.difficulty // 50, starts),
    }
