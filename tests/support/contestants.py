"""Policies for the tests of suites and tournaments."""

import os
import random
import signal
import threading
import time
from collections import Counter
from pathlib import Path

import numpy as np


class Restless:
    """Depends on all that a worker could carry from one chunk to the next."""

    view = "local"

    def __init__(self):
        self.rng, self.calls = np.random.default_rng(0), 0

    def act(self, observations, games, starts):
        mask = observations["action_mask"]
        self.calls += 1
        noise = self.rng.random(mask.shape) + np.random.random(mask.shape) * random.random()
        return ((np.roll(noise, self.calls, axis=1) + 1) * mask).argmax(axis=1)


class Mortal(Restless):
    """Kills its worker in mid-chunk: once if it can leave a mark, and otherwise every time."""

    def __init__(self, mark=None):
        super().__init__()
        self.mark = mark

    def act(self, observations, games, starts):
        if self.calls == 3 and not (self.mark and Path(self.mark).exists()):
            if self.mark:
                Path(self.mark).touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return super().act(observations, games, starts)


class Faulty:
    """Plays its first legal action, except at its second decision in game 2 of a batch."""

    view = "local"

    def __init__(self, fault=None):
        self.fault, self.decisions = fault, Counter()

    def act(self, observations, games, starts):
        mask = observations["action_mask"]
        actions = mask.argmax(axis=1)
        self.decisions.update(games.tolist())
        if not self.fault or 2 not in games or self.decisions[2] < 2:
            return actions
        if self.fault == "raises":
            raise RuntimeError("out of ideas")
        if self.fault == "illegal":
            return np.where(games == 2, mask.argmin(axis=1), actions)
        return {"shape": actions[:, None], "range": np.where(games == 2, 10**6, actions)}[self.fault]


class Wrecker:
    """Plays its first legal action, but hangs or kills its process in some games of a batch."""

    view = "entities"

    def __init__(self, fault, games=(1,)):
        self.fault, self.games = fault, games

    def act(self, observations, games, starts):
        if np.isin(games, self.games).any():
            time.sleep(3600) if self.fault == "hangs" else os._exit(1)
        return observations["action_mask"].argmax(axis=1)


def locked():
    """A policy that cannot be pickled."""
    policy = Restless()
    policy.lock = threading.Lock()
    return policy
