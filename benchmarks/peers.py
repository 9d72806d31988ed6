"""The peers' workloads: random actions, with observations written. It runs in the peers' own environment."""

import random
from importlib import import_module
from typing import Any

import numpy as np
from timing import Workload, serve
from turn_taking import CHUNK, play_in_turn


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

    env = envpool.make_gymnasium("MiniGrid-DoorKey-16x16-v0", num_envs=256, num_threads=1, seed=0)
    observations, rng = env.reset()[0], np.random.default_rng(0)

    def run() -> int:
        env.step(rng.integers(env.action_space.n, size=256, dtype=np.int32))
        return 256

    return Workload(run, facts=lambda: {"bytes": sum(part[0].nbytes for part in observations.values())})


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


WORKLOADS = {
    "OpenSpiel chess": chess,
    "OpenSpiel chess clone": chess_clone,
    "EnvPool MiniGrid": envpool_minigrid,
    "MiniGrid": minigrid,
    "connect_four": connect_four,
}

if __name__ == "__main__":
    serve(WORKLOADS)
