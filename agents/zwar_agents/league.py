"""The league: scripted styles and frozen copies of the learners, rated, and drawn by how hard they are."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from zwar_env.envs.policy import Player, resolve_player

from .checkpoint import load_policy
from .evaluation import evaluate, seed_list
from .learner import Learner
from .ratings import Match, ratings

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
        self.config = learners[0].config
        self.members = [
            Member(name if len(learners) == 1 else f"{name} ({side})", side, name)
            for learner in learners
            for side in [learner.games.runner.bench.sides[1]]
            for name in dict.fromkeys(learner.config.opponent)
        ]
        self.matches: list[Match] = []
        self.rounds = 0
        self._players: dict[str, Player] = {}

    def is_due(self, used: float) -> bool:
        """The first copies are frozen as PPO begins or soon after, and the last when the budget is spent."""
        snapshots, imitation = self.config.snapshots, self.config.imitation
        first = imitation or 1 / snapshots
        return self.rounds < snapshots and used >= 1 - (1 - first) * (
            (snapshots - 1 - self.rounds) / max(1, snapshots - 1)
        )

    def freeze(self, seconds: float) -> None:
        """Admit a copy of each learner, and play it against every rival on training seeds."""
        members, matches = [*self.members], [*self.matches]
        seeds = seed_list(self.config.league_episodes, self.rounds, reserved=False)
        for learner in self.learners:
            side = learner.config.side
            frozen = Member(f"{side}-{self.rounds + 1:02}", side, None, learner.steps)
            learner.save(self.folder / frozen.name, seconds)
            for rival in _rivals(members, learner):
                options = learner.config.env_options()
                options["opponent"] = self._player(rival)
                played = evaluate(self._player(frozen), side=side, seeds=seeds, **options)
                matches.append(Match(frozen.name, rival.name, played.wins, played.draws, played.losses))
            members.append(frozen)
        # All at once, so that Ctrl-C saves no half of a round.
        self.members, self.matches, self.rounds = members, matches, self.rounds + 1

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
            self._players[member.name] = (
                load_policy(self.folder / member.name, seed=member.steps, ruleset=level.ruleset)
                if member.player is None
                else resolve_player(member.player, level, member.side)
            )
        return self._players[member.name]

    def standings(self) -> dict[str, Any]:
        """Plain data: the members with their ratings, and every match."""
        rated = ratings([member.name for member in self.members], self.matches) if self.matches else {}
        return {
            "rounds": self.rounds,
            "members": [member._asdict() | {"rating": rated.get(member.name)} for member in self.members],
            "matches": [match._asdict() for match in self.matches],
        }

    def restore(self, standings: dict[str, Any]) -> None:
        self.rounds = standings["rounds"]
        self.members = [Member(*(entry[key] for key in Member._fields)) for entry in standings["members"]]
        self.matches = [Match(**entry) for entry in standings["matches"]]
        for member in self.members:
            self._player(member)  # so that a lost copy is named now, and not when it is drawn


def _rivals(members: Sequence[Member], learner: Learner) -> list[Member]:
    return [member for member in members if member.side == learner.games.runner.bench.sides[1]]
