"""Words for whatever differs between two of the engine's stops."""

from collections.abc import Iterator
from copy import copy

from zwar_env.core.squares import DIRECTIONS
from zwar_env.core.values import members

from ..enums import ARRIVALS, CAUSE_NAMES, LIMITS, LYING, STATUS_NAMES, TALLY_NAMES
from ..text.snapshot import Fields, result_name
from .rolls import arrival_words
from .scene import Scene, capital, counted

_KILLS = TALLY_NAMES.index("kills")
_HURTS = {"bite": "is bitten", "infection": "worsens"}
_DEATHS = {
    "bite": "of the bite",
    "infection": "of the infection",
    "rival": "at the rival's hand",
    "own-charge": "by their own charge",
}
_RESULTS = {"heroes": "the heroes win", "infected": "the infected win", "draw": "the game is a draw"}
_CAUSES = {
    "goals": "every goal is done",
    "bite": "death by a bite",
    "infection": "death by infection",
    "rival": "the rival is dead",
    "own-charge": "the rival's own charge",
    "turn-limit": "the turns have run out",
    "objectives": "most objectives",
    "escape": "the prey has escaped",
}


def opening(scene: Scene) -> Iterator[str]:
    """A mission has been set out, and played to its first stop."""
    state, blank = scene.state, copy(scene)
    chapter = f", chapter {state['chapter'] + 1}" * (len(scene.match.level.chapters) > 1)
    yield f"mission: {scene.scenario.name}{chapter}" + f", try {state['tries'] + 1}" * (state["tries"] > 0)
    blank.state = state | {"turn": 0, "events_done": 0, "goals_done": 0, "result": 0}
    yield from Changes(blank, scene).sentences()


