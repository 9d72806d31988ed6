"""What a step has to say beside observations and rewards."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zwar_env.core.batch.batch import FACTS, Batch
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
        self.events = ruleset.events
        self.own = {} if one_learner else {f"own_{name}": place for name, place in self.events.items()}
        keys = [*self.facts, "scenario", "seed", "result", "is_success", *self.own]
        self.keys = dict.fromkeys([*keys, *("_" + key for key in keys if key != "pool_index")])
        # Index -1 gives None, as the name of a level from outside the pool.
        # Such a level's seats go by the names that they first have in the pool.
        self.causes = ruleset.causes
        self.scenarios = [*(level.name for level in pool), None]
        self.seats: list[dict[int, str]] = [{} for _ in self.scenarios]
        for row, level in [*enumerate(pool), *((-1, level) for level in reversed(pool))]:
            for seat in level.seats:
                self.seats[row][seat.number] = seat.name

    def episode(self, batch: Batch, game: int, column: int = 0) -> Info:
        """The last info of one game, for one column of the rewards."""
        info = self._named(
            batch.facts[:, game].tolist(), batch.seeds.item(game), batch.results.item(game, column)
        )
        info["cause"] = TRUNCATED if batch.truncated[game] else self.causes[info["cause"]]
        return info | {name: batch.seat_counts.item(place, game, column) for name, place in self.own.items()}

    def so_far(self, batch: Batch, cause: str) -> Info:
        """The keys of a last info, for the episode that is under way in a batch of one."""
        facts = [*batch.facts_so_far(0), *batch.counts()[:, 0].tolist()]
        return self._named(facts, batch.episode(0)[1], 0.0) | {"cause": cause}

    def _named(self, facts: list[int], seed: int, result: float) -> Info:
        info: Info = dict(zip(self.facts, facts, strict=True))
        level = info.pop("pool_index")
        info["scenario"], info["seat"] = self.scenarios[level], self.seats[level].get(info["seat"])
        info["seed"], info["result"], info["is_success"] = seed, result, result > 0
        return info

    def episodes(self, batch: Batch) -> Info:
        """The same for all games, as arrays with Gymnasium's masks: `_length` marks those that ended.

        It goes game by game, since few end in a step, and a step pushes NumPy's code out of the cache.
        """
        ended, opposed, won, episodes = batch.endings()
        info: Info = dict.fromkeys(self.keys, ended)  # all but the masks are replaced
        # A strict zip would run off the array's end, and NumPy is slow to word the error that stops it.
        info.update(zip(self.facts, batch.facts.copy(), strict=False))
        del info["pool_index"]
        games = len(ended)
        causes, scenarios, seats = np.empty(games, object), np.empty(games, object), np.empty(games, object)
        for game, level, seat, truncated in episodes:
            causes[game] = TRUNCATED if truncated else self.causes[info["cause"].item(game)]
            scenarios[game], seats[game] = self.scenarios[level], self.seats[level].get(seat)
        info["cause"], info["scenario"], info["seat"] = causes, scenarios, seats
        info["seed"] = batch.seeds.copy()
        info["result"] = (batch.results[:, 0] if self.one_learner else batch.results).copy()
        info["is_success"], info["_opponent"] = won, opposed
        if self.own:
            counts = batch.seat_counts.copy()
            info.update({name: counts[place] for name, place in self.own.items()})
        return info

    def running(self, batch: Batch) -> dict[str, NDArray[np.int32]]:
        """The counts of every game as it stands."""
        counts = dict(zip(self.counts, batch.counts(), strict=True))
        del counts["cause"]
        return counts

    def by_seat(self, batch: Batch, numbers: Sequence[int]) -> dict[str, NDArray[np.int32]]:
        """Each event's count as games x these seats."""
        counts = batch.counts_by_seat()[:, :, list(numbers)]
        return {name: counts[place] for name, place in self.events.items()}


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
