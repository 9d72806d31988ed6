"""Words for a seat's decisions. What follows from one is told by the changes that it makes."""

from collections.abc import Iterator

from zwar_env.core.squares import DIRECTIONS

from ..text.notation import STAIRS, Notation
from ..text.queries import pending_shot, planned_shot, square_beside
from .scene import Scene, capital

ATTACKS: dict[str, str] = {
    "fire": "fires at",
    "aim": "aims at",
    "burst": "fires a burst at",
    "dual": "fires both pistols at",
    "melee": "strikes",
    "execute": "executes",
}
# By verb, with the rest of the move for {}. The verbs left out are told by their effects alone.
_SENTENCES = {
    "sprint": "sprints",
    "stop": "stops sprinting",
    "dive": "dives {}",
    "stand": "stands up",
    "withdraw": "will withdraw {} after an attack",
    "sweep": "sweeps a grappler {}",
    "throw": "throws at {}",
    "offhand": "turns to the second pistol",
    "open": "opens the door to the {}",
    "close": "closes the door to the {}",
    "knock": "knocks on the door to the {}",
    "alert": "goes on alert, covering {}",
    "search": "searches the room",
    "task": "carries out the task",
    "leave": "leaves by the exit",
    "equip": "equips {}",
    "pair": "readies a second {}",
    "use": "uses {}",
    "buy": "buys {}",
    "detonate": "detonates the charge",
    "shield": "takes the zombie at {} as a meat shield",
    "face": "turns the meat shield {}",
    "kick": "kicks the meat shield away",
    "first": "chooses to act first",
    "second": "chooses to act second",
    "role": "chooses to be the {}",
    "play": "plays {}",
    "control": "takes control of the infected at {}",
    "auto": "leaves this phase's ties to the co-op rules",
}
_ON_A_HERO = {
    "support": "gives {} moral support",
    "target": "plays the card on {}",
    "chase": "has an infected go for {}",
}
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
    if verb in ATTACKS:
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
    if verb in _ON_A_HERO:
        return _ON_A_HERO[verb].format(capital(rest))
    return _SENTENCES.get(verb, "").format(way)


def _attack(old: Scene, action: int, verb: str, new: Scene) -> str | None:
    """An attack whose dice come next is told with them."""
    shot = planned_shot(old.match, action)
    if not shot["faces"]:
        return f"{ATTACKS[verb]} {old.target(shot['target'])}: no roll needed"
    if pending_shot(new.match) and new.frame()[1]["hero"] == old.state["seat"]:
        return None
    return f"declares an attack on {old.target(shot['target'])}"
