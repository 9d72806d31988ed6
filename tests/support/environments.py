"""Small scenarios and stand-in policies for the tests of the environments."""

import gymnasium as gym
import numpy as np

import zwar_env
from zwar_env.envs.registry import ENVIRONMENTS

MAP = """
+-+-+-+-+-+-+-+
|r rD. . . . .|
+-+-+ + + + + +
|. . . . . . .|
+ + + + + + + +
|. . . . . . .|
+ + + + + + + +
|. . . . . . .|
+-+-+-+-+-+-+-+
"""
COOP = {
    "name": "yard",
    "map": MAP,
    "heroes": [{"name": "sam", "at": "a3"}, {"name": "kat", "at": "b2"}],
    "infected": [{"at": "f2", "facing": "W"}, {"at": "g3", "facing": "W"}, {"at": "g1", "facing": "W"}],
    "spawn": "standard",
    "spawn_points": {"A": "g1", "B": "g4", "C": "e4", "D": "e1"},
    "goals": [{"kind": "kill", "count": 4}],
    "turn_limit": 6,
}
DIRECTOR = COOP | {"name": "directed-yard", "mode": "director", "director_hand": 4}
AGENT_Z = {key: value for key, value in COOP.items() if key != "goals"} | {
    "name": "duel",
    "mode": "agent-z",
    "heroes": [{"name": "jack", "at": "a4"}, {"name": "han", "at": "d1"}],
    "director_hand": 3,
}
MODES = {"coop": COOP, "director": DIRECTOR, "agent-z": AGENT_Z}
SIDES = {
    "heroes": ("ZWar/Heroes-v0", COOP),
    "against-director": ("ZWar/Heroes-v0", DIRECTOR),
    "director": ("ZWar/Director-v0", DIRECTOR),
    "agent": ("ZWar/AgentZ-v0", AGENT_Z),
}
EACH_GAME = ("ZWar/Heroes-v0", "ZWar/Plague-v0", "ZWar/Squad-v0", "ZWar/Skirmish-v0")
VIEWS = ("local", "board", "flat", "entities")


def single(side="heroes", **options):
    name, scenario = SIDES[side]
    return gym.make(name, **{"scenario": scenario, "on_illegal": "raise"} | options)


def batch(side="heroes", games=8, **options):
    name, scenario = SIDES[side]
    return gym.make_vec(name, games, **{"scenario": scenario, "on_illegal": "raise"} | options)


def mission_of(env_id):
    return ENVIRONMENTS[env_id][1]


def rollout(env, steps):
    """Everything that a batch returns under random legal actions."""
    return [env.step(env.sample_actions()) for _ in range(steps)]


def episode(env, seed=None, options=None):
    """A single environment's steps under random legal actions, each with its action in front."""
    env.reset(seed=seed, options=options)
    steps = []
    while not steps or not (steps[-1][3] or steps[-1][4]):
        action = env.unwrapped.sample_action()
        steps.append((action, *env.step(action)))
    return steps


def row(observations, index):
    return {key: array[index] for key, array in observations.items()}


def same(one, other):
    """Exact equality of nested results."""
    if isinstance(one, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    if isinstance(one, list | tuple) or (isinstance(one, np.ndarray) and one.dtype == object):
        return len(one) == len(other) and all(same(a, b) for a, b in zip(one, other, strict=True))
    return np.array_equal(one, other)


def result_for(snapshot, seat):
    """+1, -1 or 0 for a seat's name, from the engine's own account of a finished game."""
    result = snapshot["result"]
    assert result is not None
    winners = {"heroes": set(snapshot["heroes"]), "infected": {"director"}}.get(result, {result})
    return 0 if result == "draw" else 1 if seat in winners else -1


class LastLegal:
    """A policy that plays the highest legal action, and notes how it was called."""

    def __init__(self, view="local"):
        self.view = view
        self.calls = []

    def act(self, observations, games, starts):
        self.calls.append((observations, games, starts))
        mask = observations["action_mask"]
        return mask.shape[1] - 1 - mask[:, ::-1].argmax(axis=1)


def wait_action():
    return zwar_env.observation_layout(COOP).actions["wait"].start
