"""The environments' ids, and the SB3 batch behind any of them."""

from typing import TYPE_CHECKING, Any

import gymnasium as gym
import pettingzoo

from ..core.errors import needing_extra
from ..games import PACKAGES, game_of, spec_of

if TYPE_CHECKING:
    from .sb3 import SideVecEnv

# id: the learner's side, and the default scenario
ENVIRONMENTS = {name: usual for game in PACKAGES for name, usual in spec_of(game).ids.items()}


def env_id_for(scenario: Any, side: str) -> str:
    """The id that plays a side of a scenario, given both as options. A companion game has one for all."""
    game = game_of(scenario)
    ids = [name for name, (_, usual) in ENVIRONMENTS.items() if game_of(usual) == game]
    by_fit = sorted(
        ids, key=lambda name: (ENVIRONMENTS[name] != (side, scenario), ENVIRONMENTS[name][0] != side)
    )
    return (by_fit or list(ENVIRONMENTS))[0]  # a registered game with no id of its own works under any


def register_environments() -> None:
    for name, (side, scenario) in ENVIRONMENTS.items():
        if name in gym.registry:
            continue
        gym.register(
            name,
            entry_point="zwar_env.envs.single:SideEnv",
            vector_entry_point="zwar_env.envs.vector:SideVectorEnv",
            kwargs={"side": side, "scenario": scenario},
        )
        if hasattr(pettingzoo, "register"):  # older releases have no registry
            pettingzoo.register("aec", name, "zwar_env.envs.zoo:aec_env", kwargs={"scenario": scenario})
            pettingzoo.register(
                "parallel", name, "zwar_env.envs.zoo:parallel_env", kwargs={"scenario": scenario}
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
