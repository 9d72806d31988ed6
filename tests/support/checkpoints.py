"""What a checkpoint holds, and a network as `zwar train` learns it."""

import numpy as np
import torch

from zwar_agents.checkpoint import load_checkpoint
from zwar_agents.networks.sparse import SparseNetwork


def torch_network(ruleset, seed=0, width=16, planes=False):
    """With weights large enough that every layer tells in the outputs."""
    network, random = SparseNetwork(ruleset, width, planes), torch.Generator().manual_seed(seed)
    with torch.no_grad():
        for name, weights in network.named_parameters():
            weights.normal_(std={"trunk": 0.05, "actions": 0.1}.get(name, 0.3), generator=random)
    return network


def described(path):
    return load_checkpoint(path).description


def flat_weights(path, side=None):
    weights = load_checkpoint(path, side=side).weights
    return np.concatenate([weights[name].ravel() for name in sorted(weights)])
