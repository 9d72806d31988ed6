"""Equipment cards: what each class of card does, and which values it takes."""

from collections.abc import Collection
from typing import NamedTuple

from zwar_env.core.values import Value

from ..enums import LIMITS, TRAITS, USES
from .tables import Gear, Odds

NO_LIMIT = 255  # as a range
MAX_RANGE = 64
MAX_ROUNDS = 255
MAX_TOTAL = 16  # of a die and its bonuses
MAX_AMOUNT = 8


class Class(NamedTuple):
    traits: str
    keys: str  # the values that it takes, beside those of every card
    use: str = "none"


CLASSES = {
    "semi-auto": Class("quick aimed semi-auto", "knockdown kill rounds range dual_wield"),
    "full-auto": Class("quick aimed semi-auto full-auto", "knockdown kill rounds range"),
    "single-shot": Class("quick aimed", "knockdown kill rounds range dual_wield"),
    "explosive": Class("explosive", "knockdown kill range"),
    "melee": Class("melee", "knockdown kill"),
    "crossbow": Class("aimed silent", "knockdown kill range"),
    "throwing-knife": Class("melee aimed thrown silent", "knockdown kill range"),
    "thrown": Class("quick aimed thrown silent", "knockdown kill range"),
    "medpack": Class("", "", "cure"),
    "armour": Class("", "amount", "armour"),
    "charge": Class("", "knockdown kill", "charge"),
    "pheromone": Class("", "range amount", "pheromone"),
    "stink-bomb": Class("", "amount", "stink"),
}
_COMMON_KEYS = ("source", "class", "special", "only")
KEYS = (*_COMMON_KEYS, "knockdown", "kill", "rounds", "range", "dual_wield", "amount")


def read_odds(card: Value) -> Odds:
    kill = card["kill"].integer(1, MAX_TOTAL)
    knockdown = card["knockdown"].default(kill).integer(1, MAX_TOTAL)
    if knockdown > kill:
        card["knockdown"].fail(
            f"{knockdown} is above `kill`, {kill}; each is the lowest total for its result"
        )
    return {"knockdown": knockdown, "kill": kill}


def read_gear(card: Value, written: Collection[str]) -> Gear:
    """The row of a card, with no users yet. `written` are the keys that the scenario itself gives."""
    name = card["class"].choice(CLASSES, "equipment class")
    keys = CLASSES[name].keys.split()
    for key in written:
        if key not in keys and key not in _COMMON_KEYS:
            card[key].fail(f"does not apply to a card of class {name!r}")
    traits = sum(TRAITS[trait] for trait in CLASSES[name].traits.split())
    if card["special"].flag():
        traits |= TRAITS["special"]
    if "dual_wield" in keys and card["dual_wield"].flag():
        traits |= TRAITS["dual-wield"]
    reach = NO_LIMIT
    if name == "explosive":
        reach = card["range"].default(LIMITS["throw"]).integer(1, LIMITS["throw"])
    elif "range" in keys and card["range"].given:
        reach = card["range"].integer(1, MAX_RANGE)
    return {
        "traits": traits,
        "use": USES[CLASSES[name].use],
        "odds": read_odds(card) if "kill" in keys else {"knockdown": 0, "kill": 0},
        "range": reach,
        "rounds": card["rounds"].integer(1, MAX_ROUNDS) if "rounds" in keys else int(name == "explosive"),
        "amount": card["amount"].integer(1, MAX_AMOUNT) if "amount" in keys else 0,
        "users": 0,
    }


def read_rounds(ammo: Value, name: str, gear: Gear) -> int:
    """The rounds in one card: a full load unless `ammo` is given."""
    if not gear["rounds"] or gear["traits"] & TRAITS["explosive"]:
        if ammo.given and not (gear["rounds"] and ammo.data == 1):
            ammo.fail(f"{name!r} takes no ammunition")
        return gear["rounds"]
    return ammo.default(gear["rounds"]).integer(1, MAX_ROUNDS)
