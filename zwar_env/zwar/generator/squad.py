"""Missions for the four heroes, with or without a director."""

from collections.abc import Callable
from typing import Any

from .floor import Lot
from .grounds import Grounds
from .recipe import Recipe
from .shapes import Spot
from .spawns import group, point_names, spawn_table

HEROES = ("cole", "kat", "sam", "victor")
OBJECTS = {"fuel": "generator", "battery": "radio", "keycard": "control-room", "serum": "laboratory"}
SHOPS = ("pharmacy", "market", "hardware", "diner", "garage", "bookshop")
TASKS = ("fuse-box", "pump", "antenna", "valve")
DIRECTOR_GAME = {"director_hand": 12, "fatal_deaths": 2, "xp": 40}
MOST_ERRANDS = 4  # of at most two goals each, and only two kinds have two: with the exit, seven goals


class Squad:
    """Strings errands together, and sets the spawns by the difficulty and by how long the errands take."""

    def __init__(self, grounds: Grounds, recipe: Recipe) -> None:
        self.grounds, self.dice, self.recipe = grounds, grounds.dice, recipe
        self.keys: dict[str, list[Any]] = {
            key: [] for key in ("sealed", "infected", "items", "objects", "goals", "events")
        }
        self.shops = self.dice.shuffled(SHOPS)
        self.start = [grounds.take(spot) for spot in self.dice.pick(grounds.street_ends(2))][: len(HEROES)]
        self.stops: list[Spot] = []  # places that the heroes must visit
        self.waiting = self.least_turns = 0
        self.story: list[str] = []
        self.cargo: str | None = None  # an object that no task takes, and so must leave with a hero

    def mission(self) -> dict[str, Any]:
        grounds, dice, recipe, keys = self.grounds, self.dice, self.recipe, self.keys
        area = recipe.width * recipe.height
        # The first errand takes the heroes somewhere, so that no level is won by standing still.
        journeys = [self._search, self._search, self._task, self._carry, self._unlock]
        first, *others = dice.shuffled(journeys)
        others = dice.shuffled([*others, self._reach, self._hunt, self._hold_out])
        errands: list[Callable[[], None]] = [first, *others]
        count = min(MOST_ERRANDS, dice.between(1, 2) + (area >= 400) + (area >= 1200))
        for errand in errands[:count]:
            errand()
        last = keys["goals"][-1]["name"]
        way_out = self._exit() if dice.chance(85) else None

        points = point_names(grounds.take_spawn_points(dice.between(2, 3) + (area >= 900), self.start[:1]))
        turns = self._turns(way_out)
        strength = self._strength(turns)
        keys["infected"] += grounds.infected(min(10, 1 + area // 300 + recipe.difficulty // 30), self.start)
        keys["items"] += grounds.items(dice.between(1, 2) + area // 500)
        tables = {}
        if dice.chance(50):
            alarm = {"after": last} if way_out else {"turn": max(2, turns * 2 // 3)}
            keys["events"].append({**alarm, "spawn": "alarm"})
            tables = {"spawn_tables": {"alarm": spawn_table(list(points), strength + 4)}}
            strength = max(1, strength - 1)
        self._add_timed_events(list(points), turns)
        return {
            "description": ", ".join(self.story).capitalize() + ".",
            "turn_limit": max(40, 2 * turns + 10),
            **(DIRECTOR_GAME if recipe.mode == "director" else {}),
            **grounds.keys(),
            "heroes": [
                {"name": name, "at": spot.name}
                for name, spot in zip(HEROES, dice.shuffled(self.start), strict=True)
            ],
            **{key: entries for key, entries in keys.items() if entries},
            "spawn_points": points,
            "spawn": spawn_table(list(points), strength),
            **tables,
            "room_spawn": "standard",
        }

    def _turns(self, way_out: Spot | None) -> int:
        """A guess at the mission's length: always to the nearest stop, at three squares a turn."""
        here, left, steps = self.start[0], list(self.stops), 0
        while left:
            there = min(left, key=here.distance)
            left.remove(there)
            here, steps = there, steps + here.distance(there)
        errands = max(self.least_turns, steps // 3 + 2 * len(self.stops) + self.waiting)
        return errands + (here.distance(way_out) // 3 if way_out else 0)

    def _strength(self, turns: int) -> int:
        """Zombies on the spawn die's faces together. A long mission has fewer, since ammunition runs out."""
        return max(2, min(56, (130 + 15 * self.recipe.difficulty) // (turns * 5 // 4 + 12)))

    def _goal(self, name: str, kind: str, story: str, **keys: Any) -> None:
        self.keys["goals"].append({"name": name, "kind": kind, **keys})
        self.story.append(story)

    def _room(self, choices: list[Lot] | None = None) -> Lot:
        upstairs = [room for room in self.grounds.rooms if room.area.floor == len(self.grounds.floors) - 1]
        room = self.grounds.take_room(upstairs if choices is None and not self.stops else choices)
        self.stops.append(room.area.centre)
        return room

    def _timer(self) -> dict[str, int]:
        if not self.dice.chance(40):
            return {}
        self.waiting += 2
        return {"timer": 3}

    def _search(self, room: Lot | None = None, **keys: str) -> None:
        name, room = self.shops.pop(), room or self._room()
        self._goal(name, "search", f"search the {name}", room=room.area.centre.name, **keys)

    def _task(self) -> None:
        name = self.dice.pick(TASKS)
        self._goal(name, "task", f"mend the {name}", room=self._room().area.centre.name, **self._timer())

    def _carry(self) -> None:
        thing, place = self.dice.pick(list(OBJECTS.items()))
        self.keys["objects"].append({"at": self.grounds.take_square([self._room().area]).name, "name": thing})
        self._goal(f"find-{thing}", "fetch", f"find the {thing}", needs=thing)
        if self.dice.chance(75):
            keys = {"room": self._room().area.centre.name, "needs": thing, "after": f"find-{thing}"}
            self._goal(place, "task", f"take it to the {place}", **keys, **self._timer())
        else:
            self.cargo = thing

    def _unlock(self) -> None:
        # A room with one door is on the way to nowhere else.
        vault = self._room([room for room in self.grounds.rooms if len(room.doors) == 1])
        self._goal("switch", "task", "throw the switch", room=self._room().area.centre.name)
        self._search(vault, after="switch")
        door = vault.doors[0].name
        self.keys["sealed"].append(door)
        self.keys["events"].append({"after": "switch", self.dice.pick(("open", "unseal")): door})
        self.waiting += 2

    def _reach(self) -> None:
        spot = self.grounds.take_square(self.dice.pick(self.grounds.floors).streets, self.start[:1], 8)
        self.stops.append(spot)
        self._goal("lookout", "reach", "reach the lookout", at=spot.name)

    def _hunt(self) -> None:
        if self.dice.chance(50):
            count = self.dice.between(6, 12)
            self.least_turns = max(self.least_turns, count)
            self._goal("cull", "kill", f"kill {count} infected", count=count)
        else:
            kind = self.dice.pick(("brute", "digger"))
            self.keys["infected"] += self.grounds.infected(1, self.start, kind)
            self.waiting += 1
            self._goal(kind, "kill", f"kill the {kind}", infected=kind)

    def _hold_out(self) -> None:
        turn = self.dice.between(8, 12)
        self.least_turns = max(self.least_turns, turn)
        self._goal("hold-out", "survive", f"hold out to turn {turn}", turn=turn)

    def _exit(self) -> Spot:
        ends = sorted(self.grounds.street_ends(1), key=lambda end: -end[0].distance(self.start[0]))
        end = [self.grounds.take(spot) for spot in self.dice.pick(ends[:2])]
        story = "then get out" + f" with the {self.cargo}" * bool(self.cargo)
        needs = {"needs": self.cargo} if self.cargo else {}
        self._goal("way-out", "exit", story, at=[spot.name for spot in end], **needs)
        return end[0]

    def _add_timed_events(self, points: list[str], turns: int) -> None:
        dice, events = self.dice, self.keys["events"]
        if dice.chance(50):
            kind = dice.pick(("zombie", "zombie", "digger", "newborn", "brute"))
            count = 2 + self.recipe.difficulty // 40 if kind == "zombie" else 1
            arrival = f"{group(count, kind)} at {dice.pick(points)}"
            events.append({"turn": dice.between(2, max(2, turns)), "arrive": arrival})
        spare = [door for floor in self.grounds.floors for door in floor.spare_doors]
        if spare and dice.chance(35):
            events.append({"turn": dice.between(2, max(2, turns // 2)), "seal": dice.pick(spare).name})
