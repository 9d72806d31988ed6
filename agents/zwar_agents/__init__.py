"""Policies, training and evaluation for zwar_env. Only training and checkpoints need torch."""

import lazy_loader

from zwar_env import register_policy_resolver

from .policies import resolve

# __init__.pyi lists the public names, and each is loaded on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

# The entry point does the same for programs that never import this package.
register_policy_resolver(resolve)
