"""A position of a game of the kit as text, drawn from its snapshot."""

from typing import Any

from .scenario import Scenario


def draw_position(scenario: Scenario, state: dict[str, Any]) -> str:
    lines = [f"{scenario.name}, turn {state['turn']}"]
    return "\n".join(lines + [f"{each['name']} at {each['at']}" for each in state["figures"]])
