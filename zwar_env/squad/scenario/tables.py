"""The weapons, zombie types, characters and tables of data/, with a scenario's changes to them."""

from collections.abc import Collection
from functools import partial
from typing import Any

from zwar_env.core.squares import DIRECTIONS
from zwar_env.core.values import Value
from zwar_env.game.cards import all_cards, changed, read_data

from ..level import LIMITS

Fields = dict[str, Any]
FIREARM, SPECIALISED, GRENADE = range(3)
DELTAS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))  # of DIRECTIONS
_PACES = ("stationary", "walking", "running")
_NEEDED = ("forward", "rough", "turn", "door")  # when walking, so that every route can be walked


built_in = partial(read_data, "zwar_env.squad")


def merged(given: Value, usual: Fields, keys: Collection[str]) -> Value:
    """A table of these keys, with the usual values for those that it leaves out."""
    return changed(usual, given).table(("source", *keys))


def _entries(given: Value, name: str, keys: Collection[str], most: int) -> dict[str, Value]:
    cards = all_cards(built_in(name), given, most)
    return {each: card.table(("source", *keys)) for each, card in cards.items()}


def _weapon(name: str, entry: Value) -> Fields:
    thrown, specialised = entry["thrown"].flag(), str(entry["range_modifier"].data).strip() in ("H", "h")
    if name in ("ammo", "nothing"):
        entry.fail(f"{name!r} is a find, and cannot name a weapon")
    if (thrown and specialised) or (name == "unarmed" and not specialised):
        entry["range_modifier"].fail('it must be "H" for unarmed, and a number for a thrown weapon')
    if specialised and entry["hit"].data != built_in("weapons").get(name, {}).get("hit"):
        entry["hit"].fail('a weapon with the range modifier "H" has only `h2h`')
    h2h = entry["h2h"].integer(1, 12)
    return {
        "kind": GRENADE if thrown else SPECIALISED if specialised else FIREARM,
        "hit": h2h if specialised else entry["hit"].integer(1, 12),
        "h2h": h2h,
        "point_blank": entry["point_blank"].default(1).integer(1, 12),
        "range_modifier": 1 if specialised else entry["range_modifier"].integer(1, 12),
        "rate_of_fire": entry["rate_of_fire"].default(1).integer(1, 1 if thrown else 6),
    }


def read_weapons(given: Value) -> dict[str, Fields]:
    keys = ("hit", "h2h", "point_blank", "range_modifier", "rate_of_fire", "thrown")
    entries = _entries(given, "weapons", keys, LIMITS["weapons"])
    return {name: _weapon(name, entry) for name, entry in entries.items()}


def read_zombie_types(given: Value) -> dict[str, Fields]:
    keys = ("move", "hits", "initiative", "staggers", "recovers")
    entries = _entries(given, "zombie_types", keys, LIMITS["kinds"])
    if "pog" in entries:
        entries["pog"].fail("'pog' stands for a face-down zombie, and cannot name a type")
    return {
        name: {
            "move": entry["move"].default(1).integer(1, 4),
            "hits": entry["hits"].default(1).integer(1, 6),
            "initiative": entry["initiative"].default(0).integer(0, 12),
            "staggers": entry["staggers"].flag(),
            "recovers": entry["recovers"].flag(),
        }
        for name, entry in entries.items()
    }


def _table(keys: Value, name: str) -> dict[str, Value]:
    usual = built_in("tables")[name]
    table = merged(keys[name], usual, usual)
    return {key: table[key] for key in usual if key != "source"}


def _costs(name: str, row: Value) -> list[int]:
    """No action is free, so an activation is bounded."""
    if len(costs := row.entries()) != 2:
        row.fail("must be two costs, for walking and for running, such as [1, 2]")
    if costs[0].data is False and name in _NEEDED:
        costs[0].fail("it cannot be forbidden to a walking character")
    return [
        LIMITS["never"] if cost.data is False else cost.integer(int(name != "rough"), LIMITS[pace])
        for cost, pace in zip(costs, ("walking", "running"), strict=True)
    ]


def _deviation(text: str) -> list[int]:
    direction, _, squares = text.strip().upper().partition(" ")
    if direction not in DIRECTIONS or squares.strip() not in list("12345678"):
        raise ValueError(f"{text[:40]!r} is not a direction and 1 to 8 squares, such as 'NE 2'")
    return [delta * int(squares) for delta in DELTAS[DIRECTIONS.index(direction)]]


def read_tables(keys: Value) -> Fields:
    """The mission's `cost`, `modifiers` and `deviation`."""
    costs = {name: _costs(name, row) for name, row in _table(keys, "movement").items()}
    if (rough := costs["forward"][0] + costs["rough"][0]) > LIMITS["walking"]:
        keys["movement"].fail(f"forward and rough come to {rough} MPs, and a walk has {LIMITS['walking']}")
    walking, running = zip(*costs.values(), strict=True)
    never = [LIMITS["never"]] * len(walking)
    modifiers = {name: value.integer(-8, 8) for name, value in _table(keys, "modifiers").items()}
    paces = [modifiers.pop(pace) for pace in _PACES]
    tokens = [value.integer(-8, 8) for value in _table(keys, "covering").values()]
    rolls = _table(keys, "deviation")["rolls"]
    if len(rolls.entries()) != 12:
        rolls.fail(f"must have an entry for each of the 12 rolls, and has {len(rolls.entries())}")
    return {
        "cost": [never, list(walking), list(running), never],
        "modifiers": {"pace": [*paces, 0], "covering": [*tokens, 0], **modifiers},
        "deviation": [roll.parsed(_deviation, "a deviation, such as 'NE 2'") for roll in rolls.entries()],
    }
