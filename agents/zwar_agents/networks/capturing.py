"""Turning a user's module into a graph and its tensors, and seeing that nothing is lost on the way."""

import operator
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeAlias

import torch
from torch import Tensor, nn
from torch.export import Dim
from torch.export.graph_signature import InputKind

from .graph import encoded, operator_named

Tensors: TypeAlias = Mapping[str, Tensor]
Forward: TypeAlias = Callable[[dict[str, Tensor]], Any]

CAPTURED_BATCH = 3
TOLERANCE = 1e-3  # of the largest number compared; a GPU's fused kernels round differently
# Strides differ between devices, so a view on one may need a copy on another. Fresh memory is never read.
STAND_INS = {
    "aten.view.default": "aten.reshape.default",
    "aten.view_as.default": "aten.reshape_as.default",
    "aten.empty.memory_format": "aten.zeros.default",
    "aten.empty_like.default": "aten.zeros_like.default",
    "aten.new_empty.default": "aten.new_zeros.default",
}
ASSERTIONS = ("aten._assert", "aten.sym_constrain_range")  # which export adds about shapes and devices
ADVICE = (
    "Its forward must do the same for every batch: write torch.where for an `if` on a tensor's values, "
    "x.shape[0] for len(x), and use neither .item() nor NumPy"
)


@contextmanager
def evaluating(module: nn.Module) -> Iterator[None]:
    """Attention's fast path is left out, since it has no gradient."""
    modes, fast = (
        {part: part.training for part in module.modules()},
        torch.backends.mha.get_fastpath_enabled(),
    )
    module.eval()
    torch.backends.mha.set_fastpath_enabled(False)
    try:
        with torch.enable_grad():
            yield
    finally:
        torch.backends.mha.set_fastpath_enabled(fast)
        for part, mode in modes.items():
            part.training = mode


def first_rows(observations: Tensors, rows: int | None) -> dict[str, Tensor]:
    """Copies, which a module may change in place."""
    return {key: tensor[:rows].clone() for key, tensor in observations.items()}


def legal_outputs(forward: Forward, observations: Tensors) -> tuple[Tensor, Tensor]:
    """The legal actions' logits, row by row, and the values."""
    mask = observations["action_mask"]
    match forward(first_rows(observations, None)):
        case [Tensor() as logits, Tensor() as values]:
            pass
        case other:
            raise ValueError(
                f"forward must return two tensors, logits and values, not {type(other).__name__}"
            )
    if logits.shape != mask.shape:
        raise ValueError(
            f"the logits must have the shape batch x actions, {tuple(mask.shape)}, not {tuple(logits.shape)}"
        )
    games = len(mask)
    if values.shape not in ((games,), (games, 1), () if games == 1 else None):  # as squeeze() leaves one
        raise ValueError(
            f"the values must have the shape ({games},) or ({games}, 1), not {tuple(values.shape)}"
        )
    if not (logits.is_floating_point() and values.is_floating_point()):
        raise ValueError(f"the logits and values must be floats, not {logits.dtype} and {values.dtype}")
    return logits[mask != 0].float(), values.reshape(games).float()


def capture(module: nn.Module, example: Tensors) -> tuple[dict[str, Any], dict[str, Tensor]]:
    """The graph's steps and outputs, and by name the tensors that it reads beside the observations."""
    batch = first_rows(example, CAPTURED_BATCH)
    shapes = ({key: {0: Dim.DYNAMIC} for key in batch},)
    try:
        program = torch.export.export(module, (batch,), dynamic_shapes=shapes, strict=False)
    except Exception as error:  # torch has many classes for this, most of them private
        cause = str(error).strip().partition("\n")[0][:200]
        raise ValueError(f"torch.export cannot capture the network. {ADVICE}. Torch says: {cause}") from error
    owned = dict([*module.named_parameters(), *module.named_buffers()])
    tensors = {f"module.{name}": tensor for name, tensor in owned.items()}
    first_names = {id(tensor): name for name, tensor in tensors.items()}  # tied weights are stored once
    names, keys, steps = {}, iter(batch), list[Any]()
    inputs = program.graph.find_nodes(op="placeholder")
    for node, spec in zip(inputs, program.graph_signature.input_specs, strict=True):
        if spec.kind == InputKind.USER_INPUT:
            names[node] = f"observations.{next(keys)}"
        elif spec.kind in (InputKind.PARAMETER, InputKind.BUFFER):
            names[node] = first_names[id(operator.attrgetter(str(spec.target))(module))]
        else:
            names[node] = f"constants.{len(tensors)}"
            tensors[names[node]] = torch.as_tensor(program.constants[str(spec.target)]).detach()
    for name, tensor in tensors.items():
        if not isinstance(tensor, nn.Parameter) and not tensor.isfinite().all():
            # A checkpoint's floats are finite, so a mask of -inf is kept as its bytes.
            tensors[name] = tensor.contiguous()[..., None].view(torch.uint8)
            steps.append([name, "aten.view.dtype", [{"value": name}, encoded(tensor.dtype, {})], {}])
            steps.append([name, "aten.squeeze.dim", [{"value": name}, -1], {}])
    if program.graph.find_nodes(op="get_attr", sort=False):
        raise ValueError(
            "forward may hold no torch.no_grad(), autocast or torch.cond: use detach() and where"
        )
    for node in reversed(program.graph.nodes):
        is_unused_size = not node.users and getattr(node.target, "__module__", None) == "_operator"
        if is_unused_size or str(node.target).startswith(ASSERTIONS):
            program.graph.erase_node(node)
    for node in program.graph.nodes:
        if node.op == "call_function":
            is_python = node.target.__module__ == "_operator"
            called = f"python.{node.target.__name__}" if is_python else str(node.target)
            called, names[node] = STAND_INS.get(called, called), node.name
            operator_named(called)
            keywords = {key: encoded(each, names) for key, each in node.kwargs.items()}
            if called == "aten.zeros.default":
                keywords.pop("memory_format", None)
            steps.append([node.name, called, encoded(node.args, names), keywords])
    return {"steps": steps, "outputs": encoded(program.graph.output_node().args[0], names)}, tensors


def check_same(module: nn.Module, captured: Forward, example: Tensors) -> None:
    """Outputs and gradients, for a batch of one and a large one, neither of which export saw."""
    trained = [parameter for parameter in module.parameters() if parameter.requires_grad]

    def results(forward: Forward, batch: Tensors) -> dict[str, Tensor]:
        outputs = torch.cat(legal_outputs(forward, batch))
        if not outputs.requires_grad:
            raise ValueError("the network's outputs depend on none of its parameters")
        weights = torch.linspace(1, 2, len(outputs), device=outputs.device)
        gradients = torch.autograd.grad(outputs, trained, weights, allow_unused=True, materialize_grads=True)
        return {"outputs": outputs, "gradients": torch.cat([each.flatten() for each in gradients])}

    for rows in (len(example["action_mask"]), 1):
        batch = first_rows(example, rows)
        theirs = results(module, batch)
        for name, ours in results(captured, batch).items():
            if not theirs[name].isfinite().all():
                raise ValueError(f"the network's {name} are not all finite on the game's first positions")
            if not (ours - theirs[name]).abs().max() <= TOLERANCE * theirs[name].abs().max():
                raise ValueError(
                    f"the captured graph gives other {name} than the network, for a batch of {rows}. Its "
                    "forward must keep no state, treat all batch sizes alike, and have no backward of its own"
                )
