"""A seed gives one game: in every release of an id, and in every process."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

from playthroughs import file_of, playthrough
from zwar_env.envs.registry import ENVIRONMENTS


def golden(env_id):
    return file_of(env_id).read_text("utf-8").splitlines()


@pytest.mark.parametrize("env_id", ENVIRONMENTS)
def test_the_playthrough_is_unchanged(env_id):
    assert playthrough(env_id).splitlines() == golden(env_id)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_another_process_plays_the_same_games(method, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "12345")  # a spawned child then orders its sets differently
    ids = list(ENVIRONMENTS)[::-1]  # so that each game meets scratch that others have used
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        played = [text.splitlines() for text in pool.map(playthrough, ids)]
    assert played == [golden(env_id) for env_id in ids]
