"""The peers' workloads: random actions, with observations written. It runs in the peers' own environment."""

import os
import random
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from timing import Workload, pin, serve
from turn_taking import CHUNK, play_in_turn

GAMES = 256  # of a batch


def _chess() -> Any:
    import pyspiel

    return pyspiel.load_game("chess")


def chess() -> Workload:
    from open_spiel.python.observation import make_observation

    game = _chess()
    observation, state = make_observation(game), game.new_initial_state()

    def run() -> int:
        nonlocal state
        for _ in range(CHUNK):
            state.apply_action(random.choice(state.legal_actions()))
            if state.is_terminal():
                state = game.new_initial_state()
            observation.set_from(state, state.current_player())
        return CHUNK

    return Workload(run, facts=lambda: {"bytes": observation.tensor.nbytes})


def chess_clone() -> Workload:
    state = _chess().new_initial_state()
    for move in range(20):
        state.apply_action(random.Random(move).choice(state.legal_actions()))

    def run() -> int:
        for _ in range(CHUNK):
            state.clone()
        return CHUNK

    return Workload(run)


def envpool_minigrid() -> Workload:
    import envpool

    env = envpool.make_gymnasium("MiniGrid-DoorKey-16x16-v0", num_envs=GAMES, num_threads=1, seed=0)
    observations, rng = env.reset()[0], np.random.default_rng(0)

    def run() -> int:
        env.step(rng.integers(env.action_space.n, size=GAMES, dtype=np.int32))
        return GAMES

    return Workload(run, facts=lambda: {"bytes": sum(part[0].nbytes for part in observations.values())})


def pgx_game(name: str) -> Workload:
    """One jitted call chooses the actions, steps the games, and resets those that end."""
    pin(1)  # before XLA counts the cores for its threads
    os.environ["JAX_PLATFORMS"] = "cpu"
    import jax
    import pgx
    from pgx.experimental import auto_reset

    jax.config.update("jax_cpu_enable_async_dispatch", False)
    env = pgx.make(name)

    def step(state: Any, key: Any) -> tuple[Any, Any]:
        key, choosing, resetting = jax.random.split(key, 3)
        below = state.legal_action_mask.cumsum()  # one draw a game, where `categorical` takes one an action
        action = (below > jax.random.randint(choosing, (), 0, below[-1])).argmax()
        return auto_reset(env.step, env.init)(state, action, resetting), key

    step_all = jax.jit(jax.vmap(step))
    keys = jax.random.split(jax.random.key(0), GAMES)
    states = jax.jit(jax.vmap(env.init))(keys)

    def run() -> int:
        nonlocal states, keys
        states, keys = step_all(states, keys)
        np.asarray(states.observation)
        return GAMES

    run()  # compiles
    size = states.observation[0].nbytes + states.legal_action_mask[0].nbytes
    return Workload(run, facts=lambda: {"bytes": size})


def pufferlib_snake() -> Workload:
    """Ocean's snake, one to a 24x24 board, each seeing 13x13 squares as our local view does.

    The compiled module is called as its Python class calls it. The package round it would need an old Gym.
    """
    if (package := find_spec("pufferlib")) is None:
        raise ModuleNotFoundError(name="pufferlib")
    sys.path.append(str(Path(str(package.origin)).parent / "ocean" / "snake"))
    vision, food = 6, 8
    side = 24 + 2 * vision  # the walls are as thick as a snake sees
    observations = np.zeros((GAMES, 2 * vision + 1, 2 * vision + 1), np.int8)
    actions, rewards, ends = (np.zeros(GAMES, kind) for kind in (np.int32, np.float32, np.uint8))
    boards = [[number] * GAMES for number in (side, side, 1, food)]
    env = import_module("cy_snake").CySnake(
        observations, actions, rewards, ends, *boards, vision, 24 * 24, False, 0.1, 0.1, -1.0
    )
    env.reset()
    rng = np.random.default_rng(0)

    def run() -> int:
        actions[:] = rng.integers(4, size=GAMES, dtype=np.int32)
        env.step()
        return GAMES

    return Workload(run, facts=lambda: {"bytes": observations[0].nbytes})


def minigrid() -> Workload:
    import gymnasium

    env = gymnasium.make("minigrid:MiniGrid-DoorKey-16x16-v0")
    image = env.reset(seed=0)[0]["image"]

    def run() -> int:
        for _ in range(CHUNK):
            _, _, terminated, truncated, _ = env.step(random.randrange(7))
            if terminated or truncated:
                env.reset()
        return CHUNK

    return Workload(run, facts=lambda: {"bytes": image.nbytes})


def connect_four() -> Workload:
    return play_in_turn(import_module("pettingzoo.classic.connect_four_v3").env())


WORKLOADS: dict[str, Callable[[], Workload]] = {
    "OpenSpiel chess": chess,
    "OpenSpiel chess clone": chess_clone,
    "EnvPool MiniGrid": envpool_minigrid,
    "Pgx chess": partial(pgx_game, "chess"),
    "Pgx connect_four": partial(pgx_game, "connect_four"),
    "PufferLib snake": pufferlib_snake,
    "MiniGrid": minigrid,
    "connect_four": connect_four,
}

if __name__ == "__main__":
    serve(WORKLOADS)
