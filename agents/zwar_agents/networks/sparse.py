"""The network that `zwar train` makes, as torch learns it. zwar_env.core.network plays it."""

from collections.abc import Hashable, Mapping
from functools import cache
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from zwar_env.core.network.inputs import Inputs
from zwar_env.core.network.learning import Bags
from zwar_env.core.network.player import RESTING, encoder_of, inputs_of
from zwar_env.core.ruleset import Ruleset

from .distribution import Choices
from .row_sums import row_sums, scores

KIND = "sparse"
LANES = 16  # a width is a multiple of this
SPREAD = 0.1  # of a shared factor at the start. A row's own starts at 0, so one never met adds no noise.


@cache
def _factors(inputs: Inputs, table: str) -> Bags:
    """Each row of a table as a bag of factors. The first factors are the rows' own."""
    rows = getattr(inputs, table).factors
    numbers: dict[Hashable, int] = {own: own for own in range(len(rows))}
    factors = [numbers.setdefault(key, len(numbers)) for row in rows for key, _ in row]
    weights = np.array([weight for row in rows for _, weight in row], np.float32)
    return Bags(np.array(factors, np.int32), np.cumsum([0, *map(len, rows)]), len(numbers), weights)


def _table(factors: Bags, width: int) -> nn.Parameter:
    table = SPREAD * torch.randn(factors.limit, width)
    table[: len(factors.starts) - 1] = 0
    return nn.Parameter(table)


def _layer(width: int) -> nn.Parameter:
    return nn.Parameter(torch.cat([torch.randn(width, width) * width**-0.5, torch.zeros(1, width)]))


class SparseNetwork(nn.Module):
    """From the entity view to the legal actions' probabilities, and values. It takes tensors on the CPU."""

    resting: Tensor

    def __init__(self, ruleset: Ruleset, width: int = 128, planes: bool = False) -> None:
        super().__init__()
        self.ruleset, self.width, self.whole_view = ruleset, -(-width // LANES) * LANES, planes
        self.settings = {"kind": KIND, "width": self.width, "planes": planes}
        self.trunk = _table(self._factors("trunk"), self.width)
        self.actions = _table(self._factors("actions"), self.width // 2)
        self.dense, self.heads = _layer(self.width), _layer(self.width)
        self.value = nn.Parameter(0.01 * torch.randn(self.width // 2 + 1))
        self.verbs = nn.Parameter(0.01 * torch.randn(len(ruleset.layout.actions), self.width // 2))
        self.register_buffer(RESTING, torch.zeros(ruleset.layout.entities.size, dtype=torch.int8))

    def _factors(self, table: str) -> Bags:
        return _factors(inputs_of(self.ruleset, self.whole_view), table)

    def _rows(self, table: str, compiled: bool) -> Tensor:
        return row_sums(getattr(self, table), self._factors(table), compiled)

    def rest_on(self, observations: NDArray[np.int8]) -> None:
        """Before training: pass over each entry wherever it has its commonest value among these."""
        commonest = [np.bincount(entry).argmax() for entry in observations.view(np.uint8).T]
        self.resting.copy_(torch.from_numpy(np.array(commonest, np.uint8).view(np.int8)))

    def forward(
        self, observations: Mapping[str, Tensor], compiled: bool | None = None
    ) -> tuple[Choices, Tensor]:
        device, half = self.dense.device, self.width // 2
        compiled = device.type == "cpu" if compiled is None else compiled
        encoder = encoder_of(self.ruleset, self.whole_view, self.resting.numpy(force=True))
        arrays = {key: tensor.numpy(force=True) for key, tensor in observations.items()}
        trunk, trunk_starts, aimed, aimed_starts, *legal = encoder.encode(arrays)
        games, actions, verbs = (torch.as_tensor(column, device=device) for column in legal)
        units = row_sums(
            self._rows("trunk", compiled), Bags(trunk, trunk_starts, encoder.trunk_rows), compiled
        )
        for layer in (self.dense, self.heads):
            units = torch.addmm(layer[-1], torch.relu(units), layer[:-1])
        contexts, valuing = torch.split(units, half, 1)
        bags = Bags(aimed, aimed_starts, encoder.action_rows)
        logits = scores(self._rows("actions", compiled), bags, contexts, games, self.verbs, verbs, compiled)
        values = torch.relu(valuing) @ self.value[:-1] + self.value[-1]
        return Choices(len(units), games, actions, logits), values

    def weights(self) -> dict[str, NDArray[Any]]:
        """As the engine and checkpoints have them, with each row's factors summed."""
        with torch.no_grad():
            tables = {
                name: self._rows(name, self.dense.device.type == "cpu") for name in ("trunk", "actions")
            }
        return {name: tensor.numpy(force=True) for name, tensor in (self.state_dict() | tables).items()}

    def load_weights(self, weights: Mapping[str, NDArray[Any]]) -> None:
        """The reverse: the rows become their own factors, and the shared ones zero."""
        with torch.no_grad():
            for name, tensor in self.state_dict().items():
                tensor.zero_()[: len(weights[name])] = torch.tensor(weights[name])
