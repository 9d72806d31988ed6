"""`Game` for the squad game: its moves, with their costs and odds."""

from fractions import Fraction

from ..core.squares import DIRECTIONS, OFFSETS, SIDE_OFFSETS
from ..game.game import MoveDetails
from ..kit.game import Fields, KitGame, appraised
from .level import SquadLevel
from .names import DEMANDS
from .scenario.scenario import GOALS, NOBODY, NOWHERE
from .text.odds import D12, any_die, attack_odds, chance
from .text.refusals import why_not
from .text.snapshot import position
from .text.words import ATTACKS, DECLARATIONS, EVENTS, named

_NAMED = {
    "activate": "character",
    "give": "character",
    "call": "character",
    "ready": "weapon",
    "gear": "find",
}


class SquadGame(KitGame):
    __slots__ = ()

    TITLE = "The d12 squad game"
    EVENTS = EVENTS
    REASONS = {  # noqa: RUF012
        "escape": "enough of them have reached an exit",
        "held-out": "enough of them are alive after the last round",
        "overrun": "too many of the squad are dead",
    }
    STATUS = {  # noqa: RUF012
        "phase": "Phase of the round: {}",
        "zombie initiative": "The zombies' modifier for going first: {}",
        "activation": "The acting character is {}",
        "MP": "Movement points left: {}",
        "spread dice": "Dice of spread fire left: {}",
        "next step": "The moving zombie steps to {} next",
        "next spawn": "More zombies come in: {}",
        "waiting for": "Zombies waiting to enter at {rest}: {}",
    }
    DEMANDS = DEMANDS
    level: SquadLevel

    def briefing(self) -> str:
        mission = self.scenario.mission
        aim = "reach an exit by" if GOALS[mission["goal"]] == "escape" else "be alive at"
        goal = f"{mission['survivors']} of {len(self.level.seats)} characters must {aim} the end of round"
        return f"{self.scenario.description} {goal} {self.scenario.turn_limit}.".strip()

    def _square(self, state: Fields, verb: str, index: int) -> int:
        """The square that an id is about, or NOWHERE."""
        at = state["character"][max(state["head"]["seat"], 0)]["at"]
        if verb in ATTACKS:
            square = state["zombie"][state["listed"][index]]["at"]
        elif verb == "square":
            square = self.level._target_square(state, index) if self.decision == "throw" else NOWHERE
        elif verb in ("move", "push"):
            square = at + OFFSETS[index]
        elif verb in ("search", "open", "close"):
            square = at + (*SIDE_OFFSETS, 0)[index]
        else:
            about_a_character = verb == "choose" or _NAMED.get(verb) == "character"
            square = state["character"][index]["at"] if about_a_character else NOWHERE
        return int(square)

    def _move(self, state: Fields, verb: str, index: int) -> str:
        if verb in _NAMED:
            return f"{verb} {named(self.scenario, _NAMED[verb], index)}"
        if verb == "choose":
            who = named(self.scenario, "character", index)
            return f"attack {who}" if self.decision == "victim" else f"chase {who}"
        if verb in (*ATTACKS, "square"):
            square = self._square(state, verb, index)
            where = f"#{index}" if square == NOWHERE else self.scenario.site.name(square)
            return f"{'target' if verb == 'square' else verb} {where}"
        if verb == "search":
            return f"search {(*DIRECTIONS[:4], 'here')[index]}"
        words = {"declare": DECLARATIONS, "order": ("first", "second"), "break": ("break",)}
        return words[verb][index] if verb in words else f"{verb} {DIRECTIONS[index]}"

    def _attack_odds(
        self, state: Fields, verb: str, index: int, number: int, friend: int
    ) -> dict[str, Fraction]:
        """For spread fire, those of its next die."""
        mission, zombie = self.scenario.mission, state["zombie"][state["listed"][index]]
        weapon = mission["weapon"][state["character"][state["head"]["seat"]]["readied"]]
        kind = mission["kind"][zombie["kind"]]
        dice = 0 if number > D12 else 1 if verb == "spread" else weapon["rate_of_fire"]
        odds = attack_odds(number, dice, kind["hits"] - zombie["hits"], bool(kind["staggers"]))
        risks = {"ammo loss": verb != "melee", "friendly fire": friend != NOBODY}
        return odds | {risk: any_die(dice) for risk, runs in risks.items() if runs}

    def _details(self, state: Fields, verb: str, index: int) -> MoveDetails:
        cost, number, friend = self.level._weigh(state, self.level.ruleset.layout.actions[verb][index])
        square = self._square(state, verb, index)
        text, odds = f"{cost} MP" if cost else "", {}
        if number is not None and verb in ATTACKS:
            odds = self._attack_odds(state, verb, index, number, friend)
        elif number is not None:
            good, bad = ("free", "locked") if verb == "break" else ("on target", "deviates")
            odds = {good: chance(number), bad: 1 - chance(number)}
        if odds:
            text = f"needs {number}"
        return appraised(cost, None if square == NOWHERE else self.scenario.site.name(square), odds, text)

    def _why_not(self, state: Fields, move: str) -> str | None:
        return why_not(self, state, move)

    def _position(self, state: Fields, seat: str | None) -> Fields:
        return position(self, state, self.level._initiative(state))
