"""How Z War One is shown."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any, ClassVar

from zwar_env.core.geometry.maps import SOLID
from zwar_env.game.game import Game
from zwar_env.render.painter import Painter
from zwar_env.render.signs import Snapshot, tags, words

from ..scenario import Scenario
from .changes import describe_changes
from .walls import is_walled

REASONS = {
    "goals": "every goal is done",
    "bite": "{dead} died of a bite",
    "infection": "{dead} died of the infection",
    "rival": "{dead} was killed by the rival",
    "own-charge": "{dead} was killed by their own charge",
    "turn-limit": "the last turn is over",
    "objectives": "they took most of the objectives",
    "escape": "they escaped",
    "forfeit": "the other side forfeited",
}
QUESTIONS = {
    "activate": "who acts next?",
    "action": "choose an action.",
    "sprint": "sprint on, or stop.",
    "combined": "attack now, or pass and face the grab test.",
    "attack": "choose the attack.",
    "alert": "attack from alert, or pass.",
    "reaction": "react, or pass.",
    "reroll": "roll again with a perk, or pass.",
    "convert": "improve the result with a perk, or pass.",
    "redraw": "draw another card with a perk, or pass.",
    "card": "which card?",
    "copy": "which copy of the card?",
    "grappler": "which grappler?",
    "area": "which part of the board?",
    "place": "where is the infected placed?",
    "perk": "spend XP on perks, then pass.",
    "role": "which role?",
    "initiative": "go first or second?",
    "loot": "play loot, or pass.",
    "director-card": "play a card, or pass.",
    "victim": "which hero does the card affect?",
    "control": "which infected comes under direct control?",
    "order": "which infected moves next?",
    "chase": "whom does the infected chase?",
    "step": "which way does the infected step?",
    "controlled": "move the infected under your control.",
    "drop-off": "which grappler drops off?",
}


class ZWarPainter(Painter[Scenario]):
    CAUSES: ClassVar[Mapping[str, str]] = {
        **Painter.CAUSES,
        "goals": "every goal is done",
        "bite": "a fatal bite",
        "infection": "the infection took hold",
        "rival": "killed by the rival",
        "own-charge": "killed by their own charge",
    }
    SCRIPT = files(__package__) / "page.js"
    changes = staticmethod(describe_changes)

    def parts(self) -> tuple[Any, Any]:
        from . import board, panel

        return board.ZWarBoard, panel.ZWarPanel

    def header(self, scenario: Scenario, state: Snapshot) -> tuple[str, str]:
        clock = f"Turn {state['turn']} of {scenario.tables.turn_limit}" if state["turn"] else "Before turn 1"
        if (state["chapter"], state["try"]) != (1, 1):
            clock = f"Chapter {state['chapter']}, try {state['try']}  ·  {clock}"
        if state["result"]:
            return clock, self.verdict(state)
        if state["decision"] == "activate":
            return clock, "The heroes choose who acts"
        asked = "" if state["decision"] == "action" else f" ({words(state['decision'] or '')})"
        return clock, f"{words(state['phase']).capitalize()}: {state['seat'].capitalize()} to act{asked}"

    def outcome(self, scenario: Scenario, state: Snapshot) -> str:
        result, cause = state["result"], state["cause"]
        dead = [name.capitalize() for name, hero in state["heroes"].items() if hero["death"] == cause]
        reason = REASONS[cause].format(dead=" and ".join(dead) or "a hero")
        if result == "draw":
            level = {
                "turn-limit": "the last turn is over, and neither Agent leads",
                "objectives": "the scores are level",
            }
            return f"It is a draw, because {level.get(cause, 'both Agents died')}."
        if result == "infected":
            return (
                f"The {'director wins' if scenario.mode == 'director' else 'infected win'}, because {reason}."
            )
        return (
            f"{'The heroes win' if result == 'heroes' else f'{result.capitalize()} wins'}, because {reason}."
        )

    def tells_hand(self, scenario: Scenario, state: Snapshot, move: str) -> bool:
        return state["decision"] == "director-card" and move != "pass"

    def prompt(self, game: Game) -> str:
        state = game.snapshot()
        seat, decision = state["seat"], state["decision"]
        who = "Heroes" if decision == "activate" else seat.capitalize()
        purse = f" ({state['heroes'][seat]['xp']} XP)" if decision == "perk" else ""
        return f"{who}{purse}: {QUESTIONS[decision]}"

    def facts(self, scenario: Scenario) -> list[str]:
        return [f"goals: {', '.join(scenario.goal_names) or 'none'}"]

    def page(self, scenario: Scenario, states: Sequence[Snapshot]) -> dict[str, Any]:
        plan = scenario.plan
        squares = {
            plan.name(square): {
                "room": plan.name(plan.rooms.find(plan.rooms[square])) if plan.rooms[square] else None,
                "walls": [side for side in range(4) if is_walled(plan, square, side)],
            }
            for square, ground in enumerate(plan.ground)
            if ground != SOLID
        }
        places = zip(scenario.goal_names, scenario.tables.places, strict=True)
        points = zip(scenario.spawn_point_names, scenario.tables.spawn_point, strict=True)
        return {
            "squares": squares,
            "tags": tags(scenario.hero_names),
            "stairs": [plan.name(end) for ends in plan.stairs for end in ends],
            "goals": [[name, list(map(plan.name, place))] for name, place in places],
            "spawns": [[name, plan.name(square)] for name, square in points],
            "goal": scenario.description,
        }


PAINTER = ZWarPainter()
