"""A policy as bytes, so that every chunk gets a fresh copy, on a machine that may lack its files."""

import os
import pickle
import sys
import sysconfig
from contextlib import suppress
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

import cloudpickle

from zwar_env.envs.policy import Player, Policy, resolve_player

from .entrants import name_of

INSTALLED = tuple(sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib"))


@dataclass(frozen=True)
class Packed:
    """A bot's name, a pickled policy, or the name of a policy that cannot be pickled."""

    label: str  # for messages
    side: str
    content: str | bytes = field(repr=False)
    is_bot: bool = False

    def unpack(self, level: Any) -> str | Policy:
        """Only in a worker: cloudpickle would rebind the methods of the caller's own class."""
        if isinstance(self.content, str):
            return resolve_player(self.content, level, self.side)
        try:
            policy: Policy = pickle.loads(self.content)
        except Exception as error:
            raise ValueError(f"a worker cannot load {self.label}: {type(error).__name__}: {error}") from error
        return policy


def pack(player: Player, level: Any, side: str, label: str | None = None) -> Packed:
    label = label or name_of(player)
    policy = resolve_player(player, level, side)
    if isinstance(policy, str):
        return Packed(label, side, policy, is_bot=True)
    if module := _own_module(policy):
        cloudpickle.register_pickle_by_value(module)
        try:
            with suppress(Exception):  # its globals may hold anything
                return Packed(label, side, cloudpickle.dumps(policy))
        finally:
            cloudpickle.unregister_pickle_by_value(module)
    try:
        return Packed(label, side, cloudpickle.dumps(policy))
    except Exception as error:
        if isinstance(player, str | os.PathLike):
            return Packed(label, side, os.fspath(player))
        raise TypeError(
            f'{label} cannot be copied to a worker ({error}): pass "module:name" of a function that makes it'
        ) from error


def _own_module(policy: Policy) -> ModuleType | None:
    """The module of the policy's class, if it is the user's own and not an installed one."""
    name = type(policy).__module__
    file = getattr(sys.modules.get(name), "__file__", None)
    if file is None or file.startswith(INSTALLED) or name.partition(".")[0] in ("zwar_agents", "zwar_env"):
        return None
    return None if name in cloudpickle.list_registry_pickle_by_value() else sys.modules[name]
