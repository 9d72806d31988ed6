"""What depends on the mode: director cards, deaths and the terms of victory."""

from collections.abc import Collection

from zwar_env.core.values import Value

from ..enums import EFFECTS, GOAL_KINDS, LIMITS, MODES, VICTORIES
from .cards import MAX_DECK, Box
from .tables import Goal, Role

_AGENT_VICTORIES = tuple(name for name in VICTORIES if name != "goals")


def read_mode(scenario: Value) -> str:
    mode = scenario["mode"].default("coop").choice(MODES, "mode")
    if mode == "agent-z":
        scenario["fatal_deaths"].refuse("does not apply to Agent Z, where `victory` says what a death means")
    else:
        for key in ("victory", "roles", "first_role"):
            scenario[key].refuse('applies only with mode = "agent-z"')
    return mode


def read_fatal_deaths(scenario: Value, mode: str, heroes: int) -> int:
    most = 1 if mode == "coop" else heroes
    return scenario["fatal_deaths"].default(most).integer(1, most)


def read_hand(scenario: Value, mode: str) -> int:
    hand = scenario["director_hand"].default(0).integer(0, MAX_DECK)
    if hand and mode == "coop":
        scenario["director_hand"].fail('a co-op game has no director cards; set mode = "director"')
    return hand


def check_deal(scenario: Value, box: Box, mode: str, hand: int, roles: Collection[Role]) -> None:
    dealt = sum(role["director_hand"] for role in roles) if roles else hand * (2 if mode == "agent-z" else 1)
    deck = [card for card in box.director_cards.values() if card["copies"]]
    if dealt > (size := sum(card["copies"] for card in deck)):
        scenario["director_hand"].fail(f"{dealt} director cards are dealt in all, and the deck holds {size}")
    haste = max((card["amount"] for card in deck if card["effect"] == EFFECTS["haste"]), default=0)
    for name, breed in box.breeds.items():
        if dealt and breed["charge"] + haste > LIMITS["movement"]:
            scenario["director_cards"].fail(
                f"a haste of {haste} takes the charge of {name!r} over the limit of {LIMITS['movement']}"
            )


def read_victory(scenario: Value, mode: str, roles: Collection[Role], goals: Collection[Goal]) -> int:
    if mode != "agent-z":
        return VICTORIES["goals"]
    key = scenario["victory"]
    victory = key.default("deathmatch").choice(_AGENT_VICTORIES, "victory")
    kinds = {goal["kind"] for goal in goals}
    prey = sum(role["prey"] for role in roles)
    if victory == "objectives" and kinds != {GOAL_KINDS["task"]}:
        key.fail('"objectives" needs goals, all of them tasks')
    if victory == "escape" and (prey != 1 or GOAL_KINDS["exit"] not in kinds):
        key.fail('"escape" needs a goal of kind "exit", and two roles of which one is the prey')
    if victory != "escape" and (prey or GOAL_KINDS["exit"] in kinds):
        key.fail('must be "escape" where there is a prey or an exit')
    return VICTORIES[victory]
