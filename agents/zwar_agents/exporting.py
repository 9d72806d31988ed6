"""A policy's games as a Minari dataset."""

import os
import shutil
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np

from zwar_env.core.errors import needing_extra
from zwar_env.core.network.player import is_compiled
from zwar_env.envs.registry import env_id_for
from zwar_env.envs.runner.policy import Observations, Player, Policy, resolve_player
from zwar_env.envs.vector import SideVectorEnv
from zwar_env.game.delegation import own_kinds

from .evaluation.evaluation import Seeds, checked_seeds, scenario_for, seed_list
from .policies.names import short_name

WAVE = 16  # games that are played at once, and kept in memory until the last has ended
ENDING = ("result", "cause", "seat", "turn")  # of the last info, kept as the episode's metadata


@dataclass
class _Episode:
    observations: list[Observations]
    steps: list[tuple[int, float, bool, bool]] = field(default_factory=list)
    ending: dict[str, Any] = field(default_factory=dict)

    def columns(self) -> dict[str, Any]:
        names = ("actions", "rewards", "terminations", "truncations")
        seen = {key: np.stack([one[key] for one in self.observations]) for key in self.observations[0]}
        return dict(zip(names, map(np.array, zip(*self.steps, strict=True)), strict=True), observations=seen)


def _rows(observations: Observations, count: int) -> Iterator[Observations]:
    return ({key: array[row] for key, array in observations.items()} for row in range(count))


def _play(env: SideVectorEnv, player: str | Policy, seeds: list[int]) -> list[_Episode]:
    observations, _ = env.reset(seed=0, options={"seeds": seeds})
    episodes = [_Episode([row]) for row in _rows(observations, len(seeds))]
    games, first = np.arange(len(seeds)), True
    while len(games):
        if isinstance(player, str):
            actions = env.bot_actions(player, games)
        elif is_compiled(player):
            actions = env.runner.batch.actions(player, games)
        else:
            shown = env.runner.shown(player.view, games)
            actions = np.asarray(player.act(shown, games.copy(), np.full(len(games), first)))
        observations, rewards, terminated, truncated, info = env.step(actions, games=games)
        ended, first = terminated | truncated, False
        for row, seen in enumerate(_rows(observations, len(games))):
            episode = episodes[games[row]]
            episode.observations.append(seen)
            episode.steps.append((int(actions[row]), float(rewards[row]), terminated[row], truncated[row]))
            if ended[row]:
                episode.ending = {name: info[name][row] for name in ENDING}
        games = games[~ended]
    return episodes


def _check_free(dataset_id: str, folder: Path) -> None:
    if folder.exists():
        raise FileExistsError(f"the dataset {dataset_id} exists already, in {folder}: give it a new version")


def export_minari(
    dataset_id: str,
    policy: Player = "scripted",
    scenario: Any = None,
    *,
    side: str = "heroes",
    seeds: Seeds | None = None,
    **options: Any,
) -> Any:
    """Play an episode on each of `seeds` into a new dataset in Minari's local store, and return the dataset.

    The seeds are by default 100 training seeds, so that what learns from the data has met no reserved one.
    The other options are the environments'; `view` is the one stored, whatever the policy's own.
    An export that fails leaves no dataset.
    """
    with needing_extra("minari", "a Minari dataset"):
        import h5py  # noqa: F401 - Minari would miss these two only once the dataset exists
        import minari
        import PIL  # noqa: F401
        from minari.data_collector import EpisodeBuffer
        from minari.dataset.minari_dataset import DATASET_ID_RE
        from minari.storage import get_dataset_path

    if not (parts := DATASET_ID_RE.fullmatch(dataset_id)) or parts["version"] is None:
        raise ValueError(f"a dataset's id is written as in 'zwar/scripted-v0', not {dataset_id!r}")
    _check_free(dataset_id, folder := get_dataset_path(dataset_id))
    scenario = scenario_for(side, scenario)
    listed = checked_seeds(seed_list(100, reserved=False) if seeds is None else seeds).tolist()
    options |= {
        "scenario": os.fspath(scenario) if isinstance(scenario, os.PathLike) else scenario,
        "side": side,
    }
    playing: dict[str, Any] = options | {"autoreset_mode": "Disabled", "on_illegal": "raise", "copy": True}
    with ExitStack() as stack:
        env = stack.enter_context(closing(SideVectorEnv(min(WAVE, len(listed)), **playing)))
        level, bench = env.level, env.runner.bench
        player = resolve_player(policy, level, side)
        if options.pop("delegate", None) is None:
            bench.delegate(env.runner.batch, own_kinds(player, level.ruleset))
        options |= {"delegate": list(bench.delegated)} if bench.delegated else {}
        # For the spaces, and the recipe that recovers it.
        single = stack.enter_context(closing(gym.make(env_id_for(scenario, side), **options)))
        name = short_name(policy)
        _check_free(dataset_id, folder)  # again, lest a failure remove what another export has made since
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", r"`\w+` is set to None")  # the author, and the like
                dataset = minari.create_dataset_from_buffers(
                    dataset_id,
                    [],
                    env=single,
                    algorithm_name=name,
                    description=f"{name} as {side} in {level.ruleset.name}",
                    requirements=[f"zwar-env>={version('zwar-env')}"],
                    data_format="hdf5",
                    jpeg_encoding=False,
                )
            dataset.storage.update_metadata({"rules_version": level.ruleset.rules_version})
            for first in range(0, len(listed), WAVE):
                wave = listed[first : first + WAVE]
                episodes = _play(env, player, wave)
                dataset.storage.update_episodes(
                    EpisodeBuffer(options={"seeds": [seed]}, infos={}, **episode.columns())
                    for seed, episode in zip(wave, episodes, strict=True)
                )
                endings = [episode.ending for episode in episodes]
                dataset.storage.update_episode_metadata(endings, range(first, first + len(wave)))
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)  # it did not exist before, and would pass for whole
            raise
    return minari.load_dataset(dataset_id)
