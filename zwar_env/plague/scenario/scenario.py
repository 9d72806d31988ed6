"""Reads the keys of a Zombie Plague scenario into the `Mission` of mission.pxd."""

from collections.abc import Mapping, Sequence
from typing import Any

from zwar_env.core.ruleset import Seat
from zwar_env.core.values import Value, bits, padded
from zwar_env.kit.scenario import Contents
from zwar_env.kit.site import Site

from ..level import LIMITS
from ..ruleset import DIRECTOR
from .cards import MOST_COPIES, USES, cards_of, copies_of, read_card, read_character, read_item
from .premises import read_ground, read_premises, read_squares

KEYS = (
    *("starts", "searches", "car_doors", "zombies", "barricades", "deck", "zombie_deck", "hand"),
    *("items", "characters", "cards"),
)
MOST_ZOMBIES = LIMITS["zombies"] - LIMITS["humans"]  # the other slots are for the recently dead
MOST_HELD = 8  # items with which a human starts
NOWHERE = -1


def _table(entry: Value, main: str, others: Sequence[str]) -> Value:
    """An entry that may be given by its main key alone."""
    return Value({main: entry.data} if isinstance(entry.data, str) else entry.data, entry.key).table(
        (main, *others)
    )


def _claim(value: Value, site: Site, taken: set[int]) -> int:
    square = read_ground(value, site)
    if square in taken:
        value.fail(f"{site.name(square)} already holds a figure, or is one of the starts")
    taken.add(square)
    return square


def _human(entry: Value, site: Site, items: Mapping[str, Value], searches: list[int]) -> dict[str, Any]:
    held = [0] * LIMITS["items"]
    for name in entry["items"].entries(MOST_HELD, "items"):
        item = name.choice(items, "item")
        if item == "hands" or items[item]["use"].choice(USES, "use") == "nothing":
            name.fail(f"{item!r} cannot be carried")
        held[list(items).index(item)] += 1
    searched = read_squares(entry["searched"], site, LIMITS["searches"])
    for square in set(searched) - set(searches):
        entry["searched"].fail(f"{site.name(square)} is not one of the searches")
    return {
        "lives": entry["lives"].default(4).integer(0, 4),
        "held": held,
        "searched": bits(map(searches.index, searched)),
    }


def _figures(keys: Value, site: Site, items: Mapping[str, Value]) -> tuple[list[str], dict[str, Any]]:
    """The humans' names, and the mission's humans, zombies and marked squares."""
    cards = cards_of(keys, "characters")
    characters = {name: read_character(card, list(items)) for name, card in cards.items()}
    searches = read_squares(keys["searches"], site, LIMITS["searches"])
    starts = read_squares(keys["starts"], site, LIMITS["zombies"])
    taken, names, humans = set(starts), list[str](), []
    for given in keys["humans"].entries(LIMITS["humans"], "humans"):
        entry = _table(given, "name", ("at", "aboard", "lives", "items", "searched"))
        name = entry["name"].choice(characters, "character")
        if name in (*names, DIRECTOR.name, "chance"):
            entry["name"].fail(f"{name!r} is taken")
        if entry["aboard"].flag():
            at = site.read_square(entry["at"])
            if site.kind(at).name != "car":
                entry["at"].fail("a human who is aboard needs a square of the car")
        else:
            at = _claim(entry["at"], site, taken) if entry["at"].given else NOWHERE
        names.append(name)
        humans.append({"at": at, **characters[name], **_human(entry, site, items, searches)})
    if not any(human["lives"] for human in humans):
        keys["humans"].fail("a game needs a conscious human")
    if (unplaced := sum(human["at"] == NOWHERE for human in humans)) > len(starts):
        keys["starts"].fail(f"{unplaced} humans have no `at`, and there are {len(starts)} starts")
    zombies = [_table(entry, "at", ["recent"]) for entry in keys["zombies"].entries(MOST_ZOMBIES, "zombies")]
    return names, {
        "humans": len(humans),
        "character": padded(humans, LIMITS["humans"], humans[0]),
        "zombies": len(zombies),
        "zombie_at": padded([_claim(entry["at"], site, taken) for entry in zombies], LIMITS["zombies"]),
        "recent": bits(number for number, entry in enumerate(zombies) if entry["recent"].flag()),
        "starts": len(starts),
        "start": padded(starts, LIMITS["zombies"]),
        "searches": len(searches),
        "search": padded(searches, LIMITS["searches"]),
    }


