"""A compiled network as a policy."""

import copyreg
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeGuard

import numpy as np
from numpy.typing import NDArray

from ..batch.workers import Workers
from ..ruleset import Ruleset
from ..seeds import checked_seed
from .encoder import Encoder
from .inputs import Inputs
from .network import CompiledNetwork, MalformedWeightsError, array_of

RESTING = "resting"  # among the weights
_INPUTS: dict[tuple[str, bool], Inputs] = {}


def inputs_of(ruleset: Ruleset, whole_view: bool) -> Inputs:
    if (ruleset.name, whole_view) not in _INPUTS:
        _INPUTS[ruleset.name, whole_view] = Inputs(ruleset.layout, whole_view)
    return _INPUTS[ruleset.name, whole_view]


@lru_cache(16)
def _shared_encoder(inputs: Inputs, resting: bytes) -> Encoder:
    return Encoder(inputs, np.frombuffer(resting, np.int8))


def encoder_of(ruleset: Ruleset, whole_view: bool, resting: NDArray[Any]) -> Encoder:
    """The copies of one network share it."""
    size = ruleset.layout.entities.size
    if resting.shape != (size,) or resting.dtype != np.int8:
        raise MalformedWeightsError(
            f"{RESTING!r} must be int8 of the shape ({size},), not {resting.dtype} of {resting.shape}"
        )
    return _shared_encoder(inputs_of(ruleset, whole_view), resting.tobytes())


def _listed(kinds: Iterable[str]) -> tuple[str, ...]:
    return (kinds,) if isinstance(kinds, str) else tuple(kinds)


class Draws(NamedTuple):
    actions: NDArray[np.int64]
    log_chances: NDArray[np.float32]
    values: NDArray[np.float32]


class Network(CompiledNetwork):
    """A policy that the engine plays itself, inside the step, with no torch. Its weights never change.

    With a `seed` it draws each action from its probabilities; without, it takes the likeliest.
    """

    view = "entities"

    def __init__(
        self,
        ruleset: Ruleset,
        weights: Mapping[str, NDArray[Any]],
        *,
        whole_view: bool = False,
        delegate: Iterable[str] = (),
        seed: int | None = None,
    ) -> None:
        if RESTING not in weights:
            raise MalformedWeightsError(f"the weights lack {RESTING!r}")
        self.resting = array_of(RESTING, weights[RESTING]).copy()
        self.resting.flags.writeable = False
        self.whole_view, self.delegate, self.seed = whole_view, _listed(delegate), seed
        floats = {name: array for name, array in weights.items() if name != RESTING}
        encoder = encoder_of(ruleset, whole_view, self.resting)
        super().__init__(ruleset, encoder, floats, None if seed is None else checked_seed(seed))
        self._keys = None if seed is None else np.random.default_rng(seed)  # for `act` alone

    def __reduce__(self) -> tuple[Any, ...]:
        state = self.ruleset, self.weights, vars(self)
        return copyreg.__newobj__, (type(self),), state  # type: ignore[attr-defined]

    def __setstate__(self, state: tuple[Ruleset, dict[str, NDArray[Any]], dict[str, Any]]) -> None:
        ruleset, weights, attributes = state
        Network.__init__(self, ruleset, weights, whole_view=attributes["whole_view"], seed=attributes["seed"])
        vars(self).update(attributes, resting=self.resting)

    @property
    def weights(self) -> dict[str, NDArray[Any]]:
        return self._weights() | {RESTING: self.resting}

    def sampling(self, seed: int | None) -> Self:
        """The same network with another `seed`."""
        settings: dict[str, Any] = {"whole_view": self.whole_view, "delegate": self.delegate}
        return type(self)(self.ruleset, self.weights, **settings, seed=seed)

    def act(
        self, observations: Mapping[str, Any], games: Any = None, starts: Any = None
    ) -> NDArray[np.int64]:
        """An environment does not call this, but draws from each game's own seed."""
        key = None if self._keys is None else int(self._keys.integers(2**63))
        return self._answers(observations, key, False, None)[0]

    def assess(self, observations: Mapping[str, Any]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Each row's probability of every action id, and its value."""
        _, _, values, chances = self._answers(observations, None, True, None)
        return chances, values

    def draw(self, observations: Mapping[str, Any], key: int, workers: Workers | None = None) -> Draws:
        """For training: an action for each row, drawn by `key` and the row's number."""
        return Draws(*self._answers(observations, key, False, workers)[:3])


def is_compiled(player: object) -> TypeGuard[Network]:
    """Whether the engine plays it. A network with an `act` of its own is a policy like any other."""
    return isinstance(player, Network) and getattr(player.act, "__func__", None) is Network.act
