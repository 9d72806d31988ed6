"""The cards in play at the start: the heroes' kits, and the items and objects on the board."""

from collections.abc import Iterator

from zwar_env.core.geometry.maps import Plan
from zwar_env.core.values import Value

from ..enums import FINDS, LIMITS, LYING, NOWHERE, TRAITS
from .cards import Box
from .equipment import read_rounds
from .figures import hero_entries
from .places import read_square
from .tables import Card

AGENT_KIT = ("medpack", "c4", "pheromone", "stink-bomb", "spiked-ball")


def read_cards(scenario: Value, plan: Plan, box: Box, mode: str) -> tuple[tuple[Card, ...], tuple[str, ...]]:
    """The cards, and the name of every card kind."""
    kinds = list(box.gear)
    cards = [
        card for holder, hero in enumerate(hero_entries(scenario)) for card in _kit(hero, holder, box, mode)
    ]
    for item in scenario["items"].entries(LIMITS["cards"], "items"):
        name = item.table(("at", "card", "ammo"))["card"].choice(kinds, "equipment card")
        rounds = read_rounds(item["ammo"], name, box.gear[name])
        cards.append(_card(kinds.index(name), LYING, read_square(item["at"], plan), rounds))
    kinds += [""] * (LIMITS["gear"] - len(kinds))
    for token in scenario["objects"].entries(LIMITS["cards"], "objects"):
        name = token.table(("at", "name"))["name"].name()
        if name in box.gear:
            token["name"].fail(f"{name!r} is an equipment card, which belongs in `items`")
        if name not in kinds:
            kinds.append(name)
        cards.append(_card(kinds.index(name), LYING, read_square(token["at"], plan)))
    scenario["objects"].limit(len(kinds) - LIMITS["gear"], LIMITS["objects"], "kinds of object")
    in_deck = sum(find["copies"] for find in box.finds.values() if find["kind"] == FINDS["gear"])
    found = min(max(plan.rooms), in_deck)
    what = f"cards in play (kits, items, objects and {found} that searches can find)"
    scenario["items" if scenario["items"].given else "heroes"].limit(
        len(cards) + found, LIMITS["cards"], what
    )
    return tuple(cards), (*kinds, *[""] * (LIMITS["gear"] + LIMITS["objects"] - len(kinds)))


def _card(kind: int, holder: int, at: int, rounds: int = 0, personal: bool = False) -> Card:
    return Card(at=at, holder=holder, kind=kind, rounds=rounds, personal=personal, used=False, fired=False)


def _kit(hero: Value, holder: int, box: Box, mode: str) -> Iterator[Card]:
    if hero["kit"].given:
        kit = [card.choice(box.gear, "equipment card") for card in hero["kit"].entries(LIMITS["cards"])]
        personal = [bool(box.gear[name]["traits"] & TRAITS["weapon"]) for name in kit]
    else:
        own = box.characters[hero["name"].name()].kit
        kit = [*own, *(AGENT_KIT if mode == "agent-z" else ())]
        personal = [place < len(own) for place in range(len(kit))]
    loads: dict[str, list[Value]] = {}
    for name, ammo in hero["ammo"].named().items():
        copies = kit.count(Value(name, hero["ammo"].key).choice(box.gear, "equipment card"))
        if not copies:
            ammo.fail(f"{name!r} is not in the hero's kit")
        loads[name] = ammo.entries() if isinstance(ammo.data, list) else [ammo] * copies
        if len(loads[name]) != copies:
            ammo.fail(f"gives {len(loads[name])} numbers, and the kit holds {copies} of that card")
    kinds = list(box.gear)
    for name, is_personal in zip(kit, personal, strict=True):
        rounds = read_rounds(loads[name].pop(0) if name in loads else Value(None), name, box.gear[name])
        yield _card(kinds.index(name), holder, NOWHERE, rounds, is_personal)
