"""The games as the learner meets them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnvWrapper
from stable_baselines3.common.vec_env.base_vec_env import VecEnvStepReturn

from zwar_env.core.errors import did_you_mean
from zwar_env.envs.sb3 import SideVecEnv

from ..networks.generic import AnyNetwork

TEACHER = "teacher"  # the key of the teacher's action, which the network never reads
DELEGATED_RUN = 12  # after so many in a row the learner is asked, so that it learns those decisions too


class Lessons(VecEnvWrapper):
    """Shows what the network reads and, while `teacher` is a bot's name, what that bot would do.

    An episode's last reward takes back all its shaping, so that to a learner which never wins, all losses are
    alike. `kept_shaping` is the share that it may keep instead.

    The teacher takes most decisions of the kinds in `delegate`, so that a rollout holds more of the others.
    """

    def __init__(
        self, env: SideVecEnv, network: AnyNetwork, teacher: str | None, delegate: Sequence[str] = ()
    ) -> None:
        assert isinstance(env.observation_space, spaces.Dict)
        boxes = {key: box for key, box in env.observation_space.items() if isinstance(box, spaces.Box)}
        lows = network.read({key: box.low[None] for key, box in boxes.items()})
        highs = network.read({key: box.high[None] for key, box in boxes.items()})
        shown: dict[str, spaces.Space[Any]] = {
            key: spaces.Box(lows[key][0], highs[key][0], dtype=lows[key].dtype.type) for key in lows
        }
        shown[TEACHER] = spaces.Box(0, boxes["action_mask"].shape[0] - 1, (), np.int64)
        super().__init__(env, spaces.Dict(shown))
        self.games, self.read, self.teacher = env, network.read, teacher
        self.kept_shaping = 0.0
        self._run_seed: int | None = None
        names = network.layout.features
        kinds = {name.partition(".")[2]: at for at, name in enumerate(names) if name.startswith("decision.")}
        for kind in delegate:
            if kind not in kinds:
                raise ValueError(f"delegate: there is no decision {kind!r}{did_you_mean(kind, kinds)}")
        self.delegated = [kinds[kind] for kind in delegate]

    def _shown(self, observations: Any) -> dict[str, NDArray[Any]]:
        advice = self.games.bot_actions(self.teacher) if self.teacher else np.zeros(self.num_envs, np.int64)
        return self.read(observations) | {TEACHER: advice}

    def seed(self, seed: int | None = None) -> list[int | None]:
        """One seed for the whole batch. With SB3's `seed + i`, runs 0 and 1 would share games."""
        self._run_seed = seed
        return [seed] * self.num_envs

    def reset(self) -> dict[str, NDArray[Any]]:
        seed, self._run_seed = self._run_seed, None
        return self._shown(self.games.reset() if seed is None else self.games.env.reset(seed=seed)[0])

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, dones, infos = self.games.step_wait()
        if self.delegated:
            self._let_teacher_play(observations, rewards, dones, infos)
            observations = self.games.env.observe()
        for game in dones.nonzero()[0]:
            rewards[game] += self.kept_shaping * (infos[game]["result"] - rewards[game])
        return self._shown(observations), rewards, dones, infos

    def _let_teacher_play(
        self, seen: Any, rewards: NDArray[Any], dones: NDArray[np.bool_], infos: list[dict[str, Any]]
    ) -> None:
        """Add what follows to the step's results, as if the learner's action had caused it."""
        assert self.teacher
        env, games = self.games.env, np.arange(self.num_envs)
        for _ in range(DELEGATED_RUN):
            games = games[seen["features"][:, self.delegated].any(1) & ~dones[games]]
            if not len(games):
                return
            seen, earned, ended, _, info = env.step(env.bot_actions(self.teacher, games), games=games)
            rewards[games] += earned
            dones[games] = ended
            for row in ended.nonzero()[0]:
                infos[games[row]] = {name: column[row] for name, column in info["final_info"].items()}
