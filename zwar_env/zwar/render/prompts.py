"""Each decision as a question to a person."""

from zwar_env import Game
from zwar_env.kit.game import KitGame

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


def prompt(game: Game, on_board: bool) -> str:
    return _question(game) + " Click a marked square for its moves." * on_board


def _question(game: Game) -> str:
    if isinstance(game, KitGame):
        asked = game.question()
        return f"{asked[0].upper()}{asked[1:]}."
    snapshot = game.snapshot()
    seat, decision = snapshot["seat"], snapshot["decision"]
    who = "Heroes" if decision == "activate" else seat.capitalize()
    purse = f" ({snapshot['heroes'][seat]['xp']} XP)" if decision == "perk" else ""
    return f"{who}{purse}: {QUESTIONS[decision]}"
