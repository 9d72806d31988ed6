"""What a policy thinks of its choices."""

import numpy as np

from zwar_env import Game
from zwar_env.envs.runner.policy import Assessor, Observations, Policy
from zwar_env.replays import Advice

TOP_CHOICES = 5


def assess(player: str | Policy, observations: Observations, games: list[Game]) -> list[Advice | None]:
    """A policy's top choices and value in each row's game, if it offers them."""
    if not isinstance(player, Assessor):
        return [None] * len(games)
    probabilities, values = player.assess(observations)
    advice: list[Advice | None] = []
    for row, (game, chances) in enumerate(zip(games, np.asarray(probabilities, float), strict=True)):
        best = sorted(game.legal_actions(), key=chances.__getitem__, reverse=True)[:TOP_CHOICES]
        choices = {game.action_name(action): round(float(chances[action]), 4) for action in best}
        advice.append(Advice(choices, None if values is None else round(float(np.asarray(values)[row]), 4)))
    return advice
