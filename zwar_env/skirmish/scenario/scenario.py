"""Reading a scenario of the skirmish into the engine's `Mission`. docs/skirmish.md has the keys."""

from typing import Any

from zwar_env.core.ruleset import Seat
from zwar_env.core.squares import SIDE_OFFSETS
from zwar_env.core.values import Value, bits, padded, unique_names
from zwar_env.kit.scenario import Contents
from zwar_env.kit.site import Site

from ..level import LIMITS
from ..text.words import MISHAPS, NERVES, OPEN_DOOR, VOLUMES
from . import tables
from .figures import Figure, absent_figure, read_survivor, read_zombie

_AGAINST_ZOMBIES = ("zombies", "entries", "reinforcements", "ragers_on", "senses", "supplies", "needed")
_BETWEEN_RIVALS = ("initiative", "hold_points")
KEYS = ("survivors", "rivals", "zombies", "entries", "supplies", *tables.KEYS)

_SEATS = Seat(0, "survivors", "hero_0", "heroes"), Seat(1, "director", "director_0", "director")
_RIVAL_SEATS = Seat(0, "red", "agent_0", "agent"), Seat(1, "blue", "agent_1", "agent")


def _open_doors(keys: Value, site: Site) -> int:
    """A set of the site's gates, which are all doors."""
    for square, side in site.gates:
        ends = {site.kind(square).name, site.kind(square + SIDE_OFFSETS[side]).name}
        if len(ends) > 1 and any(end.endswith("roof") for end in ends):
            keys["map"].fail(f"the door at {site.edge_name(square, side)} joins two storeys")
    return bits(door for door, gate in enumerate(site.gates) if site.edge(*gate) == OPEN_DOOR)


def _figures(
    keys: Value, site: Site, read: tables.Tables
) -> tuple[list[Figure], list[Figure], tuple[str, ...]]:
    """The survivors, the zombies, and a name for every number that a figure may have."""
    entries: list[Value] = []
    survivors: list[Figure] = []
    for seat, key in enumerate(("survivors", "rivals")[: 1 + keys["rivals"].given]):
        team = [read_survivor(entry, site, read, seat) for entry in keys[key].entries()]
        if not team:
            keys[key].fail("at least one is needed")
        cost = sum(figure["points"] for figure in team)
        if keys["points"].given and cost > keys["points"].integer(0, 30_000):
            keys[key].fail(f"they cost {cost} points, and `points` allows {keys['points'].data}")
        entries += keys[key].entries()
        survivors += team
        keys[key].limit(len(survivors), LIMITS["survivors"], "survivors in all")
    names = unique_names(entry["name"] for entry in entries)
    for entry, name, figure in zip(entries, names, survivors, strict=True):
        if name.startswith("zombie-"):
            entry["name"].fail(f"names such as {name!r} are kept for other figures")
        if figure["infection"] and keys["rivals"].given:
            entry["infection"].fail("there are no zombies between rivals")
    horde = keys["zombies"].entries()
    keys["zombies"].limit(len(survivors) + len(horde), LIMITS["figures"], "figures, with the survivors,")
    zombies = [read_zombie(entry, site) for entry in horde]
    taken: dict[int, Value] = {}
    for entry, figure in zip(entries + horde, survivors + zombies, strict=True):
        if (first := taken.setdefault(figure["at"], entry)) is not entry:
            entry["at"].fail(f"{first.key} is on {site.name(figure['at'])} already")
    spare = range(1, 1 + LIMITS["figures"] - len(names))
    return survivors, zombies, (*names, *(f"zombie-{number}" for number in spare))


def _places(keys: Value, site: Site, survivors: list[Figure]) -> dict[str, Any]:
    exits = [square for square in site.squares if site.kind(square).name == "exit"]
    keys["map"].limit(len(exits), LIMITS["exits"], "exit squares")
    entries = site.read_squares(keys["entries"].entries(LIMITS["places"], "squares"))
    supplies = site.read_squares(keys["supplies"].entries(LIMITS["supplies"], "squares"))
    for figure in survivors:
        if figure["at"] in supplies:
            keys["supplies"].fail(f"a survivor starts on {site.name(figure['at'])}")
        if figure["at"] in exits and not (supplies or keys["rivals"].given):
            keys["survivors"].fail(
                f"one starts on the exit at {site.name(figure['at'])}, and has left already"
            )
    if not entries and keys["reinforcements"].data:
        keys["reinforcements"].fail("they need `entries`")
    return {
        "exit": padded(exits, LIMITS["exits"], 0),
        "entry": padded(entries, LIMITS["places"], 0),
        "supply": padded(supplies, LIMITS["supplies"], 0),
        "exits": len(exits),
        "entries": len(entries),
        "supplies": len(supplies),
    }


def _pools(value: Value) -> list[int]:
    pools = [entry.integer(0, LIMITS["ap"]) for entry in value.default([0, 0]).entries()]
    if len(pools) != 2:
        value.fail("it must be two numbers, one for each player; 0 rolls that pool")
    return pools


def read_contents(keys: Value, site: Site) -> Contents:
    if not site.squares:
        keys["map"].fail("every square is solid")
    versus = keys["rivals"].given
    for key in _AGAINST_ZOMBIES if versus else _BETWEEN_RIVALS:
        keys[key].refuse(f"it is for a scenario {'without' if versus else 'with'} `rivals`")
    read = tables.read_tables(keys)
    survivors, zombies, names = _figures(keys, site, read)
    profiles, weapons, rules = list(read.profiles.values()), list(read.weapons.values()), read.rules
    mission = {
        "profile": padded(profiles, LIMITS["profiles"], profiles[0]),
        "weapon": padded(weapons, LIMITS["weapons"], weapons[0]),
        "profiles": len(profiles),
        "weapons": len(weapons),
        "survivors": len(survivors),
        "figure": padded(survivors + zombies, LIMITS["figures"], absent_figure(site)),
        "pool": _pools(keys["pools"]),
        "versus": versus,
        "initiative": keys["initiative"].flag(versus),
        "hold_points": keys["hold_points"].default(0).integer(0, 50),
        "senses": keys["senses"].flag(True),
        "needed": keys["needed"].default(1).integer(1, len(keys["survivors"].entries())),
        "reinforcements": keys["reinforcements"].default(0).integer(0, LIMITS["places"]),
        "ragers_on": keys["ragers_on"].default(0).integer(0, 20),
        "heard_within": [0, rules["loud_heard_within"], rules["very_loud_heard_within"]],
        "draws_on": [0, rules["loud_draws_on"], rules["very_loud_draws_on"]],
        "cover_save": [0, *(rules[key] for key in tables.COVER_SAVES)],
        **{key: rules[key] for key in ("danger_zone", "scatter", "mounted_move")},
        **_places(keys, site, survivors),
        "open_doors": _open_doors(keys, site),
    }
    if mission["hold_points"] and not mission["exits"]:
        keys["hold_points"].fail("the map has no objective: draw one with 'x'")
    seats = _RIVAL_SEATS if versus else _SEATS
    words = {
        "figure": names,
        "seat": tuple(seat.name for seat in seats),
        "profile": tuple(read.profiles),
        "weapon": tuple(read.weapons),
        "mishap": tuple(MISHAPS.values()),
        "volume": tuple(volume.replace("-", " ").upper() for volume in VOLUMES),
        "nerve": tuple(nerve.replace("-", " ") for nerve in NERVES),
    }
    return Contents("versus" if versus else "director", seats, mission, words)
