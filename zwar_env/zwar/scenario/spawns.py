"""Spawn points, and the dice tables of the spawn phase and of rooms."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from zwar_env.core.geometry.maps import Plan
from zwar_env.core.values import Value, check_source, fold

from ..enums import ARRIVALS, DIGGER, LIMITS, ZOMBIE
from .built_in import card_data
from .places import read_square
from .tables import Arrival, Group, RoomTable, SpawnTable

T = TypeVar("T")
FACES = LIMITS["faces"]
MAX_ROLLS = 4
MAX_GROUP = 8
MAX_DISTANCE = 12
FIRST_TABLE = "start"  # the name by which an event returns to `spawn`
NOBODY: Group = {"breed": ZOMBIE, "count": 0}
NO_ARRIVAL: Arrival = {"point": ARRIVALS["nothing"], "group": NOBODY}
_SPECIAL: dict[str, Group] = {
    "nothing": NOBODY,
    "roamer": {"breed": ZOMBIE, "count": 1},
    "sinkhole": {"breed": DIGGER, "count": 1},
}
_ROLLS = re.compile(r"\s*([0-9]{1,3})\s*(?:[-\u2013\u2014]\s*([0-9]{1,3})\s*)?")
_GROUP = re.compile(r"([0-9]{1,4}) (.+)")


def read_spawn_points(scenario: Value, plan: Plan) -> dict[str, int]:
    points = scenario["spawn_points"].named()
    scenario["spawn_points"].limit(len(points), LIMITS["spawn_points"], "spawn points")
    for name in points.keys() & _SPECIAL:
        points[name].fail(f"a spawn point cannot be called {name!r}")
    return {name.upper(): read_square(square, plan) for name, square in points.items()}


def read_die(table: Value, read: Callable[[Value], T]) -> tuple[T, ...]:
    """The result for each face, from keys such as "1-3" and "4"."""
    if not table.given:
        table.fail('missing; it must be a table of rolls, with keys such as "1-3" and "4"')
    results: dict[int, T] = {}
    for key, value in table.pairs():
        match = _ROLLS.fullmatch(key.data)
        if match is None or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= FACES:
            table.fail(f'{key.data!r} is not a roll from 1 to {FACES}, or a range of them such as "1-3"')
        result = read(value)
        for face in range(int(match[1]), int(match[2] or match[1]) + 1):
            if face in results:
                table.fail(f"the ranges overlap: a roll of {face} has two results")
            results[face] = result
    if gaps := [str(face) for face in range(1, FACES + 1) if face not in results]:
        table.fail(f"the table has a gap: no result for a roll of {', '.join(gaps)}")
    return tuple(results[face] for face in range(1, FACES + 1))


def read_breed(kind: Value, breeds: tuple[str, ...]) -> int:
    """A kind of infected, in the singular or the plural."""
    word = fold(kind.text("a kind of infected"))
    for singular in (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y"):
        if singular in breeds:
            return breeds.index(singular)
    return kind.index(breeds, "infected card")


@dataclass(frozen=True)
class SpawnReader:
    """Reads results in the terms of one scenario's infected and spawn points."""

    breeds: tuple[str, ...]
    points: tuple[str, ...]

    def group(self, result: Value) -> Group:
        wanted = 'a number and a kind, such as "2 zombies", or "nothing"'
        text = " ".join(result.text(wanted).split())
        if text.lower() == "nothing":
            return NOBODY
        match = _GROUP.fullmatch(text)
        if match is None:
            result.fail(f"must be {wanted}, not {text!r}")
        result.limit(int(match[1]), MAX_GROUP, "infected in one group")
        return {"breed": read_breed(Value(match[2], result.key), self.breeds), "count": int(match[1])}

    def arrival(self, result: Value) -> Arrival:
        wanted = 'a result such as "A", "2 zombies at A", "roamer", "sinkhole" or "nothing"'
        text = " ".join(result.text(wanted).split()).lower()
        if text in _SPECIAL:
            return {"point": ARRIVALS[text], "group": _SPECIAL[text]}
        who, _, where = text.rpartition(" at ")
        if fold(where).upper() not in self.points:
            if not who and _GROUP.fullmatch(text):
                result.fail(f'{text!r} names no spawn point, as "{text} at A" would')
            if len(where) == 1:
                result.fail(f"the spawn point {where.upper()!r} is not in `spawn_points`")
            Value(where, result.key).choice([*self.points, *(() if who else _SPECIAL)], "spawn point")
        point = Value(where, result.key).index(self.points, "spawn point")
        if not who:
            return {"point": point, "group": NOBODY}
        group = self.group(Value(who, result.key))
        return {"point": point, "group": group} if group["count"] else NO_ARRIVAL

    def spawn_tables(self, scenario: Value) -> dict[str, SpawnTable]:
        further = scenario["spawn_tables"].named()
        scenario["spawn_tables"].limit(len(further), LIMITS["spawn_tables"] - 1, "tables beside `spawn`")
        if FIRST_TABLE in further:
            further[FIRST_TABLE].fail(f"{FIRST_TABLE!r} is the name of the table under `spawn`")
        tables = {FIRST_TABLE: scenario["spawn"].default({"rolls": 0}), **further}
        return {name: self._spawn_table(table) for name, table in tables.items()}

    def _spawn_table(self, table: Value) -> SpawnTable:
        table = _own_or_built_in(table, "spawn", ("rolls", "where", "what"))
        rolls = table["rolls"].default(1).integer(0, MAX_ROLLS)
        where, what = (NO_ARRIVAL,) * FACES, (NOBODY,) * FACES
        if rolls or table["where"].given:
            where = read_die(table["where"], self.arrival)
        if table["what"].given or any(face["point"] >= 0 and not face["group"]["count"] for face in where):
            what = read_die(table["what"], self.group)
        return {"rolls": rolls, "where": where, "what": what}

    def room_table(self, table: Value) -> RoomTable:
        if not table.given:
            return {"present": False, "what": (NOBODY,) * FACES, "distance": (0,) * FACES}
        table = _own_or_built_in(table, "room_spawn", ("what", "distance"))
        distance = table["distance"].default(card_data("spawns")["room_spawn"]["standard"]["distance"])
        return {
            "present": True,
            "what": read_die(table["what"], self.group),
            "distance": read_die(distance, lambda squares: squares.integer(1, MAX_DISTANCE)),
        }


def _own_or_built_in(table: Value, kind: str, keys: tuple[str, ...]) -> Value:
    if isinstance(table.data, str):
        built_in = card_data("spawns")[kind]
        table = Value(built_in[table.choice(built_in, "built-in table")], table.key)
    check_source(table.table(("source", *keys)))
    return table
