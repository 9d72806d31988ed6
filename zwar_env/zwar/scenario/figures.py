"""Who is on the board at the start: heroes, the roles of Agents, and infected."""

from collections import Counter
from collections.abc import Sequence

from zwar_env.core.geometry.maps import Plan
from zwar_env.core.squares import DIRECTIONS
from zwar_env.core.values import Value, unique_names

from ..enums import LIMITS, NOWHERE, ZOMBIE
from .cards import MAX_DECK, Box
from .perks import read_perks
from .places import read_square
from .tables import HeroCard, Placement, Role

MAX_XP = 9999
LATEST_ENTRY = 255  # Role.enters is a byte
_HERO_KEYS = ("name", "at", "kit", "ammo", "perks", "xp", "stage", "prone", "grapplers")
_ROLE_KEYS = ("name", "at", "enters", "personal_kit", "director_hand", "prey")


def hero_entries(scenario: Value) -> list[Value]:
    heroes = scenario["heroes"].entries(LIMITS["heroes"], "heroes")
    if not heroes:
        scenario["heroes"].fail('a scenario needs a hero, as in heroes = [{ name = "sam", at = "a1" }]')
    return [hero.table(_HERO_KEYS) for hero in heroes]


def role_entries(scenario: Value) -> list[Value]:
    roles = scenario["roles"].entries()
    if len(roles) not in (0, 2):
        scenario["roles"].fail(f"there must be two roles, not {len(roles)}")
    return [role.table(_ROLE_KEYS) for role in roles]


def read_heroes(scenario: Value, plan: Plan, box: Box, mode: str) -> dict[str, HeroCard]:
    entries = hero_entries(scenario)
    if mode == "agent-z" and len(entries) != 2:
        scenario["heroes"].fail(f"Agent Z is played by exactly two heroes, not {len(entries)}")
    allowance = scenario["xp"].default(0).integer(0, MAX_XP)
    by_role = bool(role_entries(scenario))
    heroes: dict[str, HeroCard] = {}
    for hero, name in zip(entries, unique_names(hero["name"] for hero in entries), strict=True):
        character = box.characters[hero["name"].choice(box.characters, "hero card")]
        for key in ("at", "prone", "grapplers") if by_role else ():
            hero[key].refuse("the roles place the Agents, so leave this out")
        grapplers = hero["grapplers"].default(0).integer(0, LIMITS["infected"])
        prone = hero["prone"].flag(grapplers > 0)
        if grapplers and not prone:
            hero["prone"].fail("a hero with grapplers is prone")
        heroes[name] = {
            "at": NOWHERE if by_role else read_square(hero["at"], plan),
            "stage": hero["stage"].default(0).integer(0, LIMITS["stages"]),
            "prone": prone,
            "grapplers": grapplers,
            "unarmed": character.unarmed,
            "xp": hero["xp"].default(allowance).integer(0, MAX_XP),
            "perks": read_perks(hero["perks"]),
            "shops": not hero["perks"].given,
            "price": character.price,
        }
    return heroes


def read_roles(scenario: Value, plan: Plan, hand: int) -> dict[str, Role]:
    entries = role_entries(scenario)
    roles: dict[str, Role] = {
        name: {
            "at": read_square(role["at"], plan),
            "enters": role["enters"].default(1).integer(1, LATEST_ENTRY),
            "personal_kit": role["personal_kit"].flag(True),
            "director_hand": role["director_hand"].default(hand).integer(0, MAX_DECK),
            "prey": role["prey"].flag(),
        }
        for role, name in zip(entries, unique_names(role["name"] for role in entries), strict=True)
    }
    if roles and min(role["enters"] for role in roles.values()) > 1:
        scenario["roles"].fail("one role must enter on turn 1")
    return roles


def read_infected(scenario: Value, plan: Plan, box: Box) -> tuple[Placement, ...]:
    return tuple(
        {
            "at": read_square(unit.table(("at", "kind", "facing", "prone"))["at"], plan),
            "breed": unit["kind"].default("zombie").index(list(box.breeds), "infected card"),
            "facing": unit["facing"].default("S").index(DIRECTIONS[:4], "facing"),
            "prone": unit["prone"].flag(),
        }
        for unit in scenario["infected"].entries(LIMITS["infected"], "infected")
    )


def check_squares(scenario: Value, plan: Plan) -> None:
    """No two figures share a square, but a role may enter where the other did, on a later turn."""
    taken: dict[int, Value] = {}
    roles = role_entries(scenario)
    staggered = len({role["enters"].default(1).data for role in roles}) > 1
    for figure in (roles or hero_entries(scenario)) + scenario["infected"].entries():
        square = read_square(figure["at"], plan)
        first = taken.setdefault(square, figure)
        if first is not figure and not (staggered and figure in roles):
            figure["at"].fail(f"{plan.name(square)} is already taken by {first.key}")


def check_miniatures(
    scenario: Value, box: Box, mode: str, heroes: Sequence[HeroCard], placements: Sequence[Placement]
) -> None:
    numbers = Counter(unit["breed"] for unit in placements)
    numbers[ZOMBIE] += sum(hero["grapplers"] for hero in heroes)
    for breed, (name, card) in enumerate(box.breeds.items()):
        if numbers[breed] > card["miniatures"]:
            scenario["infected"].fail(
                f"{numbers[breed]} of the kind {name!r}, grapplers included, are more than its "
                f"{card['miniatures']} miniatures (infected_cards.{name}.miniatures)"
            )
    risen = 0 if mode == "coop" else len(heroes)  # a dead hero needs a place among the infected
    scenario["infected"].limit(numbers.total(), LIMITS["infected"] - risen, "infected, grapplers included,")
