"""Reads a scenario's own keys into the engine's `Mission`. docs/squad.md lists them."""

from collections.abc import Sequence
from typing import Any

from zwar_env.core.ruleset import Seat
from zwar_env.core.squares import DIRECTIONS, SIDE_OFFSETS
from zwar_env.core.values import Value, bits, padded, unique_names
from zwar_env.kit.scenario import MOST_TURNS, Contents
from zwar_env.kit.site import WALL, Site

from ..level import LIMITS
from ..names import PACES
from .tables import Fields, built_in, merged, read_tables, read_weapons, read_zombie_types

KEYS = (
    *("goal", "characters", "zombies", "pogs", "spawn", "search"),
    *("weapons", "zombie_types", "movement", "modifiers", "covering", "deviation"),
)
GOALS = ("escape", "survive")
STATUSES = ("standing", "dead", "escaped", "absent")
NOBODY = FACE_DOWN = NOWHERE = -1
CLOSED_DOOR = WALL + 1
_RESERVED = ("chance", "director", "heroes")
_STRANGER = {"health": 3, "ammo": 3, "kit": ["pistol"]}  # a character with no profile
_CHARACTER_KEYS = ("name", "at", "facing", "health", "wounds", "ammo", "kit", "locked")


def _blanks(entries: Sequence[Fields], limit: str) -> list[Fields]:
    return padded(entries, LIMITS[limit], dict.fromkeys(entries[0], 0))


def _clear_square(value: Value, site: Site) -> int:
    square = site.read_square(value)
    if site.kind(square).name == "obstacle":
        value.fail(f"{site.name(square)} is an obstacle")
    return square


def _place(value: Value, site: Site, taken: set[int]) -> int:
    square = _clear_square(value, site)
    if square in taken:
        value.fail(f"there is another figure on {site.name(square)}")
    taken.add(square)
    return square


def _counts(table: Value, names: Sequence[str], what: str, most: int) -> list[int]:
    counts = [0] * len(names)
    for name, number in table.pairs():
        counts[name.index(names, what)] += number.integer(0, most)
    table.limit(sum(counts), most, f"{what}s")
    return counts


def _zombie(entry: Value, site: Site, kinds: dict[str, Fields], taken: set[int]) -> Fields:
    entry = Value({"at": entry.data}, entry.key) if isinstance(entry.data, str) else entry
    entry.table(("at", "kind", "hits", "stunned"))
    name = entry["kind"].default("walker").choice([*kinds, "pog"], "zombie type")
    return {
        "at": _place(entry["at"], site, taken),
        "kind": FACE_DOWN if name == "pog" else list(kinds).index(name),
        "hits": entry["hits"].default(0).integer(0, 0 if name == "pog" else kinds[name]["hits"] - 1),
        "stunned": entry["stunned"].flag(),
    }


def _locker(entry: Value, at: int, facing: int, site: Site, zombies: list[Fields]) -> int:
    if not entry.flag():
        return NOBODY
    for number, zombie in enumerate(zombies):
        apart = site.edge(at, facing) in (WALL, CLOSED_DOOR)
        if zombie["at"] == at + SIDE_OFFSETS[facing] and not (zombie["stunned"] or apart):
            return number
    return entry.fail("a locked character must face an adjacent zombie that is not stunned")


def _character(
    entry: Value, site: Site, weapons: list[str], zombies: list[Fields], taken: set[int]
) -> Fields:
    at = _place(entry["at"], site, taken)
    if site.kind(at).name == "exit":
        entry["at"].fail("a character cannot start on an exit")
    facing = entry["facing"].default("N").index(DIRECTIONS[:4], "facing")
    health = entry["health"].integer(1, 12)
    kit = [weapon.index(weapons, "weapon") for weapon in entry["kit"].entries()]
    carried = [1, *(kit.count(weapon) for weapon in range(1, LIMITS["weapons"]))]
    entry["kit"].limit(max(carried), LIMITS["carried"], "copies of one weapon")
    return {
        "at": at,
        "status": 0,
        "facing": facing,
        "health": health,
        "wounds": entry["wounds"].default(0).integer(0, health - 1),
        "ammo": entry["ammo"].integer(0, LIMITS["carried"]),
        "readied": kit[0] if kit else 0,
        "locker": _locker(entry["locked"], at, facing, site, zombies),
        "covering": NOBODY,
        "carried": carried,
    }