def _zombie_cards(keys: Value, cards: Mapping[str, Value], humans: int) -> dict[str, Any]:
    deck = copies_of(cards, keys["zombie_deck"], 20)
    hand = [name.choice(cards, "card") for name in keys["hand"].entries(20, "cards")]
    drawn = keys["hand_size"].default(0 if keys["hand"].given else min(3 * humans, sum(deck)))
    return {
        "card": padded(list(map(read_card, cards.values())), LIMITS["cards"], {"effect": 0, "amount": 0}),
        "cards": padded(deck, LIMITS["cards"]),
        "hand": padded(list(map(hand.count, cards)), LIMITS["cards"]),
        "hand_size": drawn.integer(0, sum(deck)),
    }


def _check_routes(keys: Value, site: Site, mission: dict[str, Any]) -> None:
    """A wall is no obstacle if the humans hold, or can find, something that destroys one."""
    humans, searches = mission["character"][: mission["humans"]], mission["search"][: mission["searches"]]
    starts = [human["at"] for human in humans if human["at"] != NOWHERE]
    if len(starts) < len(humans):
        starts += mission["start"][: mission["starts"]]
    area = site.area(starts)
    tools = [
        number for number, item in enumerate(mission["item"]) if USES[item["use"]] in ("blast", "wrecker")
    ]
    stocks = [human["held"] for human in humans] + [mission["deck"]] * (not area.isdisjoint(searches))
    if any(stock[tool] for stock in stocks for tool in tools):
        area = site.area(starts, walls=False)
    for entry, square in zip(keys["searches"].entries(), searches, strict=True):
        if square not in area:
            entry.fail(f"it is unreachable: no route leads from the humans' start to {site.name(square)}")
    if mission["car_doors"] and area.isdisjoint(mission["car_door"][: mission["car_doors"]]):
        keys["car_doors"].fail(
            "the car is unreachable: no route leads from the humans' start to a door of it"
        )


def read_contents(keys: Value, site: Site) -> Contents:
    premises = read_premises(keys, site)
    items, cards = cards_of(keys, "items"), cards_of(keys, "cards")
    table = [read_item(item, items) for item in items.values()]
    deck = copies_of(items, keys["deck"], MOST_COPIES)
    if deck[0]:
        keys["deck"].fail("bare hands are no search card")
    names, figures = _figures(keys, site, items)
    mission = {
        **premises,
        **figures,
        **_zombie_cards(keys, cards, len(names)),
        "item": padded(table, LIMITS["items"], dict.fromkeys(table[0], 0)),
        "deck": padded(deck, LIMITS["items"]),
        "zombie_limit": keys["zombie_limit"].default(4 * len(names)).integer(0, MOST_ZOMBIES),
        "opening": keys["opening"].default(2 * len(names)).integer(0, MOST_ZOMBIES),
        "spawns": keys["spawns"].default(1).integer(0, MOST_ZOMBIES),
        "zombie_hit": keys["zombie_hit"].default(5).integer(2, 6),
        "humans_first": keys["first"].default("zombies").index(("zombies", "humans"), "side"),
        "everyone_searches": keys["everyone_searches"].flag(),
        "reroll_gun_oops": keys["reroll_gun_oops"].flag(True),
    }
    _check_routes(keys, site, mission)
    seats = [Seat(number, name, f"hero_{number}", "heroes") for number, name in enumerate(names)]
    words = {
        "human": tuple(names),
        "item": tuple(items),
        "card": tuple(cards),
        "result": ("Oops", "a miss", "a body shot", "a success"),
    }
    return Contents("director", (*seats, DIRECTOR), mission, words)
