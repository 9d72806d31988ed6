"""Seeds and sweeps, on two nodes that see neither the caller's folder nor each other's."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
import ray

import zwar_env
from support.checkpoints import flat_weights
from zwar_agents import load_results, train_seeds
from zwar_agents.pretrained import pretrained_file
from zwar_agents.studies.sweep import sweep

TINY = {
    "steps": 256,
    "num_envs": 8,
    "n_steps": 16,
    "width": 16,
    "threads": 1,
    "eval_episodes": 4,
    "turn_limit": 3,
}


@pytest.fixture
def own_files(two_nodes, monkeypatch):
    """The options of a run whose mission and opponent only the caller has."""
    monkeypatch.chdir(folder := two_nodes["folder"])
    mission = shutil.copy(
        Path(zwar_env.__file__).parent / "zwar/data/missions/deathmatch.toml", folder / "duel.toml"
    )
    rival = shutil.copy(pretrained_file("pretrained", "z-war-one", "agent"), folder / "rival.safetensors")
    return TINY | {"scenario": mission, "opponent": rival}


def test_the_nodes_share_no_folder(two_nodes, own_files):
    with ray.init(two_nodes["direct"]):
        places = [
            ray.util.scheduling_strategies.NodeAffinitySchedulingStrategy(node["NodeID"], False)
            for node in ray.nodes()
        ]
        look = ray.remote(lambda folder: (os.listdir(folder), os.mkdir(f"{folder}/mark"))[0])
        seen = [
            ray.get(look.options(scheduling_strategy=place).remote(str(two_nodes["folder"])))
            for place in places
        ]
    assert seen == [[], []]


def test_seeds_train_as_they_do_here(two_nodes, own_files, capsys):
    here = train_seeds([0, 1], **own_files)
    for address in (two_nodes["direct"], two_nodes["client"]):
        there = train_seeds([0, 1], ray=address, **own_files)
        assert "2 at a time" in capsys.readouterr().err
        for run in ("seed-0", "seed-1"):
            assert np.array_equal(flat_weights(there / run), flat_weights(here / run))
            assert (there / run / "curve.png").is_file()
        games = [load_results(one / "comparison").evaluation(one.name).as_dict() for one in (here, there)]
        assert games[0] == games[1]


@pytest.mark.parametrize("address", ["direct", "client"])
def test_a_sweep_spreads(two_nodes, own_files, address):
    found = sweep({"gamma": "0.9:1"}, trials=2, ray=two_nodes[address], **own_files)
    assert [trial.win_rate is not None for trial in found.trials] == [True, True]
    assert "after 256 steps" in (found.runs(1)[0] / "train.log").read_text()
