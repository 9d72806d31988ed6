"""Z War One as a reinforcement-learning environment. Importing it registers the `ZWar/...` ids."""

from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if find_spec("zwar_env.core.rules") is None:
    raise ImportError(
        f"zwar_env was found in {__path__[0]}, where its engine has not been compiled for this Python. "
        "If that is a clone which hides an installed zwar-env, run Python from another directory; "
        "to use the clone, build it with `pip install -e .`"
    )

from .envs.registry import register_environments, sb3_vec_env

if TYPE_CHECKING:
    from .core.errors import IllegalMove, ScenarioError
    from .core.seeds import evaluation_seeds
    from .envs.runner.policy import Policy, register_policy_resolver
    from .envs.runner.spaces import observation_layout
    from .envs.text import TextWrapper
    from .envs.vector import all_seats_vec_env
    from .envs.zoo import aec_env, parallel_env
    from .game.game import Game
    from .games import load_level, register_game, scenarios

try:
    __version__ = version("zwar-env")
except PackageNotFoundError:  # a clone on the path
    __version__ = "unknown"

__all__ = [
    "Game",
    "IllegalMove",
    "Policy",
    "ScenarioError",
    "TextWrapper",
    "aec_env",
    "all_seats_vec_env",
    "evaluation_seeds",
    "load_level",
    "observation_layout",
    "parallel_env",
    "register_game",
    "register_policy_resolver",
    "sb3_vec_env",
    "scenarios",
]

# Each name is loaded on first use, so that importing one module does not load the whole engine.
_HOMES = {
    "Game": "game.game",
    "IllegalMove": "core.errors",
    "Policy": "envs.runner.policy",
    "ScenarioError": "core.errors",
    "TextWrapper": "envs.text",
    "aec_env": "envs.zoo",
    "all_seats_vec_env": "envs.vector",
    "evaluation_seeds": "core.seeds",
    "load_level": "games",
    "observation_layout": "envs.runner.spaces",
    "parallel_env": "envs.zoo",
    "register_policy_resolver": "envs.runner.policy",
    "register_game": "games",
    "scenarios": "games",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


register_environments()
