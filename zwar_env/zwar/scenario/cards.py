"""The cards of the box, with a scenario's changes and additions."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeVar

from zwar_env.core.errors import did_you_mean
from zwar_env.core.values import Value, bits, check_source
from zwar_env.game.cards import changed

from ..enums import EFFECTS, FINDS, LIMITS, WINDOWS
from . import equipment
from .built_in import card_data
from .perks import read_prices
from .tables import Breed, DirectorCard, Find, Gear, Odds

KEYS = ("equipment", "infected_cards", "hero_cards", "director_cards", "search_deck")
MAX_COPIES = 15
MAX_DECK = 120
MAX_LOOT = 50
MAX_KILL_POINTS = 8
# A snapshot gives these where it gives a hero's name.
_RESERVED = ("director", "chance", "heroes", "infected", "draw")
_WITHOUT_AMOUNT = ("sturdy", "frenzy", "direct-control", "rise")
_BREED_KEYS = ("source", "move", "charge", "smell", "kill_points", "grab", "bite", "hears", "miniatures")
_REQUIRED = {  # of a new card, by the file of the built-in ones
    "equipment": ("class",),
    "infected": ("move", "charge", "smell", "grab", "bite", "miniatures"),
    "heroes": ("unarmed", "ratings"),
    "director": ("window", "effect"),
}

Row = TypeVar("Row", Find, DirectorCard)


class Character(NamedTuple):
    """What a hero card says."""

    kit: tuple[str, ...]
    unarmed: Odds
    price: tuple[int, ...]


@dataclass(frozen=True)
class Box:
    """Every kind of card, in the order of the Mission's tables."""

    gear: dict[str, Gear]
    only: dict[str, list[str]]  # who can use a card that not everybody can
    breeds: dict[str, Breed]
    characters: dict[str, Character]
    finds: dict[str, Find]
    director_cards: dict[str, DirectorCard]

    def gear_for(self, heroes: Sequence[str]) -> tuple[Gear, ...]:
        rows = []
        for name, gear in self.gear.items():
            users = self.only.get(name) or heroes
            rows.append(gear.copy())
            rows[-1]["users"] = bits(number for number, hero in enumerate(heroes) if hero in users)
        return tuple(rows)


def read_box(scenario: Value) -> Box:
    return _read_box(scenario) if any(scenario[key].given for key in KEYS) else _standard_box()


@cache
def _standard_box() -> Box:
    return _read_box(Value({}))


def _read_box(scenario: Value) -> Box:
    kinds = list(_merged("equipment", scenario["equipment"], equipment.KEYS))
    gear = {name: equipment.read_gear(card, written) for name, card, written in kinds}
    scenario["equipment"].limit(len(gear), LIMITS["gear"], "kinds of equipment, the built-in ones included,")
    breeds = {}
    for name, card, _ in _merged("infected", scenario["infected_cards"], _BREED_KEYS):
        if name in gear:
            card.fail(f"{name!r} is the name of an equipment card too")
        breeds[name] = _read_breed(card)
    scenario["infected_cards"].limit(len(breeds), LIMITS["breeds"], "kinds, the built-in ones included,")
    for name, card in scenario["hero_cards"].named().items():
        if name in _RESERVED:
            card.fail(f"a hero cannot be called {name!r}")
    characters = {}
    for name, card, _ in _merged("heroes", scenario["hero_cards"], ("source", "kit", "unarmed", "ratings")):
        characters[name] = Character(
            tuple(entry.choice(gear, "equipment card") for entry in card["kit"].entries()),
            equipment.read_odds(card["unarmed"].table(("knockdown", "kill"))),
            read_prices(card["ratings"]),
        )
    only = {
        name: [hero.choice(characters, "hero") for hero in card["only"].entries()] for name, card, _ in kinds
    }
    finds = _read_search_deck(scenario["search_deck"], list(gear), list(breeds))
    return Box(gear, only, breeds, characters, finds, _read_director_deck(scenario["director_cards"]))


