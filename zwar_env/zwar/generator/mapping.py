"""Writes a blueprint as a scenario mapping: its names, its story, and the keys that all levels share."""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from itertools import groupby
from string import ascii_uppercase
from typing import Any

from zwar_env.core.squares import DIRECTIONS, STRIDE, square_name

from ..enums import ARRIVALS, GOAL_KINDS, VICTORIES
from .recipe import Recipe

Row = Mapping[str, Any]  # a struct of blueprint.pxd, which also counts the names below

HEROES = ("cole", "kat", "sam", "victor")
BREEDS = ("zombie", "newborn", "digger", "brute")
ITEMS = ("medpack", "pistol", "magnum", "shotgun", "grenade", "rifle", "axe", "bat")
OBJECTS = ("fuel", "battery", "keycard", "serum")
# By a goal's subject: its name for each variant, and its part of the story.
SUBJECTS = (
    (("pharmacy", "market", "hardware", "diner", "garage", "bookshop"), "search the {name}"),
    (("fuse-box", "pump", "antenna", "valve"), "mend the {name}"),
    (tuple(f"find-{thing}" for thing in OBJECTS), "find the {needs}"),
    (("generator", "radio", "control-room", "laboratory"), "take it to the {name}"),
    (("switch",), "throw the switch"),
    (("lookout",), "reach the lookout"),
    (("cull",), "kill {count} infected"),
    (BREEDS, "kill the {name}"),
    (("hold-out",), "hold out to turn {turn}"),
    (("way-out",), "then get out"),
    (tuple(f"objective-{number}" for number in range(1, 7)), ""),
    (("security",), ""),
)
DIRECTOR_GAME = {"director_hand": 12, "fatal_deaths": 2, "xp": 40}
AGENT_Z = {
    "xp": 200,
    "director_hand": 5,
    "heroes": [{"name": "jack"}, {"name": "han"}],
    "room_spawn": {"what": {"1-4": "nothing", "5-6": "1 zombie", "7-8": "2 zombies"}},
}
DUELS = {"deathmatch": "Kill the other Agent.", "objectives": "Claim four of the six objectives."}


def write_scenario(recipe: Recipe, blueprint: Row) -> dict[str, Any]:
    """All keys but the name and the mode."""
    writer = Writer(recipe, blueprint)
    victory = _name_of(VICTORIES, blueprint["victory"])
    if recipe.mode != "agent-z":
        keys = writer.errands()
    else:
        keys = writer.duel(victory) if victory in DUELS else writer.chase()
    return {key: value for key, value in keys.items() if value}


