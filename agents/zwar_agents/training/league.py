"""The league: scripted styles and frozen copies of the learners, rated, and drawn by how hard they are."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from zwar_env.envs.runner.policy import Player, resolve_player

from ..checkpoint import NetworkPolicy, read_checkpoint
from ..evaluation.evaluation import evaluate, seed_list
from ..evaluation.ratings import Tally, ratings
from ..policies.names import WEIGHTS
from .learner import Learner

DRAWS = 12  # opponents in one line-up, of which each episode meets one
LEAST_WEIGHT = 0.02  # so that the learner keeps what it knows against those whom it always beats


class Member(NamedTuple):
    name: str
    side: str
    player: str | None = None  # as `opponent` names it; None for a frozen copy
    steps: int = 0


class League:
    """One learner whose rivals are of its own side, or a learner for each of two sides."""

    def __init__(self, folder: Path, learners: Sequence[Learner]) -> None:
        self.folder, self.learners = folder / "league", learners
        self.config, self.inputs = learners[0].config, learners[0].inputs
        self.members = [
            Member(name if len(learners) == 1 else f"{name} ({side})", side, name)
            for learner in learners
            for side in [learner.games.runner.bench.sides[1]]
            for name in dict.fromkeys(learner.config.opponent)
        ]
        self.matches: list[Tally] = []
        self.rounds = 0
        self.earlier: list[dict[str, Any]] = []  # the standings under other rules or opponents
        self._players: dict[str, Player] = {}

    def is_due(self, used: float) -> bool:
        """The first copies are frozen as PPO begins or soon after, and the last when the budget is spent."""
        snapshots, imitation = self.config.snapshots, self.config.imitation
        if self.rounds >= snapshots or self.members[-1].steps == self.learners[-1].steps:
            return False
        first = imitation or 1 / snapshots
        return used >= 1 - (1 - first) * ((snapshots - 1 - self.rounds) / max(1, snapshots - 1))

    def freeze(self, seconds: float) -> None:
        """Admit a copy of each learner."""
        copies = [
            Member(f"{learner.config.side}-{self.rounds + 1:02}", learner.config.side, None, learner.steps)
            for learner in self.learners
        ]
        for learner, copy in zip(self.learners, copies, strict=True):
            learner.save(self.folder / copy.name, seconds)
        members = self.members + copies
        matches = self.matches + self._round(members, self.rounds)
        # All at once, so that Ctrl-C saves no half of a round.
        self.members, self.matches, self.rounds = members, matches, self.rounds + 1

    def _round(self, members: Sequence[Member], number: int) -> list[Tally]:
        """Each learner's latest copy against every rival who joined before it, on training seeds."""
        seeds, matches = seed_list(self.config.league_episodes, number, reserved=False), []
        for place, learner in enumerate(self.learners, len(members) - len(self.learners)):
            copy = members[place]
            for rival in _rivals(members[:place], learner):
                options = self.inputs.env_options(learner.config)
                options["opponent"] = self._player(rival)
                played = evaluate(self._player(copy), side=copy.side, seeds=seeds, **options)
                matches.append(Tally(copy.name, rival.name, played.wins, played.draws, played.losses))
        return matches

    def end_period(self, period: Mapping[str, Any]) -> None:
        """Set the matches aside: they say nothing of other rules or opponents."""
        if self.matches:
            self.earlier.append({**period, **self._table()})
            self.matches = []

    def rate_if_unrated(self) -> None:
        """After `end_period`, the latest round is played again, which takes in every member."""
        if self.rounds and not self.matches:
            self.matches = self._round(self.members, self.rounds - 1)

    def weights(self, learner: Learner) -> dict[Member, float]:
        """Each rival's chance to be drawn: the square of its score against the learner's latest copy."""
        latest = f"{learner.config.side}-{self.rounds:02}"
        scores = {match.opponent: 1 - match.score for match in self.matches if match.player == latest}
        scores |= {match.player: match.score for match in self.matches if match.opponent == latest}
        rivals = _rivals(self.members, learner)
        hardness = [max(LEAST_WEIGHT, scores.get(rival.name, 0.5) ** 2) for rival in rivals]
        frozen = np.array([rival.player is None for rival in rivals])
        weights = np.array(hardness)
        if frozen.any():
            weights[frozen] *= self.config.self_play / weights[frozen].sum()
            weights[~frozen] *= (1 - self.config.self_play) / weights[~frozen].sum()
        return dict(zip(rivals, (weights / weights.sum()).tolist(), strict=True))

    def seat_opponents(self, learner: Learner) -> None:
        """Draw the opponents of the episodes that begin from now on."""
        weights = self.weights(learner)
        random = np.random.default_rng([self.config.seed, learner.steps])
        drawn = [
            list(weights)[index] for index in random.choice(len(weights), DRAWS, p=list(weights.values()))
        ]
        # A network is quick only on many games at once, so the first copy drawn stands in for the others.
        # Each one's share of all episodes stays as it is.
        copy = next((member for member in drawn if member.player is None), drawn[0])
        learner.games.set_players(
            opponent=[self._player(member if member.player else copy) for member in drawn]
        )

    def _player(self, member: Member) -> Player:
        if member.name not in self._players:
            level = self.learners[0].level
            player: Player
            if member.player is None:
                network, _ = read_checkpoint(self.folder / member.name / WEIGHTS, level.ruleset)
                player = NetworkPolicy(network, member.steps)
            else:
                player = resolve_player(self.inputs.player(member.player, member.side), level, member.side)
            self._players[member.name] = player
        return self._players[member.name]

    def standings(self) -> dict[str, Any]:
        """Plain data: the members with their ratings, and every match."""
        rules_version = self.learners[0].level.ruleset.rules_version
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


def _rivals(members: Sequence[Member], learner: Learner) -> list[Member]:
    return [member for member in members if member.side == learner.games.runner.bench.sides[1]]
