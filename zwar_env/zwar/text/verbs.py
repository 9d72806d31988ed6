"""The verbs of the move notation, as data/verbs.toml declares them. Their costs are in ap_table.pxd."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..scenario.built_in import card_data


class Verb(NamedTuple):
    # What follows the verb. The first three are directions, and a figure is a hero or an infected's square.
    takes: Literal["step", "door", "side", "target", "square", "hero", "figure"] | None = None
    block: str = ""  # of the action ids that give its cost, where that has another name
    squares: int = 1  # how far its direction reaches
    leaves: bool = False  # whether it takes the hero off their square
    despite: Sequence[Literal["grapple", "prone", "shield"]] = ()  # hindrances that leave it open
    weapon: Sequence[str] = ()  # the trait that it needs of the active weapon, and words for such a weapon
    told: str = ""  # in the log, with the rest of the move for {}; left out, only its effects are told
    needs: str = ""  # beside its AP, for a refusal that finds no single cause


VERBS = {name: Verb(**keys) for name, keys in card_data("verbs").items()}


def verbs_taking(*kinds: str) -> tuple[str, ...]:
    return tuple(name for name, verb in VERBS.items() if verb.takes in kinds)


HERO_VERBS = tuple(name for name, verb in VERBS.items() if verb.needs)
STEPS = verbs_taking("step")
ON_A_TARGET = verbs_taking("target")
ATTACKS = (*ON_A_TARGET, "throw")
