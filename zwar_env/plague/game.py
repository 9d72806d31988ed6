"""`Game` for Zombie Plague: the words for its moves and positions."""

from typing import Any, cast

from ..core.squares import DIRECTIONS, NORTH, SIDE_OFFSETS, STRIDE, WEST
from ..core.values import members, repeated
from ..game.game import MoveDetails
from ..kit.game import Fields, KitGame, appraised
from .level import PlagueLevel
from .ruleset import HUMAN_VERBS, PLAIN_VERBS, RULESET, SIDE_VERBS, VIEW, ZOMBIE_VERBS
from .text.events import EVENTS
from .text.refusals import why_not

FATES = ("living", "killed", "risen")
_SPOKEN = {"bite": "attack", "rouse": "activate", "card": "play", "item": "with"}
_SQUARE_VERBS = {"target": "target", "put-down": "put", "place": "place"}


class PlagueGame(KitGame):
    __slots__ = ()

    TITLE = "Zombie Plague"
    EVENTS = EVENTS
    REASONS = {  # noqa: RUF012
        "car": "they drove off in the car",
        "barricades": "the house is barricaded, with no zombie inside",
        "all-dead": "all the humans are dead",
    }
    STATUS = {  # noqa: RUF012
        "zombie limit": "Most zombies on the board: {}",
        "search cards": "Cards left to find by searching: {}",
        "card": "The zombie player's card this turn: {}",
        "AP erecting": "AP spent on building the barricade at {rest}: {}",
        "AP removing": "AP spent on removing the barricade at {rest}: {}",
    }
    CARD_VERBS = ("play",)
    DEMANDS = {  # noqa: RUF012
        "human": "must choose an action",
        "item": "must choose an item",
        "target": "must choose where to throw",
        "reroll": "may reroll",
        "put-down": "must put the wounded human down",
        "part": "must choose the part of the sheet on which to place a zombie",
        "place": "must place a zombie",
        "zombie": "must choose an action for the zombies",
    }

    def _focus(self, state: Fields) -> int:
        return cast(PlagueLevel, self.level).focus(state)

    def _square(self, state: Fields, verb: str, index: int) -> str | None:
        """The square that an id is about, if there is one."""
        site, mission = self.scenario.site, self.scenario.mission
        if verb in ZOMBIE_VERBS and state["present"] >> index & 1:
            return site.name(state["zombie"][index]["at"])
        if verb in HUMAN_VERBS and index < mission["humans"]:
            return site.name(state["human"][index]["at"])
        if verb == "leave" and index < mission["car_doors"]:
            return site.name(mission["car_door"][index])
        if verb == "part" and (part := mission["part"][state["sheet"]][index])["rows"]:
            return site.name(part["centre"])
        if verb in SIDE_VERBS:
            return site.name(self._focus(state) + SIDE_OFFSETS[index])
        if verb == "square":
            y, x = divmod(self._focus(state), STRIDE)
            y, x = y + index // VIEW - VIEW // 2, x + index % VIEW - VIEW // 2
            return site.name(y * STRIDE + x) if 0 <= x < site.width and 0 <= y < site.height else None
        return None

    def _move(self, state: Fields, verb: str, index: int) -> str:
        if verb in PLAIN_VERBS:
            return verb
        if verb in SIDE_VERBS:
            return f"{verb} {DIRECTIONS[index]}"
        if (names := self.scenario.names.get("human" if verb in HUMAN_VERBS else verb)) is not None:
            subject = names[index] if index < len(names) else None
        else:
            subject = self._square(state, verb, index)
        if verb == "square":
            verb = _SQUARE_VERBS.get(RULESET.decisions[state["head"]["decision"]], verb)
        return f"{_SPOKEN.get(verb, verb)} {subject or f'#{index}'}"

    def _details(self, state: Fields, verb: str, index: int) -> MoveDetails:
        cost, odds = cast(PlagueLevel, self.level).quote(state, RULESET.layout.actions[verb][index])
        return appraised(cost, self._square(state, verb, index), odds, f"{cost} AP" if cost else "")

    def _why_not(self, state: Fields, move: str) -> str | None:
        return why_not(self.scenario, state, move) if self.decision == "human" else None

    def _humans(self, state: Fields) -> dict[str, Fields]:
        site, names = self.scenario.site, self.scenario.names
        return {
            name: {
                "at": site.name(human["at"]),
                "lives": human["lives"],
                "ap": human["ap"],
                "fate": FATES[human["fate"]],
                "items": repeated(names["item"], human["held"]),
                "searched": [
                    site.name(self.scenario.mission["search"][n]) for n in members(human["searched"])
                ],
                "carried": state["carried"] == number,
                **{flag: bool(human[flag]) for flag in ("aboard", "sacrificed", "aimed")},
            }
            for number, (name, human) in enumerate(zip(names["human"], state["human"], strict=False))
        }

    def _zombies(self, state: Fields) -> list[Fields]:
        acting = RULESET.decisions[state["head"]["decision"]] == "zombie"
        return [
            {
                "at": self.scenario.site.name(state["zombie"][number]["at"]),
                "ap": state["zombie"][number]["ap"],
                "recent": bool(state["recent"] >> number & 1),
                "active": acting and number == state["active"],
            }
            for number in members(state["present"])
        ]

    def _edges(self, state: Fields) -> dict[str, str]:
        site = self.scenario.site
        edges = {
            site.edge_name(*site.gates[gate]): "double barricade"
            if state["doubled"] >> gate & 1
            else "barricade"
            for gate in members(state["barred"])
        }
        for side, rows in zip((NORTH, WEST), state["breach"], strict=True):
            for y, row in enumerate(rows):
                edges |= {site.edge_name(y * STRIDE + x, side): "destroyed wall" for x in members(row)}
        return edges

    def _marks(self, humans: dict[str, Fields]) -> dict[str, str]:
        site, mission = self.scenario.site, self.scenario.mission
        marks = {site.name(door): "car door" for door in mission["car_door"][: mission["car_doors"]]}
        for square in map(site.name, mission["search"][: mission["searches"]]):
            done = any(square in human["searched"] for human in humans.values())
            marks[square] = "searched" if done else "search"
        return marks | {human["at"]: "body" for human in humans.values() if human["fate"] == "killed"}

    def _position(self, state: Fields, seat: str | None) -> Fields:
        site, cards = self.scenario.site, self.scenario.names["card"]
        humans, zombies = self._humans(state), self._zombies(state)
        status: dict[str, Any] = {"zombie limit": state["zombie_limit"], "search cards": sum(state["deck"])}
        if state["played"]:
            status["card"] = cards[state["played"] - 1]
        for gate, edge in enumerate(site.gates):
            for work in ("erecting", "removing"):
                if state[work][gate]:
                    status[f"AP {work} {site.edge_name(*edge)}"] = state[work][gate]
        hand = repeated(cards, state["hand"])
        return {
            "humans": humans,
            "zombies": zombies,
            "figures": [
                *(_human_figure(name, human) for name, human in humans.items() if human["fate"] == "living"),
                *map(_zombie_figure, zombies),
            ],
            "marks": self._marks(humans),
            "edges": self._edges(state),
            "status": status,
            "hand_sizes": {"director": len(hand)},
            **({"hand": hand} if seat == "director" else {}),
        }


def _human_figure(name: str, human: Fields) -> Fields:
    health = [f"lives {human['lives']}", f"{human['ap']} AP"] if human["lives"] else ["unconscious"]
    flags = [flag for flag in ("aboard", "carried", "sacrificed", "aimed") if human[flag]]
    figure = {"name": name, "kind": "human", "team": "heroes", "at": human["at"], "prone": not human["lives"]}
    return figure | {"notes": [*health, *flags, *human["items"]]}


def _zombie_figure(zombie: Fields) -> Fields:
    kind = "recently dead" if zombie["recent"] else "zombie"
    notes = ["acting", f"{zombie['ap']} AP"] if zombie["active"] else []
    figure = {"name": kind, "kind": kind, "team": "director", "at": zombie["at"], "notes": notes}
    return figure | {"active": zombie["active"]}
