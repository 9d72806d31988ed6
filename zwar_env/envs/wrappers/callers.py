"""Who is calling, for the few stock tools that need something of an environment and have no way to say so.

A wrapper knows its environment, and never the reverse. `gym.make` keeps `max_episode_steps` for its own
`TimeLimit`, and a wrapper of ours in the registry would make `gym.make_vec` refuse the native batch. So the
wrappers are found on the call stack: at a reset, and never in a step.
"""

import sys
import traceback
from typing import Any

from gymnasium import Wrapper
from gymnasium.vector import VectorWrapper
from gymnasium.wrappers import TimeLimit


def wrappers_round(env: object) -> list[Any]:
    """The Gymnasium wrappers through which the `reset` now running has reached `env`, innermost first."""
    found = {}
    for frame, _ in traceback.walk_stack(sys._getframe(1)):
        if frame.f_code.co_name == "reset":
            caller = frame.f_locals.get("self")
            if isinstance(caller, Wrapper | VectorWrapper) and caller.unwrapped is env:
                found[id(caller)] = caller
    return list(found.values())


def time_limits(wrappers: list[Any]) -> list[Any]:
    return [wrapper for wrapper in wrappers if isinstance(wrapper, TimeLimit)]


def is_last_step(limits: list[Any]) -> bool:
    """Whether one of these will truncate the step now running, which it has yet to count."""
    return any(limit._elapsed_steps + 1 >= limit._max_episode_steps for limit in limits)


def supersuit_is_copying() -> bool:
    """Whether SuperSuit is filling a vector environment, which it does with pickles of one environment."""
    frames = traceback.walk_stack(sys._getframe(1))
    return any(
        frame.f_globals.get("__name__") == "supersuit.vector.vector_constructors" for frame, _ in frames
    )
