"""Whole games, and a policy that says what it thinks."""

import numpy as np

from zwar_agents.session import Session
from zwar_env import Game


class Opinionated:
    """Prefers the highest legal id."""

    def __init__(self, view="local"):
        self.view = view

    def assess(self, observations):
        weights = observations["action_mask"] * np.arange(1.0, observations["action_mask"].shape[1] + 1)
        return weights / weights.sum(1, keepdims=True), np.full(len(weights), 0.25)

    def act(self, observations, games, starts):
        return self.assess(observations)[0].argmax(1)


def played(scenario, seed=0, player="scripted", decisions=10**6, **options):
    """A session in which one player has made so many decisions, or finished the game."""
    session = Session(Game(scenario, seed, log=True, **options), {}, others=player)
    for _ in range(decisions):
        if not session.advance():
            break
    return session
