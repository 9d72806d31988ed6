"""What a tournament found: a win matrix, ratings, and who forfeited."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zwar_env.core.files.documents import printable

from ..evaluation.intervals import independent_wins, wilson_interval
from ..output import aligned
from .outputs import Estimate, Panel
from .workers.chunks import Played


@dataclass(frozen=True)
class Standings:
    """Prints as a table. `played[one, other]` has the games with `one` in the first seat."""

    plan: Mapping[str, Any] = field(repr=False)
    mission: str
    played: Mapping[tuple[str, str], Played] = field(repr=False)

    @property
    def title(self) -> str:
        seeds = f"{self.plan['episodes']} {'tuning' if self.plan['tuning'] else 'reserved'} seeds"
        return printable(f"{self.mission}: each pair plays {seeds} as {' and as '.join(self.plan['seats'])}")

    def results(self, one: str, other: str) -> NDArray[np.int64]:
        """Seats x seeds: 1 where `one` beat `other`, 0 for a draw, and -1 for a loss."""
        first, second = self.played[one, other].evaluation, self.played[other, one].evaluation
        return np.stack([first.results, -second.results])

    def win_rate(self, one: str, other: str) -> Estimate:
        """Over both seats, with Wilson's interval. A draw is no win."""
        won = self.results(one, other) > 0
        return Estimate(float(won.mean()), *wilson_interval(*independent_wins(won, np.indices(won.shape)[1])))

    @cached_property
    def ratings(self) -> dict[str, Estimate]:
        """On the Elo scale, from the best down."""
        from ..evaluation.ratings import ratings_with_intervals  # choix takes a second to import

        names = list(dict.fromkeys([self.plan["anchor"], *self.plan["policies"]]))
        rated = ratings_with_intervals(names, {pair: self.results(*pair) for pair in combinations(names, 2)})
        return {name: Estimate(*rated[name]) for name in sorted(names, key=lambda name: -rated[name][0])}

    @cached_property
    def forfeits(self) -> list[dict[str, Any]]:
        """Each game that a policy lost by a fault."""
        return [
            {
                "policy": fault.policy,
                "opponent": pair[1 - pair.index(fault.policy)],
                "seat": self.plan["seats"][pair.index(fault.policy)],
                "seed": fault.seed,
                "reason": fault.reason,
            }
            for pair, played in self.played.items()
            for fault in played.faults
        ]

    def rows(self) -> list[dict[str, Any]]:
        """One for each policy and opponent, as in results.csv."""
        rows = []
        for one, other in permutations(self.ratings, 2):
            results = self.results(one, other)
            losses, draws, wins = np.bincount(results.ravel() + 1, minlength=3).tolist()
            rows.append(
                {"policy": one, "opponent": other, "games": results.size, "wins": wins, "draws": draws}
                | {"losses": losses, "wins_in_first_seat": int((results[0] > 0).sum())}
                | {"forfeits": sum((f["policy"], f["opponent"]) == (one, other) for f in self.forfeits)}
                | self.win_rate(one, other).fields("win_rate")
                | self.ratings[one].fields("rating")
                | {"scenario": self.mission}
                | {key: self.plan[key] for key in ("episodes", "seed_list", "first_seed", "tuning")}
                | self.plan["versions"]
            )
        return rows

    def summary(self) -> dict[str, Any]:
        """Plain data, as in results.json."""
        ratings = [{"policy": name} | rating.fields("rating") for name, rating in self.ratings.items()]
        return {**self.plan, "ratings": ratings, "results": self.rows(), "forfeits": self.forfeits}

    def panel(self) -> Panel:
        measure = f"Elo rating, with {self.plan['anchor']} at 0"
        return Panel(self.title, measure, list(self.ratings), {"rating": list(self.ratings.values())})

    def __str__(self) -> str:
        names = list(self.ratings)
        table = [["", "Elo, 95% interval", *(f"wins over {rank}" for rank in range(1, len(names) + 1))]]
        notes = []
        for rank, (name, rating) in enumerate(self.ratings.items(), 1):
            rates = ("" if other == name else f"{self.win_rate(name, other).value:.1%}" for other in names)
            elo = "0 (the anchor)" if name == self.plan["anchor"] else rating.signed(1, 0)
            table.append([f"{rank} {name}", elo, *rates])
            if lost := [forfeit for forfeit in self.forfeits if forfeit["policy"] == name]:
                games = 2 * self.plan["episodes"] * (len(names) - 1)
                first = "on the seed {seed}, as {seat} against {opponent}, it {reason}".format_map(lost[0])
                notes.append(printable(f"{name} forfeited {len(lost)} of {games} games; {first}"))
        return "\n\n".join(filter(None, [self.title, aligned(table), "\n".join(notes)]))
