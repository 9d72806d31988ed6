"""A policy and value network for any game, shaped by its `Layout` alone."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from zwar_env.core.ruleset import Layout

from ..distribution import Choices
from .zwar import (
    BY_DIRECTION,
    BY_HERO,
    BY_SLOT,
    GAIN,
    ROW_WIDTH,
    VIEW,
    Network,
    Rows,
    convolutions,
    rows_with_a_verb,
)

WHOLE_ROWS = 9  # the trunk reads a block of up to so many rows whole, and of a longer one the first few
FIRST_ROWS = 2
SQUARES = "square"  # the block of ids that name the squares of the view


class RowNetwork(nn.Module):
    """Each id of `Layout.scores` is scored from its row, and each square from the planes round it."""

    plane_scales: Tensor

    def __init__(self, layout: Layout, width: int, planes: bool) -> None:
        super().__init__()
        self.layout, self.settings = layout, {"width": width, "planes": planes}
        tables = {name: block for name, block in layout.blocks.items() if block[1] > 1}
        self.verbs = {
            name: [verb for verb in layout.scores if layout.scores[verb] == name] for name in tables
        }
        self.rows = nn.ModuleList(
            Rows(tables[name][2], len(verbs) or 1, width) for name, verbs in self.verbs.items()
        )
        self.plain = [
            slice(start, start + columns * (rows if rows <= WHOLE_ROWS else FIRST_ROWS))
            for start, rows, columns in layout.blocks.values()
        ]
        actions = sum(map(len, layout.actions.values()))
        self.squares = layout.actions.get(SQUARES, range(actions, actions))
        plain = sum(part.stop - part.start for part in self.plain)
        self.first = nn.Linear(plain + actions - len(self.squares) + ROW_WIDTH * len(tables), width)
        self.second = nn.Linear(width, width)
        self.flat = nn.Linear(width, actions)
        self.value = nn.Sequential(nn.Linear(width, 2 * ROW_WIDTH), nn.ReLU(), nn.Linear(2 * ROW_WIDTH, 1))
        self.view = convolutions(len(layout.planes), width) if planes else None
        self.places = Rows(9 * len(layout.planes), 1, width) if self.squares else None
        self.register_buffer(
            "plane_scales", 1 / torch.tensor(layout.plane_highs).view(-1, 1, 1), persistent=False
        )

    def forward(self, observations: Mapping[str, Tensor]) -> tuple[Choices, Tensor]:
        features, mask = observations["features"], observations["action_mask"]
        games = len(features)
        inputs = [*(features[:, part] * GAIN for part in self.plain)]
        inputs += [mask[:, : self.squares.start].float(), mask[:, self.squares.stop :].float()]
        encoded = [
            self._encode(name, block, features, mask)
            for name, block in zip(self.verbs, self.rows, strict=True)
        ]
        for owner, _, _, codes in encoded:
            inputs.append(codes.new_zeros(games, ROW_WIDTH).index_add_(0, owner, codes) / 4)
        trunk = self.first(torch.cat(inputs, 1))
        if self.view is not None:
            trunk = trunk + self.view(observations["observation"] * self.plane_scales)
        trunk = torch.relu_(self.second(torch.relu_(trunk)))

        logits = self.flat(trunk)
        ids, places, scores = logits.shape[1], [], []
        for verbs, block, (owner, row, legal, codes) in zip(
            self.verbs.values(), self.rows, encoded, strict=True
        ):
            assert isinstance(block, Rows)
            if len(offered := rows_with_a_verb(legal)):
                context = block.context(trunk).index_select(0, owner[offered])
                entry, verb = legal[offered].nonzero(as_tuple=True)
                starts = row.new_tensor([self.layout.actions[name].start for name in verbs])
                places.append(owner[offered[entry]] * ids + starts[verb] + row[offered[entry]])
                scores.append(block.score(codes.index_select(0, offered), context)[entry, verb])
        owner, square = mask[:, self.squares.start : self.squares.stop].nonzero(as_tuple=True)
        if len(owner):
            places.append(owner * ids + self.squares.start + square)
            scores.append(self._score_squares(observations["observation"], trunk, owner, square))
        logits = logits.flatten()
        if places:
            logits = logits.index_add(0, torch.cat(places), torch.cat(scores))
        game, action = mask.nonzero(as_tuple=True)
        choices = Choices(games, game, action, logits.index_select(0, game * ids + action))
        return choices, self.value(trunk)[:, 0]

    def _encode(self, name: str, block: nn.Module, features: Tensor, mask: Tensor) -> tuple[Tensor, ...]:
        """The rows of all games that are not empty, as one list: their game, number, legal verbs and code."""
        assert isinstance(block, Rows)
        start, rows, columns = self.layout.blocks[name]
        table = features[:, start : start + rows * columns].view(-1, rows, columns)
        legal = mask.new_zeros(len(mask), rows, len(self.verbs[name]) or 1)
        for column, verb in enumerate(self.verbs[name]):
            ids = self.layout.actions[verb]
            legal[:, : len(ids), column] = mask[:, ids.start : ids.stop]
        owner, row = (table.abs().amax(2) + legal.amax(2)).nonzero(as_tuple=True)
        legal = legal[owner, row]
        return owner, row, legal, block.encode(table[owner, row], legal.float())

    def _score_squares(self, planes: Tensor, trunk: Tensor, owner: Tensor, square: Tensor) -> Tensor:
        assert self.places is not None
        asked, row = torch.unique_consecutive(owner, return_inverse=True)
        padded = nn.functional.pad(planes[asked] * self.plane_scales, (1, 1, 1, 1))
        patches = padded.unfold(2, 3, 1).unfold(3, 3, 1)[row, :, square // VIEW, square % VIEW].flatten(1)
        codes = self.places.encode(patches, patches.new_ones(len(row), 1))
        return self.places.score(codes, self.places.context(trunk).index_select(0, owner))[:, 0]


ReleasedNetwork = Network | RowNetwork


def released_network(layout: Layout, width: int, planes: bool) -> ReleasedNetwork:
    """`Network` for a layout with all the verbs that it is tuned for, and otherwise `RowNetwork`."""
    tuned = layout.actions.keys() >= {*BY_DIRECTION, *BY_HERO, *BY_SLOT}
    return Network(layout, width, planes) if tuned else RowNetwork(layout, width, planes)
