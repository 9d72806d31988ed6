"""What stands in the way of a hero's action that the engine has refused.

Each method returns a cause that holds in the position, or None if it finds none.
"""

from itertools import pairwise
from typing import TYPE_CHECKING, Any

from zwar_env.core.squares import DIRECTIONS, OFFSETS

from ..enums import PERK_NAMES, TRAITS
from .notation import BLOCKS
from .queries import action_cost
from .verbs import ATTACKS, HERO_VERBS, STEPS, VERBS

if TYPE_CHECKING:
    from ..game import ZWarGame

_OFFSETS = dict(zip(DIRECTIONS, OFFSETS, strict=True))


class Causes:
    """The causes for the hero who is to act, from the game and its snapshot."""

    def __init__(self, game: "ZWarGame", state: dict[str, Any]) -> None:
        self.game, self.state, self.plan = game, state, game.scenario.plan
        self.name = state["seat"]
        self.hero = state["heroes"][self.name]
        self.figures = {unit["at"] for unit in state["infected"]}
        self.figures |= {
            hero["at"] for hero in state["heroes"].values() if hero["status"] in ("in-play", "dead")
        }
        self.spawn_points = {self.plan.name(square) for square in game.scenario.tables.spawn_point}

    def of_action(self, verb: str, argument: str) -> str | None:
        if verb not in HERO_VERBS:
            return self.of_staying() if verb == "end" and not argument else None
        hero, cost, despite = self.hero, self._cost(verb, argument), VERBS[verb].despite
        if hero["grapplers"] and "grapple" not in despite:
            return f"{self.name} is locked in a grapple"
        if hero["prone"] and not hero["grapplers"] and "prone" not in despite:
            return f"{self.name} is prone"
        if hero["shield"] and "shield" not in despite:
            return f"{self.name} holds a meat shield"
        if hero["ap"] < cost:
            return f"it costs {cost} AP and {self.name} has {hero['ap']}"
        step = self._cost("crawl" if hero["prone"] and verb != "stand" else "move")
        spent = cost > 0 and hero["ap"] < cost + step and not VERBS[verb].leaves and argument != "turbo"
        return (
            ((spent or verb == "alert") and self.of_staying())
            or self._of_verb(verb, argument)
            or (verb in ("close", "shield", "face") and self.of_staying())
            or f"{verb} needs {VERBS[verb].needs}"
        )

    def of_staying(self) -> str | None:
        may_stay = {"end", "stop"} & set(self.game.legal_moves())
        return None if may_stay else self._of_ending_on(self.hero["at"])

    def of_step(self, verb: str, argument: str) -> str | None:
        direction, start = argument.upper(), self.hero["at"]
        if direction not in (*_OFFSETS, "STAIRS"):
            return f"{argument!r} is not a direction; they are {', '.join(_OFFSETS)} and stairs"
        route = [start]
        for _ in range(VERBS[verb].squares):
            square = self._beside(route[-1], direction)
            if square is None:
                return (
                    f"there are no stairs on {route[-1]}" if direction == "STAIRS" else "a wall is in the way"
                )
            if square in self.figures and square != self.hero["shield"]:
                return f"{square} is occupied"
            route.append(square)
        skinny = "skinny" in self.hero["perks"] and verb != "sweep"
        for square, other in pairwise(route):
            # Skinny allows only some of the diagonals that smell takes, so it hides the cause of the rest.
            if self.game.distance(square, other, "smell" if skinny else "steps") != 1:
                if len(direction) == 2:
                    return "a diagonal step may not cross a wall, corner or doorway"
                door = self._door(square, direction)
                return f"the door is {door}" if door else "a wall is in the way"
        if self.state["decision"] == "sprint":
            left = self.hero["ap"] + self.state["activation"]["sprint"] - 1
        else:
            left = 0 if self.state["decision"] == "reaction" else self.hero["ap"] - self._cost(verb, argument)
        stranded = verb != "sweep" and left < (2 if verb in ("crawl", "dive") else 1)
        return self._of_ending_on(route[-1]) if stranded else None

    def of_attack(self, verb: str, argument: str) -> str | None:
        start, heroes = self.hero["at"], self.state["heroes"].values()
        try:
            square = self.plan.name(self.plan.square(argument.partition("#")[0]))
        except ValueError as error:
            return str(error)
        grapples = {unit["at"] for unit in self.state["grapplers"]}
        targets = grapples | {unit["at"] for unit in self.state["infected"]}
        if self.game.scenario.mode == "agent-z":
            targets |= {hero["charge"] for hero in heroes} | {hero["at"] for hero in heroes} - {start}
        if verb != "throw" and square not in targets:
            return f"there is no target on {square}"
        if self.hero["grapplers"] and square != start:
            return f"{self.name} is locked in a grapple, and may attack only the grapplers"
        distance = self.game.distance(start, square, "range")
        if distance is None:
            return f"{square} is on another floor"
        if verb == "melee":
            if distance > 1:
                return f"{square} is out of reach"
            blocked = distance and self.game.distance(start, square, "steps") != 1
            return "a blow may not cross a wall, closed door, corner or doorway" if blocked else None
        if verb != "execute" and (cause := self._of_weapon(verb, square, distance)):
            return cause
        if not self.game.in_sight(start, square, figures=False):
            return f"a wall or closed door blocks the line of sight to {square}"
        if verb != "throw" and not self.game.in_sight(start, square) and not self.hero["shield"]:
            return f"a standing figure blocks the line of sight to {square}"
        if verb != "throw" and square in grapples and distance > 1 and self.game.scenario.mode != "agent-z":
            return "another hero's grapplers can be attacked only from the next square"
        return None

    def _cost(self, verb: str, argument: str = "") -> int:
        if verb == "use" and argument in self.hero["perks"]:
            return action_cost(self.game, BLOCKS["perk"][PERK_NAMES.index(argument)])
        block = VERBS[verb].block or verb
        return action_cost(self.game, BLOCKS[block].start) if block in BLOCKS else 0

    def _of_verb(self, verb: str, argument: str) -> str | None:
        if verb in STEPS:
            ready = {"crawl": self.hero["prone"], "sweep": self.hero["grapplers"]}.get(verb, True)
            return self.of_step(verb, argument) if ready else None
        if verb in ATTACKS:
            return self.of_attack(verb, argument)
        if VERBS[verb].takes == "door" and argument.upper() in DIRECTIONS[:4]:
            door = self._door(self.hero["at"], argument.upper())
            if door != ("open" if verb == "close" else "closed"):
                return f"the door is {door}" if door else "there is no door on that side"
        if verb in ("give", "take"):
            return self._of_exchange(verb, *argument.partition(" ")[::2])
        if verb in ("equip", "pair", "use"):
            return self._of_card(verb, argument)
        return self._of_search() if verb == "search" else None

    def _of_ending_on(self, square: str) -> str | None:
        return f"a hero may not end on the spawn point {square}" if square in self.spawn_points else None

    def _of_weapon(self, verb: str, square: str, distance: int) -> str | None:
        scenario, active = self.game.scenario, self.hero["active"]
        trait, description = VERBS[verb].weapon
        gear = scenario.tables.gear[scenario.card_names.index(active[0])] if active else None
        if gear is None or not gear["traits"] & TRAITS[trait] or (verb == "dual" and len(active) < 2):
            return f"{self.name} has no active {description}"
        reach = min(gear["range"], self.state["effects"].get("darkness", gear["range"]))
        if distance > reach:
            return f"{square} is {distance} squares away, and the {active[0]} reaches {reach}"
        if verb == "burst" and self.hero["ammo"].get(active[0], 0) < 3:
            return "a burst needs three rounds"
        return None

    def _of_card(self, verb: str, card: str) -> str | None:
        hero = self.hero
        if card not in (*hero["kit"], *hero["perks"], "none", ""):
            return f"{self.name} has no {card!r}"
        if verb == "equip" and hero["changes"] > ("quick-draw" in hero["perks"]):
            return f"{self.name} has no change of weapon left this turn"
        if hero["power_uses"].get(card) == 0:
            return f"all three uses of {card} are spent"
        return f"{card} is already in force" if card in hero["powers"] else None

    def _of_exchange(self, verb: str, other: str, card: str) -> str | None:
        heroes = self.state["heroes"]
        if self.game.scenario.mode == "agent-z":
            return "Agents do not exchange gear"
        if other == self.name or other not in heroes or heroes[other]["status"] != "in-play":
            return f"there is no other hero {other!r} in play"
        giver = self.name if verb == "give" else other
        if heroes[other]["grapplers"]:
            return f"{other} is locked in a grapple"
        if self.game.distance(self.hero["at"], heroes[other]["at"], "steps") != 1:
            return f"{other} is not one step away"
        if heroes[giver]["gave"]:
            return f"{giver} has already given a card this turn"
        if card in heroes[giver]["loot"]:
            return "loot may not be exchanged"
        if card and card not in heroes[giver]["kit"]:
            return f"{giver} has no {card!r}"
        used = card and heroes[giver]["used"].count(card) == heroes[giver]["kit"].count(card)
        return f"the {card} has been used this turn" if used else None

    def _of_search(self) -> str | None:
        def room(square: str) -> int:
            return self.plan.rooms[self.plan.square(square)]

        here = room(self.hero["at"])
        if here in map(room, self.state["searched"]):
            return "the room has been searched"
        if here and any(
            room(unit["at"]) == here for unit in self.state["infected"] + self.state["grapplers"]
        ):
            return "there are infected in the room"
        return None

    def _beside(self, square: str, direction: str) -> str | None:
        """The square in that direction, walls aside, if a figure could stand there."""
        start = self.plan.square(square)
        if direction == "STAIRS":
            return next(
                (self.plan.name(sum(ends) - start) for ends in self.plan.stairs if start in ends), None
            )
        try:
            other = self.plan.name(start + _OFFSETS[direction])
            return other if self.game.distance(square, other, "range") == 1 else None
        except ValueError:
            return None

    def _door(self, square: str, side: str) -> str | None:
        try:
            return str(list(self.state["doors"].values())[self.plan.door(f"{square} {side}")])
        except ValueError:
            return None
