"""Registering games with their ids, and the SB3 batch behind any of them."""

import warnings
from importlib.metadata import entry_points
from typing import TYPE_CHECKING, Any

import gymnasium as gym
import pettingzoo

from ..core.errors import did_you_mean, needing_extra
from ..games import add_game, game_of, spec_of

if TYPE_CHECKING:
    from .sb3 import SideVecEnv

ENTRY_POINTS = "zwar_env.games"  # the group in which an installed package gives NAME = "PACKAGE"
# Ours are no entry points, since a clone on the path has no metadata.
BUILT_IN = {
    "z-war-one": "zwar_env.zwar",
    "plague": "zwar_env.plague",
    "squad": "zwar_env.squad",
    "skirmish": "zwar_env.skirmish",
}
ENVIRONMENTS: dict[str, tuple[str, str]] = {}  # the `ids` of every game


def env_id_for(scenario: Any, side: str) -> str:
    """The id that best fits a side of a scenario, given both as options. Any id can play any game."""
    ids = spec_of(game_of(scenario)).ids or ENVIRONMENTS
    return min(ids, key=lambda name: (ids[name] != (side, scenario), ids[name][0] != side))


def usual_scenario(side: str) -> str:
    """That of the side's first id."""
    for own, scenario in ENVIRONMENTS.values():
        if own == side:
            return scenario
    raise ValueError(f"no side is called {side!r}{did_you_mean(str(side), dict(ENVIRONMENTS.values()))}")


def register_games() -> None:
    for name, package in BUILT_IN.items():
        register_game(name, package)
    for entry in entry_points(group=ENTRY_POINTS):
        try:
            register_game(entry.name, entry.module)
        except Exception as error:  # another package's fault must not take our games with it
            warnings.warn(f"the installed game {entry.name!r} is left out: {error!r}", stacklevel=2)


def register_game(name: str, package: str) -> None:
    """Make a package's game known: by the name that its scenarios give as `game`, and by its ids."""
    for env_id, (side, scenario) in add_game(name, package).ids.items():
        ENVIRONMENTS[env_id] = side, scenario
        if env_id in gym.registry:
            continue
        gym.register(
            env_id,
            entry_point="zwar_env.envs.single:SideEnv",
            vector_entry_point="zwar_env.envs.vector:SideVectorEnv",
            kwargs={"side": side, "scenario": scenario},
        )
        if hasattr(pettingzoo, "register"):  # older releases have no registry
            pettingzoo.register("aec", env_id, "zwar_env.envs.zoo:aec_env", kwargs={"scenario": scenario})
            pettingzoo.register(
                "parallel", env_id, "zwar_env.envs.zoo:parallel_env", kwargs={"scenario": scenario}
            )


def sb3_vec_env(
    env_id: str = "ZWar/Heroes-v0", num_envs: int = 1, seed: int | None = None, **options: Any
) -> "SideVecEnv":
    """The native batch as a Stable-Baselines3 `VecEnv`. The options are those of `gym.make_vec`."""
    with needing_extra("train", "sb3_vec_env"):
        from .sb3 import SideVecEnv
    from .vector import SideVectorEnv

    if options.get("vectorization_mode") not in (
        None,
        "vector_entry_point",
        gym.VectorizeMode.VECTOR_ENTRY_POINT,
    ):
        raise ValueError(
            "sb3_vec_env is the native batch: for another vectorization_mode, use SB3's make_vec_env"
        )
    options.setdefault("autoreset_mode", gym.vector.AutoresetMode.SAME_STEP)
    batch = gym.make_vec(env_id, num_envs, **options)
    if not isinstance(batch, SideVectorEnv):
        raise ValueError(f"{env_id} is not a native batch of this package")
    env = SideVecEnv(batch)
    if seed is not None:
        env.seed(seed)
    return env
