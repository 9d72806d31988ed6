"""A masked categorical distribution that never touches an illegal id."""

import numpy as np
import torch
from torch import Tensor


class Choices:
    """The legal actions of a batch as one list: entry `i` is the id `actions[i]` in the row `rows[i]`.

    About one id in thirty is legal, so this is far less work than a softmax over all of them.
    """

    def __init__(self, games: int, rows: Tensor, actions: Tensor, logits: Tensor) -> None:
        self.games, self.rows, self.actions = games, rows, actions
        shifted = logits - self._most(logits.detach()).index_select(0, rows)
        self.log_probs = shifted - self._sum(shifted.exp()).log().index_select(0, rows)

    def _sum(self, entries: Tensor) -> Tensor:
        return entries.new_zeros(self.games).index_add_(0, self.rows, entries)

    def _most(self, entries: Tensor) -> Tensor:
        return entries.new_zeros(self.games).scatter_reduce_(
            0, self.rows, entries, "amax", include_self=False
        )

    def _best(self, scores: Tensor) -> Tensor:
        """MPS has no such maximum of integers, and a float32 holds every id exactly."""
        is_best = scores == self._most(scores).index_select(0, self.rows)
        return self._most(self.actions.float() * is_best).long()

    def mode(self) -> Tensor:
        return self._best(self.log_probs.detach())

    def sample(self, generator: np.random.Generator) -> Tensor:
        """The largest of log-probability plus Gumbel noise is a draw from the distribution."""
        noise = generator.gumbel(size=len(self.rows)).astype(np.float32)
        return self._best(self.log_probs.detach() + torch.as_tensor(noise, device=self.rows.device))

    def log_prob(self, actions: Tensor) -> Tensor:
        """Of one legal action a row."""
        return self._sum(self.log_probs * (self.actions == actions.index_select(0, self.rows)))

    def mean_log_prob(self) -> Tensor:
        """Over each row's legal actions."""
        return self._sum(self.log_probs) / self._sum(torch.ones_like(self.log_probs))

    def divergence_from(self, other: "Choices") -> Tensor:
        """Kullback and Leibler's, from another distribution over the same entries."""
        return self._sum(self.log_probs.exp() * (self.log_probs - other.log_probs))

    def entropy(self) -> Tensor:
        return -self._sum(self.log_probs.exp() * self.log_probs)
