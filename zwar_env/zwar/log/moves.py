"""Words for a seat's decisions. What follows from one is told by the changes that it makes."""

from collections.abc import Iterator

from zwar_env.core.squares import DIRECTIONS

from ..text.notation import STAIRS, Notation
from ..text.queries import pending_shot, planned_shot, square_beside
from ..text.verbs import ON_A_TARGET, VERBS
from .scene import Scene, capital

_PASSES = {  # by decision
    "alert": "holds fire",
    "reaction": "does not react",
    "director-card": "plays no card",
    "reroll": "does not reroll",
    "convert": "keeps the result",
    "redraw": "keeps the card",
}


def tell_move(old: Scene, notation: Notation, action: int, new: Scene) -> Iterator[str]:
    verb, _, rest = notation.name(action).partition(" ")
    if notation.is_first_half(action) or notation.decision in ("step", "controlled"):
        return
    if words := _predicate(old, notation.decision or "", action, verb, rest, new):
        yield f"{old.seat(old.state['seat'])} {words}"


def _predicate(old: Scene, decision: str, action: int, verb: str, rest: str, new: Scene) -> str | None:
    if verb in ON_A_TARGET:
        return _attack(old, action, verb, new)
    way = "by the stairs" if rest == STAIRS else rest
    if verb in ("move", "crawl"):
        end = square_beside(old.match, old.state["focus"], (*DIRECTIONS, STAIRS).index(rest))
        return f"{'reacts, and ' * (decision == 'reaction')}{verb}s {way} to {old.square(end)}"
    if verb in ("give", "take"):
        other, _, card = rest.rpartition(" ")
        return f"{verb}s the {card} {'to' if verb == 'give' else 'from'} {capital(other)}"
    if verb == "pass":
        return _PASSES.get(decision)
    if verb == "end":
        ap = old.state["hero"][old.state["seat"]]["ap"]
        return f"ends with {ap} AP unspent" if ap else None
    if (verb, rest) == ("equip", "none"):
        return "puts the weapon away"
    return VERBS[verb].told.format(capital(rest) if VERBS[verb].takes == "hero" else way)


def _attack(old: Scene, action: int, verb: str, new: Scene) -> str | None:
    """An attack whose dice come next is told with them."""
    shot = planned_shot(old.match, action)
    if not shot["faces"]:
        return f"{VERBS[verb].told.format(old.target(shot['target']))}: no roll needed"
    if pending_shot(new.match) and new.frame()[1]["hero"] == old.state["seat"]:
        return None
    return f"declares an attack on {old.target(shot['target'])}"
