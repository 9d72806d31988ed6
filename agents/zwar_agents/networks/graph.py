"""A forward pass as JSON: a list of calls to torch's operators, which runs without the module's code.

A step is `[name, operator, arguments, keywords]`. An argument is a JSON scalar, a list of arguments, or an
object of one key: `value` names a tensor or an earlier step, and `torch`, `float` and `device` are constants.
"""

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

import torch

from zwar_env.core.network.network import MalformedWeightsError

# Each of these only computes, and checks its indices. So do the operators that torch tags as pointwise.
OPERATORS = """
    __and__ __iand__ __ior__ __ixor__ __lshift__ __or__ __rshift__ __xor__ absolute adaptive_avg_pool1d
    adaptive_avg_pool2d adaptive_max_pool1d adaptive_max_pool2d addmm alias all alpha_dropout amax amin any
    arange arcsinh argmax argmin argsort avg_pool1d avg_pool2d baddbmm batch_norm bilinear bmm
    broadcast_tensors broadcast_to bucketize cat cdist celu chunk clip clone concat concatenate
    constant_pad_nd contiguous conv1d conv2d conv_transpose1d conv_transpose2d copy cosine_similarity
    count_nonzero cumprod cumsum detach diagonal diff divide dot dropout einsum elu embedding expand expand_as
    eye feature_dropout fill flatten flip floor_divide fmod full full_like gather gelu glu greater
    greater_equal group_norm gru_cell hardsigmoid hardswish hardtanh hstack index index_add index_copy
    index_fill index_put index_select instance_norm isclose isin layer_norm leaky_relu less less_equal
    lift_fresh_copy linalg_norm linalg_vector_norm linear linspace log_sigmoid log_softmax logsumexp lstm_cell
    masked_fill matmul max max_pool1d max_pool2d mean median meshgrid min mish mm moveaxis movedim mT multiply
    mv narrow negative new_full new_ones new_zeros norm not_equal numpy_T one_hot ones ones_like outer pad
    permute pixel_shuffle prelu prod ravel relu6 repeat repeat_interleave reshape reshape_as rms_norm roll
    rot90 rsub scalar_tensor scaled_dot_product_attention scatter scatter_add scatter_reduce select selu silu
    slice softmax softplus sort special_expit split split_with_sizes squeeze stack std subtract sum swapaxes
    swapdims sym_numel sym_size t take_along_dim tensor_split tensordot tile to topk transpose tril triu
    type_as unbind unflatten unfold unsqueeze upsample_bilinear2d upsample_nearest2d var var_mean view where
    zero zeros zeros_like
""".split()  # noqa: SIM905
# Python's own, for sizes and for operators with several results.
ARITHMETIC = ("getitem", "add", "sub", "mul", "floordiv", "truediv", "mod", "neg")
CONSTANTS = {
    str(value): value
    for value in vars(torch).values()
    if type(value) in (torch.dtype, torch.layout, torch.memory_format)
}


class GraphError(MalformedWeightsError):
    """A graph is malformed, or asks for what no checkpoint may do."""


@cache
def operator_named(name: str) -> Callable[..., Any]:
    """From a name such as `aten.linear.default`. One that ends in a single `_` works in place."""
    library, _, rest = name.partition(".")
    family, _, overload = rest.partition(".")
    found: Any = None
    if library == "python" and rest in ARITHMETIC:
        found = getattr(operator, rest)
    elif (
        library == "aten" and overload in getattr(getattr(torch.ops.aten, family, None), "overloads", list)()
    ):
        candidate = getattr(getattr(torch.ops.aten, family), overload)
        is_pointwise = torch.Tag.pointwise in candidate.tags and not family.startswith("_")
        if is_pointwise or family in OPERATORS or family.removesuffix("_") in OPERATORS:
            found = candidate
    if found is None:
        raise GraphError(f"the operator {name!r} is not among those that a checkpoint may run")
    return found  # type: ignore[no-any-return]


def encoded(argument: Any, names: Mapping[torch.fx.Node, str]) -> Any:
    if isinstance(argument, torch.fx.Node):
        return {"value": names[argument]}
    if isinstance(argument, list | tuple):
        return [encoded(each, names) for each in argument]
    if isinstance(argument, torch.device):  # whichever the weights are on when it runs
        return {"device": None}
    if isinstance(argument, torch.dtype | torch.layout | torch.memory_format):
        return {"torch": str(argument)}
    if isinstance(argument, float) and not math.isfinite(argument):
        return {"float": str(argument)}
    return argument


def _decoded(argument: Any, values: Mapping[str, Any], device: torch.device | None) -> Any:
    match argument:
        case None | bool() | int() | float() | str():
            return argument
        case list():
            return [_decoded(each, values, device) for each in argument]
        case {"value": str(name)} if name in values:
            return values[name]
        case {"torch": str(name)} if name in CONSTANTS:
            return CONSTANTS[name]
        case {"float": "inf" | "-inf" | "nan" as name}:
            return float(name)
        case {"device": None}:
            return device
    raise GraphError(f"the graph has the unknown argument {argument!r}")


def check_graph(graph: Mapping[str, Any], given: Iterable[str]) -> None:
    """That every operator is allowed and every argument known, without running any."""
    values = dict.fromkeys(given)
    for step in graph["steps"]:
        match step:
            case [str(name), str(called), list(arguments), dict(keywords)]:
                operator_named(called)
                _decoded([arguments, *keywords.values()], values, None)
                values[name] = None
            case _:
                raise GraphError(f"the graph has the malformed step {step!r}")
    _decoded(graph["outputs"], values, None)


def run_graph(graph: Mapping[str, Any], given: Mapping[str, torch.Tensor], device: torch.device) -> Any:
    values = dict(given)
    for name, called, arguments, keywords in graph["steps"]:
        options = {key: _decoded(each, values, device) for key, each in keywords.items()}
        values[name] = operator_named(called)(*_decoded(arguments, values, device), **options)
    return _decoded(graph["outputs"], values, device)
