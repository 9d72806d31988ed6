"""What a step has to say beside observations and rewards."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zwar_env.core.batch.batch import FACTS, Batch
from zwar_env.core.batch.storage import SEAT_LIMIT
from zwar_env.core.rules import Level

from ..wrappers.conversion import register_conversions

Info = dict[str, Any]

TRUNCATED = "truncated"  # the cause of an episode that met the step cap

register_conversions()


class Reporter:
    """Turns a batch's report of the episodes that have just ended into infos."""

    def __init__(self, pool: Sequence[Level], one_learner: bool) -> None:
        ruleset = pool[0].ruleset
        self.one_learner = one_learner
        self.counts = ruleset.counts
        self.facts = FACTS + self.counts
        # Index -1 gives None: for games that go on, and for the name of a level from outside the pool.
        # Such a level's seats go by the names that they first have in the pool.
        self.causes = np.array([*ruleset.causes, TRUNCATED, None], object)
        self.scenarios = np.array([*(level.name for level in pool), None], object)
        self.seats = np.full((len(pool) + 1, SEAT_LIMIT + 1), None)
        for row, level in [*enumerate(pool), *((-1, level) for level in reversed(pool))]:
            for seat in level.seats:
                self.seats[row, seat.number] = seat.name

    def episode(self, batch: Batch, game: int, column: int = 0) -> Info:
        """The last info of one game, for one column of the rewards."""
        info = self._named(
            batch.facts[:, game].tolist(), batch.seeds.item(game), batch.results.item(game, column)
        )
        info["cause"] = TRUNCATED if batch.truncated[game] else self.causes[info["cause"]]
        return info

    def so_far(self, batch: Batch, cause: str) -> Info:
        """The keys of a last info, for the episode that is under way in a batch of one."""
        facts = [*batch.facts_so_far(0), *batch.counts()[:, 0].tolist()]
        return self._named(facts, batch.episode(0)[1], 0.0) | {"cause": cause}

    def _named(self, facts: list[int], seed: int, result: float) -> Info:
        info: Info = dict(zip(self.facts, facts, strict=True))
        level = info.pop("pool_index")
        info["scenario"], info["seat"] = self.scenarios[level], self.seats[level, info["seat"]]
        info["seed"], info["result"], info["is_success"] = seed, result, result > 0
        return info

    def episodes(self, batch: Batch, ended: NDArray[np.bool_]) -> Info:
        """The same for all games, as arrays with Gymnasium's masks."""
        info: Info = dict(zip(self.facts, batch.facts.copy(), strict=True))
        going = ended.astype(np.intp)
        going -= 1  # all bits set, so that `|` gives the index -1
        causes = info["cause"] | going
        causes[batch.truncated] = -2
        info["cause"] = self.causes.take(causes)
        levels = info.pop("pool_index")
        info["scenario"] = self.scenarios.take(levels | going)
        info["seat"] = self.seats.take((levels * (SEAT_LIMIT + 1) + info["seat"]) | going)
        info["seed"] = batch.seeds.copy()
        info["result"] = batch.results[:, 0].copy() if self.one_learner else batch.results.copy()
        info["is_success"] = info["result"] > 0
        with_masks(info, ended)["_opponent"] = ended & (info["opponent"] >= 0)
        return info

    def running(self, batch: Batch) -> dict[str, NDArray[np.int32]]:
        """The counts of every game as it stands."""
        counts = dict(zip(self.counts, batch.counts(), strict=True))
        del counts["cause"]
        return counts


@cache
def _mask_names(keys: tuple[str, ...]) -> tuple[str, ...]:
    return tuple("_" + key for key in keys)


def with_masks(info: Info, mask: NDArray[np.bool_]) -> Info:
    info.update(dict.fromkeys(_mask_names(tuple(info)), mask))
    return info


def select(info: Info, games: NDArray[Any]) -> Info:
    """The rows of some games."""
    return {
        key: select(value, games) if isinstance(value, dict) else value[games] for key, value in info.items()
    }
