"""Why a move is not legal. The engine alone decides legality; this only finds words for its answer."""

from collections.abc import Collection
from typing import Any

from ..core.errors import did_you_mean
from ..core.squares import DIRECTIONS, STRIDE
from .scenario import Scenario

_ATTACKS = ("fire", "aim", "burst", "dual", "melee", "execute")
_STEPS = ("move", "crawl", "dive", "withdraw", "sweep")
_OFFSETS = dict(
    zip(DIRECTIONS, (-STRIDE, 1, STRIDE, -1, 1 - STRIDE, 1 + STRIDE, STRIDE - 1, -1 - STRIDE), strict=True)
)
# What each verb of the hero move needs, beside its AP.
_NEEDS = {
    "move": "no wall, door, corner or figure in the way",
    "sprint": "a free square to step to",
    "crawl": "a prone hero, and no wall, door, corner or figure in the way",
    "dive": "two free squares in a straight line",
    "withdraw": "a free square, and a quick attack to make first",
    "stand": "a prone hero",
    "sweep": "a grapple, and a free square one step away",
    "fire": "an active gun, and the target in sight and in range",
    "aim": "an active gun, and the target in sight and in range",
    "burst": "a full-auto gun with three rounds, and the target in sight",
    "dual": "two readied pistols, and the target in sight",
    "melee": "the target one step away, not across a corner or doorway",
    "execute": "an active weapon, and a prone or grappling target on the next square",
    "throw": "an active explosive, a square in sight and in range, and no other hero in the blast",
    "open": "a closed door on that side that is not sealed",
    "close": "an open door on that side",
    "knock": "the closed door of a closed room on that side",
    "alert": "a side (N, E, S or W), and a gun that can quick fire, a melee weapon or no weapon",
    "search": "the hero's whole allowance, in an unsearched room with no infected",
    "task": "the hero's whole allowance, at the place of an open task, with any object that it needs",
    "leave": "an open exit on the hero's square",
    "equip": "that weapon in the kit and not active, and a change of weapon left this turn",
    "pair": "an active pistol, a second one in the kit, and a change of weapon left this turn",
    "give": "a hero one step away, and a card that is unused and not special; each hero gives one a turn",
    "take": "a hero one step away, and a card that is unused and not special; each hero gives one a turn",
    "use": "that card or perk, and something for it to do now",
    "support": "Moral Support, unused this turn, and a hero in sight who is yet to act",
    "shield": "a zombie that the Agent could assassinate",
    "kick": "a meat shield",
    "face": "a meat shield not yet turned this turn, and a free square on that side",
    "detonate": "a planted charge",
}
_COSTS = dict.fromkeys((*_STEPS, *_ATTACKS, "throw", "open", "close", "knock", "leave", "shield", "kick"), 1)
_COSTS |= dict.fromkeys(("sprint", "crawl", "stand", "sweep", "aim", "execute", "alert"), 2)
_IN_A_GRAPPLE = ("fire", "burst", "dual", "melee", "sweep", "equip", "pair", "use", "end")
_WHILE_PRONE = (
    *_IN_A_GRAPPLE[:3],
    "aim",
    "throw",
    "crawl",
    "stand",
    "alert",
    *_IN_A_GRAPPLE[5:],
    "give",
    "take",
)
_OTHER_VERBS = (
    *("end", "pass", "auto", "stop", "offhand", "first", "second", "activate", "place", "area", "chase"),
    *("grab", "target", "control", "drop", "pick", "play", "buy", "role"),
)
_LISTED = 12


def _listing(moves: Collection[str]) -> str:
    more = len(moves) - _LISTED
    return ", ".join(list(moves)[:_LISTED]) + (f" and {more} more" if more > 0 else "")


def _about_the_square(scenario: Scenario, state: dict[str, Any], verb: str, argument: str) -> str | None:
    plan, hero = scenario.plan, state["heroes"][state["seat"]]
    figures = {figure["at"] for figure in (*state["infected"], *state["heroes"].values())}
    spawn_points = {plan.name(square) for square in scenario.tables.spawn_point}
    if verb in (*_ATTACKS, "throw"):
        try:
            square = plan.name(plan.square(argument.partition("#")[0]))
        except ValueError as error:
            return str(error)
        if verb != "throw" and square not in figures:
            return f"there is no target on {square}"
    elif verb in _STEPS:
        if argument.upper() not in (*_OFFSETS, "STAIRS"):
            return f"{argument!r} is not a direction; they are {', '.join(_OFFSETS)} and stairs"
        end = plan.square(hero["at"]) + _OFFSETS.get(argument.upper(), 0)
        square = plan.name(end) if end >= 0 and argument.upper() in _OFFSETS else ""
        if square in figures:
            return f"{square} is occupied"
        if square in spawn_points and hero["ap"] == _COSTS[verb]:
            return f"a hero may not end on the spawn point {square}"
    if (
        hero["at"] in spawn_points
        and (verb in ("end", "alert") or hero["ap"] == _COSTS.get(verb))
        and (verb not in _STEPS)
    ):
        return f"a hero may not end on the spawn point {hero['at']}"
    return None


def _about_the_action(scenario: Scenario, state: dict[str, Any], verb: str, argument: str) -> str | None:
    name = state["seat"]
    hero = state["heroes"][name]
    if hero["grapplers"] and verb not in _IN_A_GRAPPLE:
        return f"{name} is locked in a grapple"
    if hero["prone"] and not hero["grapplers"] and verb not in _WHILE_PRONE:
        return f"{name} is prone"
    if hero["ap"] < _COSTS.get(verb, 0):
        return f"it costs {_COSTS[verb]} AP and {name} has {hero['ap']}"
    return _about_the_square(scenario, state, verb, argument) or (
        f"{verb} needs {_NEEDS[verb]}" if verb in _NEEDS else None
    )


def explain_refusal(scenario: Scenario, state: dict[str, Any], legal: Collection[str], move: str) -> str:
    """The message of an IllegalMove, from the position's snapshot and legal moves."""
    verb, _, argument = " ".join(move.casefold().split()).partition(" ")
    opening = f"{move[:80]!r} is not legal: "
    if state["result"] is not None:
        return f"{opening}the game is over ({state['result']})"
    if state["seat"] == "chance":
        return f"{opening}chance comes first; give its outcome to resolve()"
    if verb not in (*_NEEDS, *_OTHER_VERBS):
        return f"{opening}there is no such move{did_you_mean(move, legal) or did_you_mean(verb, _NEEDS)}"
    reason = _about_the_action(scenario, state, verb, argument) if state["decision"] == "action" else None
    alike = [name for name in legal if name.partition(" ")[0] == verb]
    if reason is None:
        reason = f"{state['seat']} is asked for the decision {state['decision']!r}"
        alike = alike or list(legal)
    return opening + reason + (f"; legal: {_listing(alike)}" if alike else "")
