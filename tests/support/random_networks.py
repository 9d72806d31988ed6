"""Small networks with random weights, which need no torch."""

import numpy as np

from zwar_agents.checkpoint import save_checkpoint
from zwar_env.core.network.network import shapes_of
from zwar_env.core.network.player import RESTING, Network, encoder_of
from zwar_env.games import HEADLINE, ruleset_of


def random_weights(game=HEADLINE, number=0, width=16, whole_view=False):
    ruleset, draw = ruleset_of(game), np.random.default_rng(number)
    resting = np.zeros(ruleset.layout.entities.size, np.int8)
    shapes = shapes_of(encoder_of(ruleset, whole_view, resting), width)
    weights = {name: draw.standard_normal(shape, np.float32) / 5 for name, shape in shapes.items()}
    return weights | {RESTING: resting}


def random_network(game=HEADLINE, number=0, kind=Network, **settings):
    return kind(ruleset_of(game), random_weights(game, number), **settings)


def saved_network(folder, side="agent", number=0, **facts):
    """The path of a checkpoint that holds `random_network(number=number)`."""
    folder.mkdir(exist_ok=True)
    settings, facts = {"kind": "sparse", "width": 16, "planes": False}, {"config": {"side": side}, **facts}
    return save_checkpoint(folder, random_weights(number=number), settings, ruleset_of(HEADLINE), facts)
