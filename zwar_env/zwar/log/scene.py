"""A state at one of the engine's stops, with the words for what is in it."""

from ..enums import AGENT_TARGET, FRAME_NAMES
from ..match import ZWarMatch
from ..scenario import Scenario
from ..text.snapshot import Fields, seat_name


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + "s" * (number != 1)


def total(die: int, modifier: int) -> str:
    """Such as "4+2"."""
    return f"{die}{modifier:+d}" if modifier else str(die)


class Scene:
    """`state` holds secrets: whoever reads `hand`, `plots_left` or `seed` from it must not tell them."""

    def __init__(self, match: ZWarMatch) -> None:
        self.match = match
        self.state = match._fields()
        self.scenario: Scenario = match.level.chapters[self.state["chapter"]]

    def frame(self, below: int = 0) -> tuple[str, Fields]:
        """The kind and the fields of the top frame, or of one below it."""
        frame = self.state["frame"][self.state["depth"] - 1 - below]
        return FRAME_NAMES[frame["kind"]], frame

    def seat(self, number: int) -> str:
        name = str(seat_name(self.scenario, number))
        return capital(name) if number < len(self.scenario.hero_names) else f"the {name}"

    def square(self, square: int) -> str:
        return self.scenario.plan.name(square)

    def breed(self, unit: int) -> str:
        return self.scenario.breed_names[int(self.state["unit"][unit]["breed"])]

    def unit(self, unit: int) -> str:
        infected = self.state["unit"][unit]
        if infected["victim"] >= 0:
            return f"the {self.breed(unit)} on {self.seat(infected['victim'])}"
        return f"the {self.breed(unit)} at {self.square(infected['at'])}"

    def target(self, target: int) -> str:
        """An infected by its square, as in a move; an Agent or a charge by name."""
        if target < AGENT_TARGET:
            return self.square(self.state["unit"][target]["at"])
        is_charge, agent = divmod(target - AGENT_TARGET, 2)
        return self.seat(agent) + "'s charge" * is_charge
