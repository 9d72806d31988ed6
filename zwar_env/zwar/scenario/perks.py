"""The perks and their prices."""

from zwar_env.core.values import Value, bits

from ..enums import PERK_NAMES
from .built_in import card_data

_PERKS = card_data("perks")
if _unmatched := set(_PERKS) ^ set(PERK_NAMES):
    raise ImportError(f"data/perks.toml and the compiled enums.pxd differ in {', '.join(sorted(_unmatched))}")
_CLASSES = tuple(dict.fromkeys(perk["class"] for perk in _PERKS.values()))
_RATINGS = ("red", "amber", "green")


def read_perks(perks: Value) -> int:
    return bits(perk.index(PERK_NAMES, "perk") for perk in perks.entries())


def read_prices(ratings: Value) -> tuple[int, ...]:
    """What each perk costs a hero with these ratings."""
    rating = {name: ratings.table(_CLASSES)[name].choice(_RATINGS, "rating") for name in _CLASSES}
    return tuple(_PERKS[name][rating[_PERKS[name]["class"]]] for name in PERK_NAMES)
