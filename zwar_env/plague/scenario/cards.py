"""The search, character and zombie cards: those of data/, with a scenario's changes and additions."""

from collections.abc import Mapping, Sequence

from zwar_env.core.values import Value
from zwar_env.game.cards import all_cards, read_data

from ..level import LIMITS

# In the order of mission.pxd.
USES = ("nothing", "weapon", "blast", "medicine", "boards", "wrecker", "keys")
ABILITIES = ("none", "brawler", "marksman", "builder", "scavenger", "athlete", "porter", "medic", "mechanic")
EFFECTS = ("horde", "lurch", "frenzy", "batter", "darkness", "dread")
SIZES = ("weightless", "small", "big")

MOST_COPIES = 6  # of a search card, so that a byte holds all the items of a game
FARTHEST_THROW = 6  # the view's radius
_ROLL = ("ap", "once", "oops", "success")
_KEYS_BY_USE = {
    "nothing": (),
    "weapon": (*_ROLL, "range", "dice", "push", "gun", "empty"),
    "blast": (*_ROLL, "range", "amount"),
    "medicine": (*_ROLL, "amount"),
    "boards": ("once", "amount"),
    "wrecker": _ROLL,
    "keys": ("amount",),
}


def cards_of(keys: Value, kind: str) -> dict[str, Value]:
    return all_cards(read_data("zwar_env.plague", kind), keys[kind], LIMITS.get(kind))


def copies_of(cards: Mapping[str, Value], deck: Value, most: int) -> list[int]:
    """How many of each card a deck holds: as the scenario's table says, or else as each card does."""
    listed = {key.choice(cards, "card"): value for key, value in deck.pairs()}
    deck.named()  # refuses two spellings of one card
    counts = [listed.get(name, Value(0)) if deck.given else card["copies"] for name, card in cards.items()]
    return [count.default(0).integer(0, most) for count in counts]


def read_item(card: Value, items: Mapping[str, Value]) -> dict[str, int]:
    use = card["use"].choice(USES, "use")
    card.table(("source", "use", "size", "copies", *_KEYS_BY_USE[use]))
    success = card["success"].integer(2, 8) if use == "weapon" or card["success"].given else 0
    if not success:
        card["oops"].refuse("an item with no `success` is not rolled for")
    lowest_range, highest_range = (1, FARTHEST_THROW) if use == "blast" else (0, 20)
    item = {
        "use": USES.index(use),
        "size": card["size"].default("small").index(SIZES, "size"),
        "ap": card["ap"].default(1).integer(1, 4),
        "range": card["range"].default(lowest_range).integer(lowest_range, highest_range),
        "dice": card["dice"].default(1).integer(1, 3),
        "once": card["once"].flag(),
        "gun": card["gun"].flag(),
        "oops": card["oops"].default(0).integer(0, min(5, max(0, success - 1))),
        "push": card["push"].default(0).integer(0, success),
        "success": success,
        "empty": card["empty"].index(list(items), "item") if card["empty"].given else 0,
        "amount": card["amount"].default(1).integer(0 if use == "blast" else 1, 5),
    }
    if item["gun"] and not item["range"]:
        card["gun"].fail("a gun needs a range")
    if card["empty"].given:
        left = list(items.values())[item["empty"]]
        melee = left["use"].choice(USES, "use") == "weapon" and not left["range"].data
        if not (item["gun"] and item["empty"] and melee):
            card["empty"].fail("it is for a gun, and names the close combat weapon that the gun becomes")
    if card is items["hands"] and (use != "weapon" or item["range"] or item["once"] or item["ap"] != 1):
        card.fail("bare hands are a close combat weapon that costs 1 AP and lasts")
    return item


def read_card(card: Value) -> dict[str, int]:
    card.table(("source", "effect", "amount", "copies"))
    effect = card["effect"].choice(EFFECTS, "effect")
    most = 2 if effect in ("lurch", "batter") else 4
    return {"effect": 1 + EFFECTS.index(effect), "amount": card["amount"].default(1).integer(1, most)}


def read_character(card: Value, items: Sequence[str]) -> dict[str, int]:
    card.table(("source", "ability", "preferred"))
    return {
        "ability": card["ability"].default("none").index(ABILITIES, "ability"),
        "preferred": card["preferred"].default("hands").index(items, "item"),
    }