class Writer:
    def __init__(self, recipe: Recipe, blueprint: Row) -> None:
        self.recipe, self.blueprint = recipe, blueprint
        self.goal_names = [SUBJECTS[aim["subject"]][0][aim["variant"]] for aim in blueprint["aim"]]
        self.goals = [
            self._goal(name, aim) for name, aim in zip(self.goal_names, blueprint["aim"], strict=True)
        ]
        self.starts = [self._square(start) for start in blueprint["start"]]
        self.sealed = [self._door(door) for door in blueprint["sealed"]]
        self.items = [
            {"at": self._square(one["at"]), "card": ITEMS[one["kind"]]} for one in blueprint["item"]
        ]
        self.infected = [
            {
                "at": self._square(unit["at"]),
                "kind": BREEDS[unit["breed"]],
                "facing": DIRECTIONS[unit["facing"]],
            }
            for unit in blueprint["placement"]
        ]

    def errands(self) -> dict[str, Any]:
        story = [
            SUBJECTS[aim["subject"]][1].format(**goal)
            + (f" with the {goal['needs']}" if goal["kind"] == "exit" and "needs" in goal else "")
            for aim, goal in zip(self.blueprint["aim"], self.goals, strict=True)
        ]
        return {
            "description": ", ".join(story).capitalize() + ".",
            "turn_limit": self.blueprint["turn_limit"],
            **(DIRECTOR_GAME if self.recipe.mode == "director" else {}),
            **self._map(),
            "heroes": [{"name": name, "at": at} for name, at in zip(HEROES, self.starts, strict=True)],
            "sealed": self.sealed,
            "infected": self.infected,
            "items": self.items,
            "objects": [
                {"at": self._square(one["at"]), "name": OBJECTS[one["kind"]]}
                for one in self.blueprint["thing"]
            ],
            **self._script("alarm"),
            "room_spawn": "standard",
        }

    def duel(self, victory: str) -> dict[str, Any]:
        return {
            **self._agent_z(DUELS[victory], victory),
            "roles": [
                {"name": name, "at": at} for name, at in zip(("alpha", "bravo"), self.starts, strict=True)
            ],
            **self._script(""),
        }

    def chase(self) -> dict[str, Any]:
        return {
            **self._agent_z("The prey opens the blast door and escapes, or the hunter wins.", "escape"),
            "sealed": self.sealed,
            "roles": [
                {"name": "hunter", "at": self.starts[0], "enters": 3, "director_hand": 0},
                {"name": "prey", "at": self.starts[1], "prey": True, "personal_kit": False},
            ],
            **self._script("door-open"),
        }

    def _agent_z(self, description: str, victory: str) -> dict[str, Any]:
        return {
            "description": description,
            "victory": victory,
            "turn_limit": self.blueprint["turn_limit"],
            **deepcopy(AGENT_Z),
            **self._map(),
            "infected": self.infected,
            "items": self.items,
        }

    def _map(self) -> dict[str, Any]:
        drawings, storey = self.blueprint["map"], self.recipe.height * STRIDE
        stairs = [[self._square(foot), self._square(foot + storey)] for foot in self.blueprint["foot"]]
        return {"map": drawings if stairs else drawings[0], "stairs": stairs}

    def _script(self, later_table: str) -> dict[str, Any]:
        first, *later = map(_spawn_table, self.blueprint["spawn_table"])
        points = map(self._square, self.blueprint["spawn_point"])
        return {
            "goals": self.goals,
            "events": [self._event(incident, later_table) for incident in self.blueprint["incident"]],
            "spawn_points": dict(zip(ascii_uppercase, points, strict=False)),
            "spawn": first,
            "spawn_tables": {later_table: later[0]} if later else {},
        }

    def _square(self, square: int) -> str:
        return square_name(square, self.recipe.height)

    def _spot(self, x: int, y: int, floor: int) -> str:
        return self._square((floor * self.recipe.height + y) * STRIDE + x)

    def _door(self, door: Row) -> str:
        return f"{self._spot(**door['at'])} {DIRECTIONS[door['side']]}"

    def _after(self, row: Row) -> str:
        """No goal or event of a generated level waits for more than one goal."""
        return self.goal_names[row["after"].bit_length() - 1] if row["after"] else ""

    def _goal(self, name: str, aim: Row) -> dict[str, Any]:
        goal, place = aim["goal"], aim["place"]
        kind = _name_of(GOAL_KINDS, goal["kind"])
        squares = [
            self._spot(place["x"] + x, place["y"] + y, place["floor"])
            for y in range(place["height"])
            for x in range(place["width"])
        ]
        keys = {
            "name": name,
            "kind": kind,
            "room" if aim["whole_room"] else "at": squares[0] if len(squares) == 1 else squares,
            "needs": goal["needs"] >= 0 and OBJECTS[self.blueprint["thing"][0]["kind"]],
            "after": self._after(goal),
            "timer": goal["timer"],
            "infected": goal["breed"] >= 0 and BREEDS[goal["breed"]],
            "turn" if kind == "survive" else "count": goal["breed"] < 0 and goal["count"],
        }
        return {key: value for key, value in keys.items() if value}

    def _event(self, incident: Row, later_table: str) -> dict[str, Any]:
        event = incident["event"]
        keys = {
            "turn": event["turn"],
            "after": self._after(event),
            **{key: event[f"{key}s"] and self._door(incident["door"]) for key in ("open", "unseal", "seal")},
            "spawn": event["spawn_table"] >= 0 and later_table,
            "arrive": event["arrival"]["point"] >= 0 and _arrival(event["arrival"]),
        }
        return {key: value for key, value in keys.items() if value}


def _name_of(codes: Mapping[str, int], code: int) -> str:
    return next(name for name in codes if codes[name] == code)


def _group(group: Row) -> str:
    count = group["count"]
    return f"{count} {BREEDS[group['breed']]}{'s' * (count > 1)}" if count else "nothing"


def _arrival(arrival: Row) -> str:
    if arrival["point"] < 0:
        return _name_of(ARRIVALS, arrival["point"])
    point = ascii_uppercase[arrival["point"]]
    return f"{_group(arrival['group'])} at {point}" if arrival["group"]["count"] else point


def _die(faces: Iterable[Row], write: Callable[[Row], str]) -> dict[str, str]:
    """A table from the result on each face."""
    table, first = {}, 1
    for result, alike in groupby(map(write, faces)):
        last = first + len(list(alike)) - 1
        table[f"{first}-{last}" if last > first else str(first)] = result
        first = last + 1
    return table


def _spawn_table(table: Row) -> dict[str, Any]:
    where = _die(table["where"], _arrival)
    if all(face["group"]["count"] for face in table["where"]):
        return {"where": where}
    return {"rolls": table["rolls"], "where": where, "what": _die(table["what"], _group)}
