"""A user's own module in place of our network. It runs as a graph, so a checkpoint needs none of its code."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any, Self

import torch
from torch import Tensor, nn

from zwar_env.core.ruleset import Ruleset
from zwar_env.envs.runner.policy import Observations

from .capturing import capture, check_same, evaluating, first_rows, legal_outputs
from .distribution import Choices
from .graph import CONSTANTS, GraphError, check_graph, run_graph

KIND = "module"
VIEWS = ("entities", "local", "board", "flat")
EXAMPLE = "example."  # before the keys of one observation, which a checkpoint keeps to try its graph on
ROLES = ("trained", "frozen", "buffer")
STORABLE = ("float16", "float32", "float64", "bool", "uint8", "int8", "int16", "int32", "int64")


def view_of_module(module: nn.Module) -> str:
    if not isinstance(module, nn.Module):
        raise TypeError(f"network must be an instance of a torch.nn.Module, not {module!r}")
    view = getattr(module, "view", VIEWS[0])
    if view not in VIEWS:
        raise ValueError(f"the network's view must be one of {', '.join(VIEWS)}, not {view!r}")
    return view


def sealed(graph: Mapping[str, Any]) -> dict[str, Any]:
    """With a checksum, since that of a file covers its tensors alone."""
    parts = {name: graph[name] for name in ("tensors", "steps", "outputs")}
    return parts | {"checksum": hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()}


def _described(name: str, tensor: Tensor) -> list[Any]:
    role = ROLES[not tensor.requires_grad] if isinstance(tensor, nn.Parameter) else "buffer"
    return [name, role, str(tensor.dtype), list(tensor.shape)]


class OwnNetwork(nn.Module):
    """Its tensors have the module's own names, after `module.`. They hold nothing until they are loaded."""

    def __init__(self, ruleset: Ruleset, view: str, graph: Mapping[str, Any]) -> None:
        super().__init__()
        if view not in VIEWS:
            raise GraphError(f"the view {view!r} is unknown")
        if graph != sealed(graph):
            raise GraphError("its graph differs from its checksum")
        self.settings: dict[str, Any] = {"kind": KIND, "view": view, "graph": graph}
        self.actions = ruleset.actions
        self.places: dict[str, tuple[nn.Module, str]] = {}
        self.sources: list[nn.Module] = []  # the user's module, in a list so that it is no child
        for entry in graph["tensors"]:
            match entry:
                case [str(name), role, str(dtype), list(shape)] if role in ROLES:
                    if dtype.removeprefix("torch.") not in STORABLE:
                        raise GraphError(f"{name} is of {dtype}, which a checkpoint cannot hold")
                    self._add(name, role, torch.empty(shape, dtype=CONSTANTS[dtype]))
                case _:
                    raise GraphError(f"the graph has the malformed tensor {entry!r}")
        if not any(parameter.requires_grad for parameter in self.parameters()):
            raise GraphError("the network has no parameters to train")
        check_graph(graph, [*self.places, *(f"observations.{key}" for key in self._example())])

    def _add(self, name: str, role: str, tensor: Tensor) -> None:
        holder: nn.Module = self
        *path, leaf = name.split(".")
        for part in path:
            if part not in dict(holder.named_children()):
                holder.add_module(part, nn.Module())
            holder = holder.get_submodule(part)
        if role == "buffer":
            holder.register_buffer(leaf, tensor)
        else:
            holder.register_parameter(leaf, nn.Parameter(tensor, role == "trained"))
        self.places[name] = holder, leaf

    @classmethod
    def of(cls, module: nn.Module, ruleset: Ruleset, example: Observations) -> Self:
        """It shares the module's parameters, so that training one trains the other."""
        view = view_of_module(module)
        if not any(parameter.requires_grad for parameter in module.parameters()):
            raise ValueError("the network has no parameters to train")
        device = next(module.parameters()).device
        batch = {key: torch.tensor(array, device=device) for key, array in example.items()}
        with evaluating(module):
            legal_outputs(module, batch)  # a lazy layer takes its shape here
            for parameter in module.parameters():  # the fused optimiser takes their memory to be in order
                parameter.data = parameter.data.contiguous()
            before = {name: tensor.clone() for name, tensor in module.named_buffers()}
            graph, tensors = capture(module, batch)
            tensors |= {EXAMPLE + key: tensor for key, tensor in first_rows(batch, 1).items()}
            graph["tensors"] = [_described(name, tensor) for name, tensor in tensors.items()]
            network = cls(ruleset, view, sealed(graph))
            for name, tensor in tensors.items():
                own = tensor if isinstance(tensor, nn.Parameter) else tensor.detach().to(device, copy=True)
                setattr(*network.places[name], own)
            check_same(module, network._outputs, batch)
        for name, tensor in module.named_buffers():
            if not torch.allclose(tensor, before[name], 0, 0, equal_nan=True):
                raise ValueError(f"forward changes the buffer {name!r}, and a network may keep no state")
        network.sources.append(module)
        return network

    def to(self, *args: Any, **kwargs: Any) -> Self:
        """The user's module goes along, or its buffers would be parted from its parameters."""
        for module in self.sources:
            module.to(*args, **kwargs)
        return super().to(*args, **kwargs)

    def load_state_dict(self, state_dict: Mapping[str, Any], *args: Any, **kwargs: Any) -> Any:
        """It then tries the graph, so that a wrong one fails here and not in a game."""
        result = super().load_state_dict(state_dict, *args, **kwargs)
        try:
            with torch.no_grad():
                self(self._example())
        except Exception as error:
            raise GraphError(f"its graph does not run: {error}") from error
        if self._example()["action_mask"].shape != (1, self.actions):
            raise GraphError(f"its graph does not score {self.actions} actions")
        return result

    def _example(self) -> dict[str, Tensor]:
        return {
            name.removeprefix(EXAMPLE): getattr(*place)
            for name, place in self.places.items()
            if name.startswith(EXAMPLE)
        }

    def _outputs(self, observations: Mapping[str, Tensor]) -> Any:
        given = {name: getattr(*place) for name, place in self.places.items()}
        for key, example in self._example().items():
            if observations[key].shape[1:] != example.shape[1:]:  # a board is as large as its map
                raise ValueError(
                    f"this network reads an {key!r} of the shape {tuple(example.shape[1:])}, and this "
                    f"scenario's is {tuple(observations[key].shape[1:])}"
                )
            given[f"observations.{key}"] = observations[key]
        return run_graph(self.settings["graph"], given, observations["action_mask"].device)

    def forward(self, observations: Mapping[str, Tensor]) -> tuple[Choices, Tensor]:
        logits, values = legal_outputs(self._outputs, observations)
        rows, actions = observations["action_mask"].nonzero(as_tuple=True)
        return Choices(len(values), rows, actions, logits), values