class Changes:
    """Several phases may pass between two stops, so the changes are told in the order of a turn.

    `verb` is that of the hero's move that began them, whose direct effect has been told already.
    """

    def __init__(self, old: Scene, new: Scene, verb: str = "") -> None:
        self.old, self.new, self.verb = old, new, verb
        self.before, self.after, self.scenario = old.state, new.state, new.scenario
        self.gone = self.before["present"] & ~self.after["present"]
        kills = self.after["tally"][_KILLS] - self.before["tally"][_KILLS]
        if kills and old.frame()[0] == "shot" and not self.gone:  # a newcomer has taken its miniature
            self.gone = self.before["present"] & 1 << old.frame()[1]["target"]
        self.fate = "dies" if kills else "is taken off the board"
        self.stayed = list(members(self.before["present"] & ~self.gone))

    def sentences(self) -> Iterator[str]:
        if any(self.before[key] != self.after[key] for key in ("chapter", "tries")):
            yield f"the chapter is {'lost' if self.after['tries'] else 'won'}"
            yield from opening(self.new)
            return
        yield from (f"{self.old.unit(unit)} {self.fate}" for unit in members(self.gone))
        for part in (self._hits, self._heroes, self._cards, self._doors, self._moves, self._goals):
            yield from part()
        for part in (self._end_phase, self._events, self._next):
            yield from part()

    def _gained(self, key: str) -> Iterator[int]:
        return members(self.after[key] & ~self.before[key])

    def _units(self) -> Iterator[tuple[int, Fields, Fields]]:
        return ((unit, self.before["unit"][unit], self.after["unit"][unit]) for unit in self.stayed)

    def _figures(self) -> Iterator[tuple[int, str, Fields, Fields]]:
        for hero in range(len(self.scenario.hero_names)):
            yield hero, self.new.seat(hero), self.before["hero"][hero], self.after["hero"][hero]

    def _hits(self) -> Iterator[str]:
        for unit, was, now in self._units():
            if now["wounds"] > was["wounds"]:
                points = self.scenario.tables.breed[now["breed"]]["kill_points"]
                yield f"{self.old.unit(unit)} has taken {now['wounds']} of {points} kill points"
            if now["prone"] > was["prone"] and max(was["victim"], now["victim"]) < 0:
                yield f"{self.old.unit(unit)} is knocked down"

    def _heroes(self) -> Iterator[str]:
        for hero, name, was, now in self._figures():
            status, earlier = STATUS_NAMES[now["status"]], STATUS_NAMES[was["status"]]
            cause, own = CAUSE_NAMES[now["cause"]], self.verb if hero == self.before["seat"] else ""
            if earlier == "in-play" and now["at"] != was["at"] and own not in ("move", "crawl"):
                yield f"{name} moves to {self.new.square(now['at'])}"
            if was["stage"] < now["stage"] <= LIMITS["stages"]:
                yield f"{name} {_HURTS.get(cause, 'is wounded')}: stage {now['stage']}"
            if status in ("dead", "risen") and earlier == "in-play":
                yield f"{name} dies {_DEATHS[cause]}"
            elif now["prone"] > was["prone"] and not now["grapplers"] and own != "dive":
                yield f"{name} is knocked down"
            if was["shield"] >= 0 > now["shield"] and own != "kick" and was["shield"] in self.stayed:
                yield f"{name} lets go of the meat shield"

    def _cards(self) -> Iterator[str]:
        cards = zip(self.before["card"][: self.before["cards"]], self.after["card"], strict=False)
        for was, now in cards:
            if was["holder"] == now["holder"] or was["kind"] != now["kind"]:
                continue
            card = self.scenario.card_names[now["kind"]]
            if now["holder"] == LYING:
                yield f"the {card} lies at {self.new.square(now['at'])}"
            elif was["holder"] == LYING and now["holder"] >= 0:
                yield f"{self.new.seat(now['holder'])} picks up the {card}"
            elif was["rounds"] and not now["rounds"] and self.verb != "throw":
                yield f"{self.new.seat(was['holder'])} spends the {card}'s last round"

    def _door(self, door: int) -> str:
        square, side = self.scenario.plan.doors[door]
        return f"the door at {self.new.square(square)} {DIRECTIONS[side]}"

    def _doors(self) -> Iterator[str]:
        told = self.after["destroyed"]
        for event in self._gained("events_done"):
            told |= self.scenario.tables.event[event]["opens"]
        yield from (f"{self._door(door)} is destroyed" for door in self._gained("destroyed"))
        for door in members(self.before["closed"] & ~self.after["closed"] & ~told):
            if self.verb != "open":
                yield f"an infected opens {self._door(door)}"

    def _moves(self) -> Iterator[str]:
        for unit, was, now in sorted(self._units(), key=lambda found: self.after["order"][found[0]]):
            if now["victim"] > was["victim"]:
                yield f"{self.old.unit(unit)} takes {self.new.seat(now['victim'])} down"
            elif now["victim"] < was["victim"]:
                yield f"{self.old.unit(unit)} lets go, and ends at {self.new.square(now['at'])}"
            elif now["at"] != was["at"] and now["holder"] < 0:
                yield f"{self.old.unit(unit)} moves to {self.new.square(now['at'])}"
        for unit in members(self.after["present"]):
            if unit not in self.stayed:
                now = self.after["unit"][unit]
                grapple = f", and takes {self.new.seat(now['victim'])} down" if now["victim"] >= 0 else ""
                yield f"a new {self.new.breed(unit)} comes to {self.new.square(now['at'])}{grapple}"

    def _goals(self) -> Iterator[str]:
        names = self.scenario.goal_names
        for goal in members(self.after["goals_started"]):
            if self.after["timer"][goal] != self.before["timer"][goal]:
                yield f"goal {names[goal]}: {counted(self.after['timer'][goal], 'end phase')} to go"
        yield from (f"goal done: {names[goal]}" for goal in self._gained("goals_done"))
        for _, name, was, now in self._figures():
            if now["score"] > was["score"] and self.scenario.mode == "agent-z":
                yield f"{name} has {counted(now['score'], 'objective')}"

    def _end_phase(self) -> Iterator[str]:
        for _, name, was, now in self._figures():
            if STATUS_NAMES[now["status"]] == "risen" != STATUS_NAMES[was["status"]]:
                yield f"{name} has risen as a newborn"
        for unit, was, now in self._units():
            if now["prone"] < was["prone"] and max(was["victim"], now["victim"]) < 0:
                yield f"{self.old.unit(unit)} stands up"
        if self.after["turn"] > self.before["turn"]:
            yield f"turn {self.after['turn']}"
        for _, name, was, now in self._figures():
            if STATUS_NAMES[was["status"]] == "waiting" and STATUS_NAMES[now["status"]] == "in-play":
                yield f"{name} enters at {self.new.square(now['at'])}"

    def _events(self) -> Iterator[str]:
        for number in self._gained("events_done"):
            event = self.scenario.tables.event[number]
            doors = {"opens": event["opens"], "is sealed": event["seals"], "is unsealed": event["unseals"]}
            for words, bits in doors.items():
                yield from (f"event: {self._door(door)} {words}" for door in members(bits))
            if event["spawn_table"] >= 0:
                yield "event: a new spawn table is in force"
            if event["arrival"]["point"] != ARRIVALS["nothing"]:
                yield f"event: the next spawn phase brings {arrival_words(self.new, event['arrival'])}"
        for room in self._gained("active"):
            yield f"the room at {self.new.square(self.scenario.plan.rooms.find(room))} becomes active"

    def _next(self) -> Iterator[str]:
        hero = self.after["acting"]["hero"]
        if self.after["result"] and not self.before["result"]:
            result, cause = result_name(self.scenario, self.after["result"]), CAUSE_NAMES[self.after["cause"]]
            yield f"{_RESULTS.get(str(result), f'{capital(str(result))} wins')}: {_CAUSES.get(cause, cause)}"
        elif hero >= 0 and (hero, self.after["turn"]) != (self.before["acting"]["hero"], self.before["turn"]):
            yield f"{self.new.seat(hero)} acts, with {self.after['hero'][hero]['ap']} AP"
