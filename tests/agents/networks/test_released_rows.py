import numpy as np
import pytest
import torch

from zwar_agents.networks.released.generic import RowNetwork, released_network
from zwar_env.core.entities import flag, table
from zwar_env.kit.layout import make_ruleset
from zwar_env.kit.site import Kind, Legend

ROWS, COLUMNS = 12, 3
RULESET = make_ruleset(
    "rows",
    rules_version=1,
    legend=Legend({".": Kind("floor", "#808080")}),
    planes={"figure": 2},
    struct={"game": {"turn": 0}, "targets": [dict.fromkeys("abc", 0)] * ROWS},
    tables={"game": table("", turn=flag("")), "targets": table("", **dict.fromkeys("abc", flag("")))},
    actions={"shoot": ROWS, "square": 169},
    pointers={"shoot": "targets"},
    decisions=["action"],
    bots=[],
    counts=[],
    causes=[],
    die_sides=6,
)
SHOOT, SQUARES = (RULESET.layout.actions[verb] for verb in ("shoot", "square"))


@pytest.fixture
def network():
    """With weights large enough to tell rows apart, and no score that belongs to an id alone."""
    torch.manual_seed(0)
    network = released_network(RULESET.layout, 16, False)
    assert isinstance(network, RowNetwork)
    for name, weights in network.named_parameters():
        torch.nn.init.normal_(weights, std=0 if name.startswith(("flat.", "first.")) else 0.3)
    return network


def observations(games):
    return {
        "observation": torch.zeros(games, 4, 13, 13, dtype=torch.uint8),
        "features": torch.rand(games, 1 + ROWS * COLUMNS),
        "action_mask": torch.zeros(games, RULESET.actions, dtype=torch.int8),
    }


def test_only_legal_ids_have_a_probability(network):
    seen = observations(8)
    seen["action_mask"][:] = torch.rand(8, RULESET.actions) < 0.1
    choices, values = network(seen)
    assert torch.equal(torch.stack([choices.rows, choices.actions], 1), seen["action_mask"].nonzero())
    assert torch.zeros(8).index_add(0, choices.rows, choices.log_probs.exp()).tolist() == pytest.approx(
        [1] * 8
    )
    assert seen["action_mask"][range(8), choices.sample(np.random.default_rng(0))].all()
    assert values.shape == (8,)


def test_scores_follow_their_rows(network):
    seen, order = observations(2), torch.randperm(ROWS)
    seen["action_mask"][:, SHOOT.start : SHOOT.stop] = 1
    seen["features"][1, 1:] = seen["features"][0, 1:].view(ROWS, COLUMNS)[order].flatten()
    first, second = network(seen)[0].log_probs.view(2, ROWS)
    assert first.std() > 0.01
    assert torch.allclose(first[order], second, atol=1e-5)


def test_scores_follow_what_stands_on_a_square(network):
    seen = observations(2)
    seen["action_mask"][:, [SQUARES[2 * 13 + 3], SQUARES[9 * 13 + 8]]] = 1
    seen["observation"][0, 3, 2, 3] = seen["observation"][1, 3, 9, 8] = 2
    first, second = network(seen)[0].log_probs.view(2, 2)
    assert first.std() > 0.001
    assert torch.allclose(first.flip(0), second, atol=1e-5)
