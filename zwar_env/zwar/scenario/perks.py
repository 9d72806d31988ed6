"""The perks and their prices."""

from zwar_env.core.values import Value, bits

from .built_in import card_data

_PERKS = card_data("perks")
PERK_NAMES: tuple[str, ...] = tuple(_PERKS)
_CLASSES = tuple(dict.fromkeys(perk["class"] for perk in _PERKS.values()))
_RATINGS = ("red", "amber", "green")


def read_perks(perks: Value) -> int:
    return bits(perk.index(PERK_NAMES, "perk") for perk in perks.entries())


def read_prices(ratings: Value) -> tuple[int, ...]:
    """What each perk costs a hero with these ratings."""
    rating = {name: ratings.table(_CLASSES)[name].choice(_RATINGS, "rating") for name in _CLASSES}
    return tuple(perk[rating[perk["class"]]] for perk in _PERKS.values())
