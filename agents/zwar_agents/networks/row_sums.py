"""Sums of a table's rows, and the actions' scores: compiled on the CPU, and torch's own elsewhere."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from zwar_env.core.network.learning import Bags


def _array(tensor: Tensor) -> Any:
    return tensor.detach().contiguous().numpy()


class _RowSums(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, table: Tensor, bags: Bags) -> Tensor:
        context.bags = bags
        return torch.from_numpy(bags.sums(_array(table)))

    @staticmethod
    def backward(context: Any, slopes: Tensor) -> tuple[Tensor, None]:
        return torch.from_numpy(context.bags.sums_back(_array(slopes))), None


class _Scores(torch.autograd.Function):
    """It sums the rows again for the gradient, which is quicker than keeping every action's units."""

    @staticmethod
    def forward(context: Any, bags: Bags, *operands: Tensor) -> Tensor:
        context.bags = bags
        context.save_for_backward(*operands)
        return torch.from_numpy(bags.scores(*map(_array, operands)))

    @staticmethod
    def backward(context: Any, slopes: Tensor) -> tuple[Tensor | None, ...]:
        gradients = context.bags.scores_back(*map(_array, (*context.saved_tensors, slopes)))
        table, contexts, vectors = map(torch.from_numpy, gradients)
        return None, table, contexts, None, vectors, None


def row_sums(table: Tensor, bags: Bags, compiled: bool) -> Tensor:
    if compiled:
        sums: Tensor = _RowSums.apply(table, bags)  # type: ignore[no-untyped-call]
        return sums
    rows, starts = (torch.as_tensor(part, device=table.device) for part in (bags.rows, bags.starts[:-1]))
    weights = None if bags.weights is None else torch.as_tensor(bags.weights, device=table.device)
    return functional.embedding_bag(
        rows, table, starts.to(rows.dtype), mode="sum", per_sample_weights=weights
    )


def scores(
    table: Tensor, bags: Bags, contexts: Tensor, games: Tensor, vectors: Tensor, verbs: Tensor, compiled: bool
) -> Tensor:
    """For each legal action: ReLU(the sum of its rows + its game's context) times its verb's vector."""
    if compiled:
        found: Tensor = _Scores.apply(bags, table, contexts, games, vectors, verbs)  # type: ignore[no-untyped-call]
        return found
    units = torch.relu(row_sums(table, bags, False) + contexts.index_select(0, games))
    return (units * vectors.index_select(0, verbs)).sum(1)
