"""Generalised advantage estimation, for players who take turns."""

import numpy as np
from numpy.typing import NDArray


def advantages_of(
    players: NDArray[np.int64],
    values: NDArray[np.float32],
    rewards: NDArray[np.float32],
    ended: NDArray[np.bool_],
    gamma: float,
    gae_lambda: float,
) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """Each decision's advantage, and whether it has one. A player's time runs by its own decisions.

    `ended` is steps x games, and `rewards` has a further axis of players. `players` says who decided, and
    with `values` has one more step. A decision has none if the rollout stops before its player's next.
    """
    steps, games, _ = rewards.shape
    advantages, known = np.zeros((steps, games), np.float32), np.zeros((steps, games), bool)
    # By game and player, looking back from that player's next decision.
    following, gains, earned = np.zeros((3, *rewards.shape[1:]), np.float32)
    reached, every = np.zeros(rewards.shape[1:], bool), np.arange(games)
    following[every, players[-1]], reached[every, players[-1]] = values[-1], True
    for step in reversed(range(steps)):
        over, own = ended[step], (every, players[step])
        following[over] = gains[over] = earned[over] = 0
        reached[over] = True
        earned += rewards[step]
        surprise = earned[own] + gamma * following[own] - values[step]
        known[step] = reached[own]
        advantages[step] = (surprise + gamma * gae_lambda * gains[own]) * known[step]
        following[own], gains[own], earned[own], reached[own] = values[step], advantages[step], 0, True
    return advantages, known
