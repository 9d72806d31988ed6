"""The header above the board: the mission, the turn, and who is to act or has won."""

from ..game.level_protocol import AnyScenario, KitScenario
from ..zwar.scenario import Scenario
from .ink import CARD, GOLD, PALE, WHITE, Rect, Surface, words, write
from .signs import Snapshot

_CAUSES = {
    "goals": "every goal is done",
    "bite": "a fatal bite",
    "infection": "the infection took hold",
    "rival": "killed by the rival",
    "own-charge": "killed by their own charge",
    "turn-limit": "the last turn is over",
}


def verdict(state: Snapshot) -> str:
    result = state["result"]
    winner = f"The {result} win" if result in ("heroes", "infected") else f"{result.capitalize()} wins"
    cause = _CAUSES.get(state["cause"], words(str(state["cause"])))
    return f"{'A draw' if result == 'draw' else winner}: {cause}"


def paint_header(surface: Surface, area: Rect, scenario: Scenario, state: Snapshot) -> None:
    clock = f"Turn {state['turn']} of {scenario.tables.turn_limit}" if state["turn"] else "Before turn 1"
    if (state["chapter"], state["try"]) != (1, 1):
        clock = f"Chapter {state['chapter']}, try {state['try']}  ·  {clock}"
    if state["result"]:
        status = verdict(state)
    elif state["decision"] == "activate":
        status = "The heroes choose who acts"
    else:
        asked = "" if state["decision"] == "action" else f" ({words(state['decision'] or '')})"
        status = f"{words(state['phase']).capitalize()}: {state['seat'].capitalize()} to act{asked}"
    _paint_title(surface, area, scenario, clock, status)


def paint_site_header(surface: Surface, area: Rect, scenario: KitScenario, state: Snapshot) -> None:
    asked = f"{words(str(state['seat'])).capitalize()} to act ({words(str(state['decision']))})"
    clock = f"Turn {state['turn']} of {scenario.turn_limit}"
    _paint_title(surface, area, scenario, clock, verdict(state) if state["result"] else asked)


def _paint_title(surface: Surface, area: Rect, scenario: AnyScenario, clock: str, status: str) -> None:
    surface.fill(CARD, area)
    right = area.right - 12
    top = write(surface, clock, 17, WHITE, midright=(right, 18))
    bottom = write(surface, status, 13, GOLD, area.width // 2, midright=(right, 41))
    title = words(scenario.name)
    write(surface, title[:1].upper() + title[1:], 21, WHITE, top.left - 30, midleft=(12, 18))
    write(surface, scenario.description, 12, PALE, bottom.left - 30, midleft=(12, 41))
