"""The move notation: what each action id is called in a position."""

from collections import Counter

from zwar_env.core.squares import DIRECTIONS, SIDE_OFFSETS

from ..engine.actions import DECISION_NAMES, VERB_NAMES
from ..engine.entry_points import RULESET
from ..enums import DIRECTOR, PERK_NAMES
from ..match import ZWarMatch
from ..scenario import Scenario
from .verbs import verbs_taking

BLOCKS = RULESET.layout.actions
STAIRS = "stairs"
_PLACES = [(name, index) for name, block in BLOCKS.items() for index in range(len(block))]
_BY_DIRECTION = verbs_taking("step", "door", "side")
_RENAMED = {"unequip": "equip none", "loot": "play loot"}
# Blocks whose verb depends on the decision.
_VERBS = {
    "hero": {"activate": "activate", "chase": "chase", "victim": "target", "controlled": "grab"},
    "pick": {"order": "activate", "control": "control", "drop-off": "drop", "grappler": "pick"},
    "square": {"place": "place", "area": "area"},
}


class Notation:
    """The names of the ids in one position. An id that refers to nothing is named by block and index."""

    def __init__(self, match: ZWarMatch) -> None:
        self._match = match
        self._prompt = match._prompt()
        self.scenario: Scenario = match.level.chapters[self._prompt["chapter"]]
        self.decision = DECISION_NAMES[self._prompt["decision"]] if self._prompt["seat"] >= 0 else None

    def name(self, action: int) -> str:
        block, index = _PLACES[action]
        if len(BLOCKS[block]) == 1:
            return _RENAMED.get(block, block)
        if block in _BY_DIRECTION:
            return f"{block} {(*DIRECTIONS, STAIRS)[index]}"
        try:
            return self._phrase(block, index, action)
        except LookupError:
            return f"{block} #{index}"

    def is_first_half(self, action: int) -> bool:
        """Whether the notation joins this id and the next into one move."""
        return _PLACES[action][0] in ("give", "take", "pair") or self.decision == "area"

    def _phrase(self, block: str, index: int, action: int) -> str:
        verb = _VERBS.get(block, {}).get(self.decision or "", block)
        if block in VERB_NAMES:
            if block == "volley":
                verb = "dual" if self._prompt["dual"] else "burst"
            return f"{verb} {self._target(action, index)}"
        if block == "square":
            return f"{'throw' if verb == block else verb} {self._square(self._match._view_square(index))}"
        if block == "shield":
            return f"shield {self._square(self._prompt['focus'] + SIDE_OFFSETS[index])}"
        if block == "card":
            return self._card(index)
        if block == "perk":
            return f"{'buy' if self.decision == 'perk' else 'use'} {PERK_NAMES[index]}"
        if block == "director-card":
            return f"play {self.scenario.plot_names[index]}"
        if block == "option":
            return self._option(index)
        return f"{verb} {self._hero(index)}"

    def _square(self, square: int) -> str:
        if square < 0:
            raise LookupError(square)
        return self.scenario.plan.name(square)

    def _target(self, action: int, slot: int) -> str:
        """A target's square; where legal targets share one, the later slots are `c3#2` and so on."""
        squares = self._prompt["squares"]
        earlier = Counter(
            squares[other] for other in range(slot) if self._match._allows(action - slot + other)
        )
        rank = earlier[squares[slot]]
        return self._square(squares[slot]) + (f"#{rank + 1}" if rank else "")

    def _hero(self, place: int) -> str:
        names, seat = self.scenario.hero_names, self._prompt["seat"]
        if place >= len(names):
            raise LookupError(place)
        return names[(place + (seat if 0 <= seat < DIRECTOR else 0)) % len(names)]

    def _card(self, kind: int) -> str:
        card, frame = self.scenario.card_names[kind], self._prompt["frame"]
        if not card:
            raise LookupError(kind)
        if self.decision != "card":
            return f"{'use' if kind in self._prompt['usable'] else 'equip'} {card}"
        giver, receiver = frame["hero"], frame["target"]
        if receiver < 0:
            return f"pair {card}"
        verb, other = ("give", receiver) if giver == self._prompt["seat"] else ("take", giver)
        return f"{verb} {self.scenario.hero_names[other]} {card}"

    def _option(self, index: int) -> str:
        if self.decision == "role":
            return f"role {self.scenario.role_names[index]}"
        kind, rounds, readied = self._prompt["options"][index]
        return f"pick {self.scenario.card_names[kind]} {rounds}" + (" active" if readied else "")


def legal_moves(match: ZWarMatch) -> dict[str, list[int]]:
    """Every legal move and its ids. A second half that leaves no choice is played by the engine."""
    notation = Notation(match)
    moves = {}
    for action in match.legal_actions():
        if not notation.is_first_half(action):
            moves[notation.name(action)] = [action]
            continue
        halfway = match._peek(action)
        seconds, names = halfway.legal_actions(), Notation(halfway)
        for second in seconds:
            moves[names.name(second)] = [action, second] if len(seconds) > 1 else [action]
    return moves


def find_move(match: ZWarMatch, move: str) -> list[int] | None:
    """The ids of a legal move, or of a first half alone, in any letter case and spacing."""
    wanted = " ".join(move.casefold().split())
    notation = Notation(match)
    for action in match.legal_actions():
        if notation.name(action).casefold() == wanted:
            return [action]
    return next((ids for name, ids in legal_moves(match).items() if name.casefold() == wanted), None)
