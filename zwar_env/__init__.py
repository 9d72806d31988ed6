"""Z War One as a reinforcement-learning environment. Importing it registers the `ZWar/...` ids."""

from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec

import lazy_loader

if find_spec("zwar_env.core.rules") is None:
    raise ImportError(
        f"zwar_env was found in {__path__[0]}, where its engine has not been compiled for this Python. "
        "If that is a clone which hides an installed zwar-env, run Python from another directory; "
        "to use the clone, build it with `pip install -e .`"
    )

from .envs.registry import register_games

try:
    __version__ = version("zwar-env")
except PackageNotFoundError:  # a clone on the path
    __version__ = "unknown"

# __init__.pyi lists the public names. Each is loaded on first use, so that one module needs no whole engine.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

register_games()