def _squad(given: Value, site: Site, weapons: list[str], zombies: list[Fields]) -> dict[str, Fields]:
    entries = given.entries(LIMITS["characters"], "characters")
    if not entries:
        given.fail("a scenario needs at least one character")
    names = unique_names(entry["name"] for entry in entries)
    taken, squad = {zombie["at"] for zombie in zombies}, {}
    for name, entry in zip(names, entries, strict=True):
        if name in _RESERVED:
            entry["name"].fail(f"{name!r} cannot name a character")
        profile = merged(entry, built_in("profiles").get(name, _STRANGER), _CHARACTER_KEYS)
        squad[name] = _character(profile, site, weapons, zombies, taken)
    return squad


def _spawn(given: Value, site: Site) -> Fields:
    spawn = given.default({}).table(("points", "rounds", "count"))
    listed = spawn["points"].entries(LIMITS["points"], "spawn points")
    if given.given and not listed:
        spawn["points"].fail("a spawn needs at least one point")
    points = site.read_squares(listed, _clear_square)
    rounds = {each.integer(1, MOST_TURNS) for each in spawn["rounds"].entries()}
    every = not spawn["rounds"].given
    return {
        "points": len(points),
        "point": padded(points, LIMITS["points"], 0),
        "spawn_count": spawn["count"].integer(1, 12) if spawn["count"].given else 0,
        "spawns": [given.given and (every or each in rounds) for each in range(LIMITS["rounds"])],
    }


def _search(given: Value, site: Site, finds: list[str]) -> Fields:
    search = given.default({}).table(("squares", "finds"))
    listed = search["squares"].entries(LIMITS["searches"], "squares to search")
    squares = site.read_squares(listed)
    counts = _counts(search["finds"], finds, "find", 99)
    if sum(counts) < len(squares):
        search["finds"].fail(f"{len(squares)} squares need as many finds, and there are {sum(counts)}")
    return {"searches": len(squares), "search": padded(squares, LIMITS["searches"], 0), "finds": counts}


def _goal(keys: Value, site: Site, characters: int) -> Fields:
    exits = any(site.kind(square).name == "exit" for square in site.squares)
    goal = keys["goal"].default("escape" if exits else "survive").choice(GOALS, "goal")
    if exits != (goal == "escape"):
        keys["goal"].fail("the map has exits (x) if the goal is to escape, and only then")
    return {"goal": GOALS.index(goal), "survivors": keys["survivors"].default(1).integer(1, characters)}


def read_scenario(keys: Value, site: Site) -> Contents:
    weapons, kinds = read_weapons(keys["weapons"]), read_zombie_types(keys["zombie_types"])
    taken: set[int] = set()
    zombies = [
        _zombie(entry, site, kinds, taken) for entry in keys["zombies"].entries(LIMITS["zombies"], "zombies")
    ]
    squad = _squad(keys["characters"], site, list(weapons), zombies)
    pogs = _counts(keys["pogs"].default({"walker": LIMITS["zombies"]}), list(kinds), "POG", LIMITS["zombies"])
    if sum(pogs) < len(zombies):
        keys["pogs"].fail(f"the {len(zombies)} zombies on the map need a POG each, and there are {sum(pogs)}")
    finds = [*padded(["ammo", *list(weapons)[1:]], LIMITS["weapons"], ""), "nothing"]
    health = [character.pop("health") for character in squad.values()]
    absent = next(iter(squad.values())) | {"status": STATUSES.index("absent"), "wounds": 0, "locker": NOBODY}
    mission: dict[str, Any] = {
        "shut": bits(door for door, gate in enumerate(site.gates) if site.edge(*gate) == CLOSED_DOOR),
        "initiative": keys["initiative"].default(-4).integer(-12, 12),
        "lasting_stuns": keys["lasting_stuns"].flag(),
        "character": padded(list(squad.values()), LIMITS["characters"], absent),
        "health": padded(health, LIMITS["characters"], 0),
        "zombies": len(zombies),
        "zombie": padded(zombies, LIMITS["zombies"], {"at": NOWHERE, "kind": 0, "hits": 0, "stunned": False}),
        "weapon": _blanks(list(weapons.values()), "weapons"),
        "kind": _blanks(list(kinds.values()), "kinds"),
        "pogs": padded(pogs, LIMITS["kinds"], 0),
        "all_pogs": sum(pogs),
        **_goal(keys, site, len(squad)),
        **_spawn(keys["spawn"], site),
        **_search(keys["search"], site, finds),
        **read_tables(keys),
    }
    seats = tuple(Seat(number, name, f"hero_{number}", "heroes") for number, name in enumerate(squad))
    names = {"character": squad, "weapon": weapons, "kind": kinds, "find": finds, "pace": PACES}
    return Contents("coop", seats, mission, {key: tuple(each) for key, each in names.items()})
