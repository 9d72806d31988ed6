"""A features extractor through which Stable-Baselines3 reads the entity view. Needs the `train` extra."""

from collections.abc import Mapping

import numpy as np
from gymnasium import spaces

from zwar_env import games, observation_layout
from zwar_env.core.entities import Entities, EntityTable
from zwar_env.core.errors import needing_extra
from zwar_env.core.network.inputs import NEAR_ROWS, NEAR_SQUARES, VIEW

with needing_extra("train", "zwar_agents.sb3"):
    import torch
    from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
    from torch import Tensor, nn

__all__ = ["EntityExtractor"]

KNEE = 4  # counts up to about this differ most once they are scaled


def _entities_in(space: spaces.Space[object]) -> Entities:
    """Each game's entity view has bounds of its own."""
    box = space.spaces.get("observation") if isinstance(space, spaces.Dict) else None
    for game in games.SPECS if isinstance(box, spaces.Box) else ():
        entities = observation_layout(games.scenarios(game)[0]).entities
        if box == spaces.Box(entities.low, entities.high, dtype=np.int8):
            return entities
    raise ValueError('EntityExtractor needs the observations of view="entities", with no wrapper on them')


class _Table(nn.Module):
    """One layer for all of a table's rows. Its inputs are scaled counts, and a bit for each label.

    It has no bias, and an id of 0 has no bit, so an empty row gives zeros and need not be computed.
    """

    kept: Tensor
    counts: Tensor
    scales: Tensor
    tests: Tensor

    def __init__(self, table: EntityTable, width: int, reach: int) -> None:
        super().__init__()
        counts = [at for at, column in enumerate(table.columns) if column.kind == "count"]
        most = torch.tensor([max(1, table.columns[at].high, -table.columns[at].low) for at in counts])
        # A label is on where `column & bits == value`. One-hot ids before a linear layer are an embedding.
        tests = [
            (at, -1, label) if column.kind == "id" else (at, 1 << label, 1 << label)
            for at, column in enumerate(table.columns)
            for label in range(column.kind == "id", len(column.labels))
        ]
        rows = torch.arange(table.rows)
        if table.order == "grid":
            rows = rows[torch.maximum(abs(rows // VIEW - VIEW // 2), abs(rows % VIEW - VIEW // 2)) <= reach]
        buffers = {
            "kept": rows,
            "counts": torch.tensor(counts, dtype=torch.int64),
            "scales": ((most + KNEE) / most).view(-1, 1, 1),
            "tests": torch.tensor(tests, dtype=torch.int8).view(-1, 3).T[..., None, None],
        }
        for name, tensor in buffers.items():
            self.register_buffer(name, tensor, persistent=False)
        inputs = len(counts) + len(tests)
        units = min(inputs, width * 4 if table.rows == 1 else width)
        self.layer = nn.Linear(inputs, units, bias=False)
        # Rows keep their places as far as a place means something, and all of them count in a maximum.
        self.placed = {"nearest": min(NEAR_ROWS, len(rows)), "listed": 0}.get(table.order, len(rows))
        self.pools = self.placed < len(rows)
        self.size = units * (self.placed + self.pools)

    def forward(self, rows: Tensor) -> list[Tensor]:
        """From rows x columns x batch. With the batch last, every copy is of a long run."""
        rows = rows.index_select(0, self.kept)
        used = 1 + max(rows.flatten(1).view(torch.uint8).amax(1).nonzero().flatten().tolist(), default=0)
        columns = rows[:used].transpose(0, 1)  # the rest are empty in the whole batch
        counts = columns.index_select(0, self.counts).float()
        at, bits, values = self.tests
        labels = (columns.index_select(0, at.flatten().long()) & bits == values).view(torch.uint8)
        inputs = torch.cat([counts * self.scales / (counts.abs() + KNEE), labels.float()])
        units = (self.layer.weight @ inputs.flatten(1)).relu_().view(-1, *inputs.shape[1:])
        placed = nn.functional.pad(units[:, : self.placed], (0, 0, 0, max(0, self.placed - used)))
        return [placed.flatten(0, 1), *([units.amax(1)] if self.pools else [])]


class EntityExtractor(BaseFeaturesExtractor):
    """For `policy_kwargs={"features_extractor_class": EntityExtractor}`, in any game.

    `row_width` is the most units for a row of a table, and `reach` how many squares from the focus it reads.
    """

    def __init__(
        self,
        observation_space: spaces.Dict,
        features_dim: int = 128,
        row_width: int = 16,
        reach: int = NEAR_SQUARES,
    ) -> None:
        if min(features_dim, row_width) < 1 or reach < 0:
            raise ValueError("features_dim and row_width must be at least 1, and reach at least 0")
        super().__init__(observation_space, features_dim)
        self.layout = list(_entities_in(observation_space).tables.values())
        tables = [_Table(table, row_width, reach) for table in self.layout]
        self.tables = nn.ModuleList(tables)
        self.trunk = nn.Linear(sum(table.size for table in tables), features_dim)
        self.offers = nn.Linear(spaces.flatdim(observation_space["action_mask"]), features_dim, bias=False)

    def forward(self, observations: Mapping[str, Tensor]) -> Tensor:
        entries = observations["observation"].to(torch.int8)
        if not torch.equal(entries.float(), observations["observation"].float()):
            raise ValueError("EntityExtractor reads whole numbers: give VecNormalize norm_obs=False")
        entries = entries.T.contiguous()
        units = [
            part
            for table, read in zip(self.layout, self.tables, strict=True)
            for part in read(entries[table.start : table.stop].view(table.rows, table.width, -1))
        ]
        return torch.relu(self.trunk(torch.cat(units).T) + self.offers(observations["action_mask"].float()))
