"""The option `reward`: what each kind of event adds to a reward."""

import math
from collections.abc import Collection, Mapping
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from zwar_env.core.batch.storage import SIDE_NAMES
from zwar_env.core.errors import did_you_mean
from zwar_env.core.ruleset import Ruleset

Bounties: TypeAlias = Mapping[str, float] | Mapping[str, Mapping[str, float]] | None

SCOPES = ("", "own_", "rival_")  # as in episodes.pxd


def read_bounties(reward: Bounties, ruleset: Ruleset, sides: Collection[str]) -> list[Any] | None:
    """Weights by side, scope and count. `sides` are those that the caller holds."""
    if reward is None:
        return None
    if not isinstance(reward, Mapping):
        raise TypeError(f"reward must map events to weights, as in {{'kills': 0.1}}, not {reward!r}")
    by_side: Mapping[str, Any] = reward
    if not all(isinstance(weights, Mapping) for weights in reward.values()):
        if len(sides) > 1:
            example = ", ".join(f"{side!r}: {{...}}" for side in sides)
            raise ValueError(f"reward: opposed sides want different things, so give {{{example}}}")
        by_side = dict.fromkeys(sides, reward)
    places = {
        prefix + name: (scope, place)
        for scope, prefix in enumerate(SCOPES)
        for name, place in ruleset.events.items()
    }
    table = np.zeros((len(SIDE_NAMES), len(SCOPES), len(ruleset.counts)))
    for side, weights in by_side.items():
        if side not in sides:
            raise ValueError(f"reward: the caller has no side {side!r}{did_you_mean(str(side), sides)}")
        for name, weight in weights.items():
            if name not in places:
                hint = did_you_mean(str(name), places)
                hint = hint if hint.endswith("?") else f"; the events are {', '.join(ruleset.events)}"
                raise ValueError(f"reward: no event is called {name!r}{hint}")
            if not (isinstance(weight, Real) and math.isfinite(weight)):
                raise ValueError(f"reward: the weight of {name} must be a finite number, not {weight!r}")
            table[(SIDE_NAMES.index(side), *places[name])] = float(weight)
    return table.tolist() if table.any() else None
