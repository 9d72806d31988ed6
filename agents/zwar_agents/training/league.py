"""The league: scripted styles and frozen copies of the learners, rated, and drawn by how hard they are."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from zwar_env.envs.runner.policy import Player

from ..checkpoint import read_checkpoint
from ..evaluation.evaluation import evaluate, seed_list
from ..evaluation.ratings import Tally, ratings
from ..policies.names import WEIGHTS
from .sides import Side

EXPLOITER = "-exploiter"  # in a member's name
LEAST_WEIGHT = 0.02  # so that the learner keeps what it knows against those whom it always beats


class Member(NamedTuple):
    name: str
    side: str
    player: str | None = None  # as `opponent` names it; None for a frozen copy
    steps: int = 0


class League:
    """One learner whose rivals are of its own side, or a learner for each of two sides."""

    def __init__(self, folder: Path, sides: Sequence[Side]) -> None:
        self.folder, self.sides = folder / "league", sides
        self.config, self.inputs = sides[0].config, sides[0].inputs
        self.members = [
            Member(name if len(sides) == 1 else f"{name} ({_rival_of(side)})", _rival_of(side), name)
            for side in sides
            for name in dict.fromkeys(side.config.opponent)
        ]
        self.matches: list[Tally] = []
        self.rounds = 0
        self.earlier: list[dict[str, Any]] = []  # the standings under other rules or opponents
        self._copies: dict[str, Player] = {}

    def is_due(self, used: float) -> bool:
        """The first copies are frozen as PPO begins or soon after, and the last when the budget is spent."""
        snapshots, imitation = self.config.snapshots, self.config.imitation
        if self.rounds >= snapshots or self.members[-1].steps == self.sides[-1].steps:
            return False
        first = imitation or 1 / snapshots
        return used >= 1 - (1 - first) * ((snapshots - 1 - self.rounds) / max(1, snapshots - 1))

    @property
    def exploiters_share(self) -> float:
        """Of the budget, for each exploiter of the next round. The first and the last round have none."""
        middle = self.config.snapshots - 2
        return self.config.exploiters / (middle * len(self.sides)) if 0 < self.rounds <= middle else 0

    def freeze(self, seconds: float, exploiters: Sequence[Side] = ()) -> None:
        """Admit the exploiters, and then a copy of each learner."""
        number = f"{self.rounds + 1:02}"
        copies = [
            Member(f"{side.name}{EXPLOITER}-{number}", side.name, None, side.steps) for side in exploiters
        ]
        copies += [Member(f"{side.name}-{number}", side.name, None, side.steps) for side in self.sides]
        for side, copy in zip([*exploiters, *self.sides], copies, strict=True):
            side.save(self.folder / copy.name, seconds)
        members = self.members + copies
        matches = self.matches + self._round(members, self.rounds)
        # All at once, so that Ctrl-C saves no half of a round.
        self.members, self.matches, self.rounds = members, matches, self.rounds + 1

    def _round(self, members: Sequence[Member], number: int) -> list[Tally]:
        """Each learner's latest copy against every rival who joined before it, on training seeds."""
        seeds, matches = seed_list(self.config.league_episodes, number, reserved=False), []
        for place, side in enumerate(self.sides, len(members) - len(self.sides)):
            copy = members[place]
            for rival in _rivals(members[:place], side):
                options = self.inputs.env_options(side.config)
                options |= {"opponent": self._player(rival), "num_threads": self.config.thread_count}
                played = evaluate(self._player(copy), side=copy.side, seeds=seeds, **options)
                matches.append(Tally(copy.name, rival.name, played.wins, played.draws, played.losses))
        return matches

    @property
    def exploiters_steps(self) -> int:
        """An exploiter counts on from its learner's steps, which the copy of the same round has."""
        steps = {member.name: member.steps for member in self.members if member.player is None}
        return sum(own - steps[name.replace(EXPLOITER, "")] for name, own in steps.items())

    def end_period(self, period: Mapping[str, Any]) -> None:
        """Set the matches aside: they say nothing of other rules or opponents."""
        if self.matches:
            self.earlier.append({**period, **self._table()})
            self.matches = []

    def rate_if_unrated(self) -> None:
        """After `end_period`, the latest round is played again, which takes in every member."""
        if self.rounds and not self.matches:
            self.matches = self._round(self.members, self.rounds - 1)

    def weights(self, side: Side) -> dict[Member, float]:
        """Each rival's chance to be drawn: the square of its score against the learner's latest copy."""
        latest = f"{side.name}-{self.rounds:02}"
        scores = {match.opponent: 1 - match.score for match in self.matches if match.player == latest}
        scores |= {match.player: match.score for match in self.matches if match.opponent == latest}
        rivals = _rivals(self.members, side)
        hardness = [max(LEAST_WEIGHT, scores.get(rival.name, 0.5) ** 2) for rival in rivals]
        frozen = np.array([rival.player is None for rival in rivals])
        weights = np.array(hardness)
        if frozen.any():
            weights[frozen] *= self.config.self_play / weights[frozen].sum()
            weights[~frozen] *= (1 - self.config.self_play) / weights[~frozen].sum()
        return dict(zip(rivals, (weights / weights.sum()).tolist(), strict=True))

    def seat_opponents(self) -> None:
        """For the episodes that begin from now on."""
        for side in self.sides:
            weights = {member: weight for member, weight in self.weights(side).items() if weight}
            side.env.set_players(opponent=[*map(self._player, weights)], opponent_weights=[*weights.values()])

    def _player(self, member: Member) -> Player:
        if member.player is not None:
            return self.inputs.player(member.player, member.side)
        if member.name not in self._copies:
            checkpoint = read_checkpoint(self.folder / member.name / WEIGHTS, self.inputs.level.ruleset)
            self._copies[member.name] = checkpoint.policy(seed=member.steps)
        return self._copies[member.name]

    def standings(self) -> dict[str, Any]:
        """Plain data: the members with their ratings, and every match."""
        rules_version = self.inputs.level.ruleset.rules_version
        return {"rules_version": rules_version, **self._table(), "earlier": self.earlier}

    def _table(self) -> dict[str, Any]:
        rated = ratings([member.name for member in self.members], self.matches) if self.matches else {}
        return {
            "rounds": self.rounds,
            "members": [member._asdict() | {"rating": rated.get(member.name)} for member in self.members],
            "matches": [match._asdict() for match in self.matches],
        }

    def restore(self, standings: dict[str, Any]) -> None:
        self.rounds, self.earlier = standings["rounds"], list(standings.get("earlier", ()))
        self.members = [Member(*(entry[key] for key in Member._fields)) for entry in standings["members"]]
        self.matches = [Tally(**entry) for entry in standings["matches"]]
        for member in self.members:
            self._player(member)  # so that a lost copy is named now, and not when it is drawn


def _rivals(members: Sequence[Member], side: Side) -> list[Member]:
    return [member for member in members if member.side == _rival_of(side)]


def _rival_of(side: Side) -> str:
    return side.env.runner.bench.sides[1]
