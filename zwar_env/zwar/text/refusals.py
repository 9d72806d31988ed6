"""Why a move is not legal. The engine alone decides legality; this only finds words for its answer."""

from typing import TYPE_CHECKING

from zwar_env.core.errors import did_you_mean
from zwar_env.game.game import listing

from .refusal_causes import Causes
from .verbs import ATTACKS, HERO_VERBS, STEPS, VERBS

if TYPE_CHECKING:
    from ..game import ZWarGame

# What the seat must do, by decision.
DEMANDS: dict[str, str] = {
    "activate": "must choose who acts next",
    "action": "must choose an action",
    "sprint": "is in a sprint",
    "combined": "owes a grab test, and may only make a quick attack, exchange gear, use a med pack or pass",
    "attack": "must make the attack that was announced",
    "alert": "may only take the alert attack or pass",
    "reaction": "may only react or pass",
    "reroll": "may only use Blessed or pass",
    "convert": "may only convert the result or pass",
    "redraw": "may only use Scavenger or pass",
    "copy": "must pick one of several cards",
    "grappler": "must pick one of the grapplers",
    "area": "must place an infected",
    "place": "must place an infected",
    "perk": "may only buy a perk that they can afford, or pass",
    "card": "must name the card",
    "role": "must choose a role",
    "initiative": "must choose to act first or second",
    "loot": "may only play loot to stop the other side's cards, or pass",
    "director-card": "may only play a card or pass",
    "victim": "must choose the card's target",
    "control": "must choose the infected to control",
    "order": "must choose which infected moves next",
    "chase": "must choose whom the infected goes for",
    "step": "must choose the infected's next step",
    "controlled": "must move the controlled infected",
    "drop-off": "may only take an infected off the board, or pass",
}


def _cause(causes: Causes, decision: str, verb: str, argument: str) -> str | None:
    if decision == "action":
        return causes.of_action(verb, argument)
    if decision == "sprint" and verb == "move":
        return causes.of_step(verb, argument)
    if decision == "sprint" and verb == "stop":
        return causes.of_staying()
    if decision in ("combined", "attack") and verb in ATTACKS:
        return causes.of_attack(verb, argument)
    if decision == "reaction" and verb in STEPS:
        return causes.of_step(verb, argument)
    return None


def explain_refusal(game: "ZWarGame", move: str) -> str:
    """The message of an IllegalMove."""
    state, legal = game.snapshot(), game.legal_moves()
    verb, _, argument = " ".join(move.casefold().split()).partition(" ")
    opening, decision = f"{move[:80]!r} is not legal: ", state["decision"]
    if state["result"] is not None:
        return f"{opening}the game is over ({state['result']})"
    if state["seat"] == "chance":
        return f"{opening}chance comes first; give its outcome to resolve()"
    if verb not in VERBS:
        return f"{opening}there is no such move{did_you_mean(move, legal) or did_you_mean(verb, HERO_VERBS)}"
    alike = [name for name in legal if name.partition(" ")[0] == verb]
    reason = _cause(Causes(game, state), decision, verb, argument) if state["seat"] != "director" else None
    if reason is None:
        reason = f"{state['seat']} " + DEMANDS[decision]
        alike = alike or legal
    return opening + reason + (f"; legal: {listing(alike)}" if alike else "")
