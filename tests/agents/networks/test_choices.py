import numpy as np
import pytest
import torch

from zwar_agents.networks.distribution import Choices


def test_choices_agree_with_a_dense_categorical():
    torch.manual_seed(0)
    logits, mask = (torch.randn(50, 30) * 20).requires_grad_(), torch.rand(50, 30) < 0.2
    mask[:, 7] = True
    rows, actions = mask.nonzero()[torch.randperm(int(mask.sum()))].T
    ours = Choices(50, rows, actions, logits[rows, actions])
    dense = torch.distributions.Categorical(logits=logits.masked_fill(~mask, -1e9))
    assert ours.mode().equal(dense.mode)
    drawn = ours.sample(np.random.default_rng(0))
    values = [one.log_prob(drawn) + 3 * one.entropy() for one in (ours, dense)]
    torch.testing.assert_close(*values, atol=1e-4, rtol=0)
    torch.testing.assert_close(*(torch.autograd.grad(one.sum(), logits) for one in values), atol=1e-4, rtol=0)


def test_samples_follow_the_probabilities():
    games, odds = 20_000, torch.tensor([0.1, 0.6, 0.3])
    rows, actions = torch.arange(games).repeat_interleave(3), torch.tensor([0, 2, 3]).repeat(games)
    drawn = Choices(games, rows, actions, odds.log().repeat(games)).sample(np.random.default_rng(0))
    assert (drawn.bincount() / games).tolist() == pytest.approx([0.1, 0, 0.6, 0.3], abs=0.015)
