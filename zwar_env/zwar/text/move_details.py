"""What each legal move costs, which square it is about, and its exact odds."""

import math
from collections import Counter
from itertools import pairwise, product
from typing import Any

from zwar_env.core.squares import DIRECTIONS
from zwar_env.game.game import MoveDetails

from ..enums import AGENT_TARGET
from ..log.scene import Scene, counted
from ..match import ZWarMatch
from .notation import BLOCKS, STAIRS, Notation, legal_moves
from .queries import action_cost, grab_failures, grab_tests, pending_shot, planned_shot, square_beside
from .verbs import ON_A_TARGET, STEPS, VERBS, verbs_taking

_ON_A_HERO = verbs_taking("hero", "figure")
_ON_A_SQUARE = verbs_taking("target", "square", "figure")
_OUTCOMES = ("kill", "wound", "knockdown", "miss")

Odds = dict[str, float]


def move_details(match: ZWarMatch) -> dict[str, MoveDetails]:
    appraiser = _Appraiser(match)
    return {move: appraiser.details(move, ids[0]) for move, ids in legal_moves(match).items()}


def _attack_odds(shot: dict[str, Any]) -> Odds:
    """Of what becomes of the target. A wound is a kill result that is not enough to kill."""
    needed = shot["kills_needed"]
    if not shot["faces"]:  # an Agent takes one wound where an infected would die
        certain = "kill" if shot["target"] < AGENT_TARGET or needed == 1 else "wound"
        found = Counter([certain])
    else:
        found = Counter()
        for dice in product(*shot["faces"]):
            kills, floored = dice.count("kill"), "knockdown" in dice and shot["can_be_floored"]
            found[
                "kill" if kills >= needed else "wound" if kills else "knockdown" if floored else "miss"
            ] += 1
    return {name: found[name] / found.total() for name in _OUTCOMES if found[name] or name != "wound"}


def _percent(chance: float) -> str:
    """Rounded, but never to a certainty."""
    return (
        f"{100 * chance:.1f}".removesuffix(".0") + "%" if 0.001 <= chance <= 0.999 else f"{100 * chance:g}%"
    )


class _Appraiser:
    def __init__(self, match: ZWarMatch) -> None:
        self.match, self.scene, self.decision = match, Scene(match), Notation(match).decision
        self.state = self.scene.state
        self.seat = self.state["seat"]
        self.moves_infected = self.decision in ("step", "controlled")

    def details(self, move: str, action: int) -> MoveDetails:
        verb, _, rest = move.partition(" ")
        cost = action_cost(self.match, action)
        note = ", paid with the attack" if verb == "withdraw" or move == "use hit-man" else ""
        parts = [f"{cost} AP{note}" if cost > 0 else f"gains {-cost} AP"] if cost else []
        if not cost and self.decision == "action" and verb != "end":
            parts = ["free"]
        if verb in ("throw", "detonate"):
            odds, figures = self._blast(action)
            lead = f"catches {counted(figures, 'figure')}" + (
                ", the first: " if figures > 1 else ": " * figures
            )
        else:
            odds, lead = self._odds(verb, rest, action), ""
        parts.append(
            lead + ", ".join(f"{name} {_percent(chance)}" for name, chance in odds.items() if chance)
        )
        return MoveDetails(cost, self._square(verb, rest), odds, "; ".join(filter(None, parts)))

    def _path(self, direction: str, length: int) -> list[int]:
        squares = [self.state["focus"]]
        for _ in range(length):
            squares.append(square_beside(self.match, squares[-1], (*DIRECTIONS, STAIRS).index(direction)))
        return squares

    def _hero(self, words: str) -> int | None:
        """The hero whose name the words are, or are but for a card's."""
        names = self.scene.scenario.hero_names
        return next((names.index(name) for name in (words, words.rpartition(" ")[0]) if name in names), None)

    def _square(self, verb: str, rest: str) -> str | None:
        if VERBS[verb].takes in ("step", "door"):
            return self.scene.square(self._path(rest, VERBS[verb].squares)[-1])
        if verb in _ON_A_HERO and self.decision != "order" and (hero := self._hero(rest)) is not None:
            return self.scene.square(self.state["hero"][hero]["at"])
        return rest.partition("#")[0] if verb in _ON_A_SQUARE and self.decision != "copy" else None

    def _odds(self, verb: str, rest: str, action: int) -> Odds:
        if verb in ON_A_TARGET:
            return _attack_odds(planned_shot(self.match, action))
        failures: list[float] = []
        if verb == "grab" and (hero := self._hero(rest)) is not None:
            prone = self.state["hero"][hero]["prone"]
            failures = [1.0] if prone else grab_failures(self.match, hero, 1 << self.state["mover"]["unit"])
        elif verb == "pass" and self.decision == "combined":
            failures = grab_failures(self.match, self.seat, self.state["acting"]["owed_tests"])
        elif verb in STEPS and VERBS[verb].leaves and not self.moves_infected:
            for start, end in pairwise(self._path(rest, VERBS[verb].squares)):
                failures += grab_failures(
                    self.match, self.seat, grab_tests(self.match, self.seat, start, end)
                )
        return {"grabbed": 1 - math.prod(1 - failure for failure in failures)} if failures else {}

    def _blast(self, action: int) -> tuple[Odds, int]:
        """The odds against the first figure caught, and how many are."""
        ahead = self.match._peek(action)
        while Notation(ahead).decision in ("alert", "reaction"):
            ahead = ahead._peek(BLOCKS["pass"].start)
        if (shot := pending_shot(ahead)) is None:
            return {}, 0
        return _attack_odds(shot), 1 + Scene(ahead).frame(below=1)[1]["set"].bit_count()
