"""What a player who reads, a person or a language model, needs beside the drawn board."""

from typing import TYPE_CHECKING

from ..enums import GOAL_KINDS
from ..log.scene import counted

if TYPE_CHECKING:
    from ..game import ZWarGame

_KINDS = {code: kind for kind, code in GOAL_KINDS.items()}
_LISTED_SQUARES = 6


def _leavers(game: "ZWarGame") -> str:
    scenario = game.scenario
    if scenario.mode == "agent-z":
        return "the prey"
    heroes, fatal = len(scenario.hero_names), scenario.tables.fatal_deaths
    return "every hero" if fatal == 1 else f"{heroes - fatal + 1} of the {heroes} heroes"


def _goal(game: "ZWarGame", number: int) -> str:
    scenario = game.scenario
    goal, squares = scenario.tables.goal[number], scenario.tables.places[number]
    names = [scenario.plan.name(square) for square in squares]
    place = ", ".join(names) if len(names) <= _LISTED_SQUARES else f"{names[0]} to {names[-1]}"
    card = scenario.card_names[goal["needs"]] if goal["needs"] >= 0 else None
    breed = scenario.breed_names[goal["breed"]] if goal["breed"] >= 0 else "any infected"
    first = [name for other, name in enumerate(scenario.goal_names) if goal["after"] >> other & 1]
    terms = f", after {' and '.join(first)}" * bool(first)
    terms += f"; it is done {counted(goal['timer'], 'end phase')} later" * bool(goal["timer"])
    return {
        "task": f"`task` at {place}" + f", carrying the {card}" * bool(card),
        "search": f"`search` the room at {place}",
        "reach": f"stand at {place}",
        "fetch": f"pick up the {card}",
        "kill": f"kill {goal['count']} ({breed})",
        "survive": f"survive turn {goal['count']}",
        "exit": f"{_leavers(game)} must `leave` from {place}" + f", one with the {card}" * bool(card),
    }[_KINDS[goal["kind"]]] + terms


def mission_text(game: "ZWarGame") -> str:
    """The mission, its turn limit, and what each goal asks for."""
    scenario = game.scenario
    lines = [f"{scenario.description} The last turn is {scenario.tables.turn_limit}.".strip()]
    lines += [f"goal {name}: {_goal(game, number)}" for number, name in enumerate(scenario.goal_names)]
    return "\n".join(lines)


def figures_text(game: "ZWarGame") -> str:
    """The infected and the items by square, which are easier to read than to count off the board."""
    state = game.snapshot()
    infected = [
        f"{unit['kind']} at {unit['at']} ({'prone' if unit['prone'] else 'facing ' + unit['facing']})"
        for unit in state["infected"]
    ]
    lists = {
        "infected": infected,
        "items": [f"{item['card']} at {item['at']}" for item in state["items"]],
        "in force": [f"{name} {size}" for name, size in state["effects"].items()],
    }
    return "\n".join(f"{title}: {', '.join(entries)}" for title, entries in lists.items() if entries)
