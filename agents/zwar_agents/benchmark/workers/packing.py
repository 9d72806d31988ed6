"""A policy as bytes, so that every chunk gets a fresh copy, on a machine that may lack its files."""

import os
import pickle
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, cast

import cloudpickle

from zwar_env.core.network.player import is_compiled
from zwar_env.envs.runner.policy import Player, Policy, resolve_player

from ...policies.names import is_import, player_name, sb3_file, short_name
from ...search import Search
from .fingerprint import fingerprint
from .own_code import is_own_file, package_of, reproducibly


@dataclass(frozen=True)
class Packed:
    """A bot's name, a pickled policy, or the name of a policy that cannot be pickled."""

    label: str  # for messages
    name: str  # for replays
    side: str
    content: str | bytes = field(repr=False)
    homes: frozenset[str] = frozenset()  # the packages that it is named by and defined in
    fingerprint: str | None = None
    by_seed: bool = True  # whether a game's seed decides its play, whatever other games it is asked about

    @property
    def is_bot(self) -> bool:
        return self.fingerprint is None

    def unpack(self, level: Any) -> Policy:
        """Of no bot, and only in a worker: cloudpickle would rebind the methods of the caller's own class."""
        if isinstance(self.content, str):
            return cast(Policy, resolve_player(self.content, level, self.side))
        try:
            policy: Policy = pickle.loads(self.content)
        except Exception as error:
            raise ValueError(f"a worker cannot load {self.label}: {type(error).__name__}: {error}") from error
        return policy


def pack(player: Player, level: Any, side: str, label: str | None = None) -> Packed:
    label, name = label or short_name(player), player_name(player)
    modules = [name.partition(":")[0]] if is_import(name) and not sb3_file(name) else []
    with reproducibly(_homes(modules)):
        policy = resolve_player(player, level, side)
    if isinstance(policy, str):
        return Packed(label, name, side, policy)
    homes = _homes([*modules, type(policy).__module__])
    content = _content(player, policy, label)
    by_seed = is_compiled(policy) or type(policy) is Search
    return Packed(label, name, side, content, homes, fingerprint(policy, modules, homes), by_seed)


def _homes(modules: list[str]) -> frozenset[str]:
    return frozenset(map(package_of, modules)) - sys.stdlib_module_names - {"zwar_agents", "zwar_env"}


def _content(player: Player, policy: Policy, label: str) -> str | bytes:
    if module := _own_module(policy):
        cloudpickle.register_pickle_by_value(module)
        try:
            with suppress(Exception):  # its globals may hold anything
                return bytes(cloudpickle.dumps(policy))
        finally:
            cloudpickle.unregister_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(policy))
    except Exception as error:
        if isinstance(player, str | os.PathLike):
            return os.fspath(player)
        raise TypeError(
            f'{label} cannot be copied to a worker ({error}): pass "module:name" of a function that makes it'
        ) from error


def _own_module(policy: Policy) -> ModuleType | None:
    """The module of the policy's class, if it is the user's own and not an installed one."""
    name = type(policy).__module__
    file = getattr(sys.modules.get(name), "__file__", None)
    if file is None or not is_own_file(file):
        return None
    return None if name in cloudpickle.list_registry_pickle_by_value() else sys.modules[name]
