"""`Game` for the squad game: its moves, their odds, the causes of refusals, and the position."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ..core.squares import DIRECTIONS, SIDE_OFFSETS, STRIDE
from ..game import MoveDetails
from ..kit.game import Fields, KitGame
from .layout import DEMANDS, PACES, PHASES
from .level import SquadLevel
from .odds import D12, any_die, attack_odds, chance
from .scenario import CLOSED_DOOR, FACE_DOWN, GOALS, NOBODY, NOWHERE, STATUSES
from .statistics import DELTAS, FIREARM, GRENADE
from .words import EVENTS

DECLARATIONS = ("stay", "walk", "run", "search")
ATTACKS = ("fire", "spread", "melee")
MOVEMENTS = ("move", "face", "open", "close", "ready", "give")
_NAMED = {
    "activate": "character",
    "give": "character",
    "call": "character",
    "ready": "weapon",
    "gear": "find",
}


def _in_words(odds: Mapping[str, Fraction]) -> str:
    return ", ".join(f"{name} {float(share):.0%}" for name, share in odds.items())


class SquadGame(KitGame):
    __slots__ = ()

    TITLE = "The d12 squad game"
    EVENTS = EVENTS
    DEMANDS = DEMANDS
    level: SquadLevel

    def briefing(self) -> str:
        mission = self.scenario.mission
        aim = "reach an exit by" if GOALS[mission["goal"]] == "escape" else "be alive at"
        goal = f"{mission['survivors']} of {len(self.level.seats)} characters must {aim} the end of round"
        return f"{self.scenario.description} {goal} {self.scenario.turn_limit}.".strip()

    def _named(self, what: str, index: int) -> str:
        names = self.scenario.names[what]
        return (index < len(names) and names[index]) or f"#{index}"

    def _square(self, state: Fields, verb: str, index: int) -> int:
        """The square that an id is about, or NOWHERE."""
        at = state["character"][max(state["head"]["seat"], 0)]["at"]
        if verb in ATTACKS:
            square = state["zombie"][state["listed"][index]]["at"]
        elif verb == "square":
            square = self.level._target_square(state, index) if self.decision == "throw" else NOWHERE
        elif verb in ("move", "push"):
            square = at + DELTAS[index][0] + STRIDE * DELTAS[index][1]
        elif verb in ("search", "open", "close"):
            square = at + (*SIDE_OFFSETS, 0)[index]
        else:
            about_a_character = verb == "choose" or _NAMED.get(verb) == "character"
            square = state["character"][index]["at"] if about_a_character else NOWHERE
        return int(square)

    def _move(self, state: Fields, verb: str, index: int) -> str:
        if verb in _NAMED:
            return f"{verb} {self._named(_NAMED[verb], index)}"
        if verb == "choose":
            return f"{'attack' if self.decision == 'victim' else 'chase'} {self._named('character', index)}"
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
            text = f"needs {number}; {_in_words(odds)}"
        name = None if square == NOWHERE else self.scenario.site.name(square)
        return MoveDetails(cost, name, {outcome: float(share) for outcome, share in odds.items()}, text)

    def _why_not(self, state: Fields, move: str) -> str | None:
        verb, me = move.partition(" ")[0], state["character"][state["head"]["seat"]]
        if self.decision == "declare" and move == "search":
            return (
                f"{self.seat} is locked" if me["locker"] != NOBODY else "there is nothing in reach to search"
            )
        if self.decision == "action" and verb in MOVEMENTS:
            return self._why_no_movement(state, me, move)
        if self.decision == "action" and verb == "break":
            return f"{self.seat} " + ("is not locked" if me["locker"] == NOBODY else "has tried once already")
        if self.decision in ("action", "cover") and verb in (*ATTACKS, "throw"):
            return self._why_no_attack(state, me, verb)
        return None

    def _why_no_movement(self, state: Fields, me: Fields, move: str) -> str | None:
        if me["locker"] != NOBODY:
            return f"{self.seat} is locked, and can take no movement action"
        if not state["points"]:
            return f"{self.seat} has no MP left"
        if move.upper().removeprefix("MOVE ") in DIRECTIONS:
            left = f"the {state['points']} MP left to {self.seat}, who is {PACES[state['pace']]}"
            return f"that way is blocked, or costs more than {left} and faces {DIRECTIONS[me['facing']]}"
        return None

    def _why_no_attack(self, state: Fields, me: Fields, verb: str) -> str | None:
        weapon, name = self.scenario.mission["weapon"][me["readied"]], self._named("weapon", me["readied"])
        offered = {move.partition(" ")[0] for move in self.legal_moves()}
        shoots, throws = verb in ("fire", "spread"), verb == "throw"
        causes = {
            f"{self.seat} has attacked already": self.decision == "action" and state["attacked"],
            "a covering attack cannot be a grenade": self.decision == "cover" and throws,
            f"{self.seat} has no grenade readied": throws and weapon["kind"] != GRENADE,
            f"{self.seat} has no firearm readied": shoots and weapon["kind"] != FIREARM,
            f"{self.seat} has no ammo": shoots and not me["ammo"],
            f"the {name} has a rate of fire of 1": verb == "spread" and weapon["rate_of_fire"] < 2,
            "a zombie is adjacent in the front arc, so the attack must be hand to hand": (
                verb != "melee" and "melee" in offered
            ),
            "a grenade goes to a square in the front or a side arc": throws,
            "the target must be the nearest zombie in the front arc and LOF": verb in offered,
            "no zombie in the front arc and LOF is in reach": True,
        }
        return next(cause for cause, holds in causes.items() if holds)

    def _character(self, state: Fields, number: int) -> Fields:
        mission, c = self.scenario.mission, state["character"][number]
        tokens, status = mission["modifiers"]["covering"], STATUSES[c["status"]]
        return {
            "at": self.scenario.site.name(c["at"]) if status == "standing" else None,
            "status": status,
            "facing": DIRECTIONS[c["facing"]],
            "wounds": c["wounds"],
            "health": mission["health"][number],
            "ammo": c["ammo"],
            "readied": self._named("weapon", c["readied"]),
            "kit": [
                self._named("weapon", at)
                for at, copies in enumerate(c["carried"])
                if at
                for _ in range(copies)
            ],
            "locked": c["locker"] != NOBODY,
            "covering": None if c["covering"] == NOBODY else tokens[c["covering"]],
        }

    def _zombies(self, state: Fields) -> list[Fields]:
        return [
            {
                "at": self.scenario.site.name(zombie["at"]),
                "kind": "pog" if zombie["kind"] == FACE_DOWN else self._named("kind", zombie["kind"]),
                "hits": zombie["hits"],
                "stunned": bool(zombie["stunned"]),
                "active": number == state["actor"],
            }
            for number, zombie in sorted(enumerate(state["zombie"]), key=lambda each: each[1]["at"])
            if zombie["at"] != NOWHERE
        ]

    def _status(self, state: Fields, queued: Mapping[str, int]) -> Fields:
        mission = self.scenario.mission
        status: dict[str, Any] = {
            "phase": PHASES[state["phase"]],
            "zombie initiative": self.level._initiative(state),
        }
        if state["active"] != NOBODY and self.decision != "declare":
            status |= {"activation": PACES[state["pace"]], "MP": state["points"]}
        if state["spread_dice"]:
            status["spread dice"] = state["spread_dice"]
        if mission["points"]:
            rounds = range(self.turn, self.scenario.turn_limit + 1)
            status["next spawn"] = next(
                (f"round {each}" for each in rounds if mission["spawns"][each]), "none"
            )
        return status | {f"waiting for {square}": number for square, number in queued.items()}

    def _position(self, state: Fields, seat: str | None) -> Fields:
        mission, site = self.scenario.mission, self.scenario.site
        characters = {each.name: self._character(state, each.number) for each in self.level.seats}
        zombies = self._zombies(state)
        points = [site.name(square) for square in mission["point"][: mission["points"]]]
        queued = {square: number for square, number in zip(points, state["queued"], strict=False) if number}
        searches = enumerate(mission["search"][: mission["searches"]])
        doors = {gate: bool(state["shut"] >> door & 1) for door, gate in enumerate(site.gates)}
        return {
            "characters": characters,
            "zombies": zombies,
            "queued": queued,
            "figures": [
                *(_character_figure(name, each) for name, each in characters.items() if each["at"]),
                *map(_zombie_figure, zombies),
            ],
            "marks": dict.fromkeys(points, "spawn")
            | {
                site.name(square): "search"
                for index, square in searches
                if not state["searched"] >> index & 1
            },
            "edges": {
                site.edge_name(*gate): "door" if shut else "open door"
                for gate, shut in doors.items()
                if shut != (site.edge(*gate) == CLOSED_DOOR)
            },
            "status": self._status(state, queued),
        }


def _character_figure(name: str, c: Fields) -> Fields:
    spare = list(c["kit"])
    if c["readied"] in spare:
        spare.remove(c["readied"])
    notes = [
        c["readied"],
        f"ammo {c['ammo']}",
        f"wounds {c['wounds']}/{c['health']}",
        *["locked"] * c["locked"],
    ]
    notes += [f"covering {c['covering']:+d}"] if c["covering"] is not None else []
    notes += [f"carries {' '.join(spare)}"] if spare else []
    return {
        "name": name,
        "kind": "character",
        "team": "heroes",
        "at": c["at"],
        "facing": c["facing"],
        "notes": notes,
    }


def _zombie_figure(z: Fields) -> Fields:
    notes = [*["stunned"] * z["stunned"], *[f"hits {z['hits']}"] * bool(z["hits"]), *["active"] * z["active"]]
    return {"name": z["kind"], "kind": z["kind"], "team": "director", "at": z["at"], "notes": notes}