def _merged(file: str, changes: Value, keys: Collection[str]) -> Iterator[tuple[str, Value, Collection[str]]]:
    """Each built-in card and then each new one: its name, its values, and the keys the scenario gives."""
    built_in, own, required = card_data(file), changes.named(), _REQUIRED[file]
    for name in {**built_in, **own}:
        change = own.get(name, Value({}, f"{changes.key}.{name}")).table(keys)
        card = changed(built_in.get(name, {}), change)
        if name not in built_in and not all(key in card.data for key in required):
            missing = ", ".join(key for key in required if key not in card.data)
            card.fail(
                f"a new card needs {missing}, and no built-in one has this name{did_you_mean(name, built_in)}"
            )
        yield name, card, change.data


def _read_breed(card: Value) -> Breed:
    move = card["move"].integer(1, LIMITS["movement"])
    charge = card["charge"].integer(1, LIMITS["movement"])
    if charge < move:
        card["charge"].fail(f"{charge} is less than `move`, {move}")
    return {
        "move": move,
        "charge": charge,
        "smell": card["smell"].integer(0, LIMITS["movement"]),
        "kill_points": card["kill_points"].default(1).integer(1, MAX_KILL_POINTS),
        "grab": card["grab"].integer(0, LIMITS["faces"]),
        "bite": card["bite"].integer(0, LIMITS["faces"]),
        "hears": card["hears"].flag(),
        "miniatures": card["miniatures"].integer(0, LIMITS["infected"]),
    }


def _read_director_deck(changes: Value) -> dict[str, DirectorCard]:
    director_cards: dict[str, DirectorCard] = {}
    for name, card, written in _merged(
        "director", changes, ("source", "window", "effect", "amount", "copies")
    ):
        effect = card["effect"].choice(EFFECTS, "effect")
        if effect in _WITHOUT_AMOUNT and "amount" in written:
            card["amount"].fail(f"the effect {effect!r} takes no amount")
        director_cards[name] = {
            "window": WINDOWS[card["window"].choice(WINDOWS, "window")],
            "effect": EFFECTS[effect],
            "amount": 0 if effect in _WITHOUT_AMOUNT else card["amount"].integer(1, equipment.MAX_AMOUNT),
            "copies": card["copies"].default(1).integer(0, MAX_COPIES),
        }
    return _fit(changes, director_cards, LIMITS["director_cards"])


def _read_search_deck(deck: Value, gear: list[str], breeds: list[str]) -> dict[str, Find]:
    """A scenario's deck replaces the standard one, whose cards keep their rows even with no copies."""
    standard = card_data("search")
    cards = {name: Value(card) for name, card in standard.items()}
    if deck.given:
        cards = {name: Value(card | {"copies": 0}) for name, card in standard.items()} | deck.named()
    finds: dict[str, Find] = {}
    for name, card in cards.items():
        if isinstance(card.data, dict):
            check_source(card.table(("source", "loot", "copies")))
            loot, copies = card["loot"], card["copies"].default(1)
        else:
            loot, copies = Value(None), card
        loot = loot.default(standard.get(name, {}).get("loot"))
        if loot.given and (name in gear or name in breeds):
            loot.fail(f"{name!r} is already the name of another card")
        if loot.given:
            kind, value = "loot", loot.integer(1, MAX_LOOT)
        elif name in breeds:
            kind, value = "infected", breeds.index(name)
        else:
            Value(name, deck.key).choice([*gear, *breeds, *standard], "search card")
            kind, value = "gear", gear.index(name)
        finds[name] = {"kind": FINDS[kind], "value": value, "copies": copies.integer(0, MAX_COPIES)}
    return _fit(deck, finds, LIMITS["finds"])


def _fit(key: Value, deck: dict[str, Row], rows: int) -> dict[str, Row]:
    """Cards beyond the end of the table take the rows of cards with no copies; the rest keep theirs."""
    key.limit(sum(card["copies"] for card in deck.values()), MAX_DECK, "cards")
    key.limit(sum(card["copies"] > 0 for card in deck.values()), rows, "different cards in the deck")
    names = list(deck)
    waiting = [name for name in names[rows:] if deck[name]["copies"]]
    kept = [waiting.pop(0) if waiting and not deck[name]["copies"] else name for name in names[:rows]]
    return {name: deck[name] for name in kept}
