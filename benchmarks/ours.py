"""Our workloads. A step is a decision returned to the caller. Other options have their defaults."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import gymnasium as gym
import numpy as np
from timing import Workload, serve
from turn_taking import CHUNK, play_in_turn, random_legal

import zwar_env
from zwar_agents.checkpoint import load_policy
from zwar_env.core.network.player import RESTING, Network
from zwar_env.envs.registry import ENVIRONMENTS
from zwar_env.games import HEADLINE, game_of

HEROES, DIRECTOR, AGENT = "ZWar/Heroes-v0", "ZWar/Director-v0", "ZWar/AgentZ-v0"


def batch(env_id: str, scenario: str, player: str = "random", games: int = 256, **options: Any) -> Workload:
    env: Any = gym.make_vec(env_id, num_envs=games, scenario=scenario, **options)
    observations = env.reset(seed=0)[0]
    size = sum(part[0].nbytes for part in observations.values())
    choose = env.sample_actions if player == "random" else partial(env.bot_actions, player)

    def run() -> int:
        nonlocal observations  # held, as a learner would hold them
        observations = env.step(choose())[0]
        return games

    def facts() -> dict[str, float]:
        steps = turns = 0
        while steps < 100_000:
            before = env.counts()["turn"].copy()
            steps += run()
            turns += int((env.counts()["turn"] - before).clip(0).sum())
        return {"bytes": size, "turns_a_step": turns / steps}

    return Workload(run, options.get("num_threads", 1), facts)


def against_pool(size: int, **options: Any) -> Workload:
    """Each is `pretrained` with its weights slightly changed, and in memory of its own."""
    network, draw = load_policy("pretrained", side="agent"), np.random.default_rng(0)
    assert isinstance(network, Network)
    pool = []
    for _ in range(size):
        weights = {
            name: array if name == RESTING else array * draw.normal(1, 0.01, array.shape)
            for name, array in network.weights.items()
        }
        pool.append(
            Network(network.ruleset, weights, whole_view=network.whole_view, delegate=network.delegate)
        )
    return batch(AGENT, "deathmatch", opponent=pool, **options)


def single() -> Workload:
    env = gym.make(HEROES)
    observation = env.reset(seed=0)[0]

    def run() -> int:
        nonlocal observation
        for _ in range(CHUNK):
            observation, _, terminated, truncated, _ = env.step(random_legal(observation["action_mask"]))
            if terminated or truncated:
                observation = env.reset()[0]
        return CHUNK

    return Workload(run, facts=lambda: {"bytes": sum(part.nbytes for part in observation.values())})


def clone() -> Workload:
    game = zwar_env.Game("supply-run", seed=0)
    while game.turn < 5:
        game.step(game.bot_action())

    def run() -> int:
        for _ in range(CHUNK):
            game.clone()
        return CHUNK

    return Workload(run)


COMPANIONS = {
    f"{scenario}, random": partial(batch, env_id, scenario)
    for env_id, (_, scenario) in ENVIRONMENTS.items()
    if game_of(scenario) != HEADLINE
}
HERO_GAMES = {
    f"{scenario}, {player}": partial(batch, HEROES, scenario, player)
    for scenario in ("supply-run", "the-horde")
    for player in ("random", "scripted")
}
VERSUS = {
    "hold-out, random director": partial(batch, DIRECTOR, "hold-out"),
    "hold-out, ties delegated": partial(batch, DIRECTOR, "hold-out", delegate=["step", "chase", "order"]),
    "deathmatch, random Agent": partial(batch, AGENT, "deathmatch"),
}
NETWORKS: dict[str, Callable[..., Workload]] = {
    "deathmatch against pretrained": partial(batch, AGENT, "deathmatch", opponent="pretrained"),
    "deathmatch against 16 networks": partial(against_pool, 16),
}
SIZES = {
    "1,024 games, one thread": partial(batch, HEROES, "supply-run", games=1024),
    "1,024 games, two threads": partial(batch, HEROES, "supply-run", games=1024, num_threads=2),
    "16,384 games": partial(batch, HEROES, "supply-run", games=16384),
    **{
        f"{side}x{side} director": partial(batch, DIRECTOR, "generated", size=(side, side), num_levels=1)
        for side in (24, 64)
    },
}
GENERATED = {
    "one generated level": partial(batch, HEROES, "generated", num_levels=1),
    "1,024 generated levels": partial(batch, HEROES, "generated", num_levels=1024),
    "endless generated levels": partial(batch, HEROES, "generated"),
}
BY_VIEW: dict[str, Mapping[str, Callable[..., Workload]]] = {
    "entities": HERO_GAMES | VERSUS | NETWORKS | COMPANIONS | SIZES | GENERATED,
    "local": HERO_GAMES | COMPANIONS | GENERATED,
}
WORKLOADS: dict[str, Callable[[], Workload]] = {
    **{
        f"{name} ({view})": partial(make, view=view)
        for view, batches in BY_VIEW.items()
        for name, make in batches.items()
    },
    "gym.make": single,
    "aec_env": lambda: play_in_turn(zwar_env.aec_env(scenario="supply-run")),
    "Game.clone": clone,
}

if __name__ == "__main__":
    serve(WORKLOADS)
