import json
import socket
import sys

import pytest

from support.contestants import Faulty, Mortal, Restless
from zwar_agents import run_suite, run_tournament, seed_list, spread_evaluation
from zwar_agents.cli import run

DUEL = {"scenario": "deathmatch", "side": "agent", "seeds": seed_list(380, reserved=False)}


@pytest.fixture
def joined(ray_address):
    """The caller's own connection, which keeps its workers from one run to the next."""
    import ray

    ray.init(ray_address)
    yield ray_address
    ray.shutdown()


def test_results_are_those_of_a_local_run_even_when_a_worker_is_killed(joined, tmp_path):
    on_ray = spread_evaluation(Mortal(tmp_path / "died"), **DUEL, ray=joined)
    assert (tmp_path / "died").exists()
    assert on_ray.as_dict() == spread_evaluation(Restless(), **DUEL, workers=1).as_dict()

    entrants = {"scripted": "scripted", "restless": Mortal(tmp_path / "died too"), "faulty": Faulty("raises")}
    on_ray = run_tournament(entrants, episodes=10, ray=joined)
    assert (tmp_path / "died too").exists()
    assert on_ray.forfeits
    assert on_ray.summary() == run_tournament(entrants, episodes=10, workers=1).summary()

    on_ray = run_suite("director", "support.contestants:locked", episodes=4, ray=joined)
    assert (
        on_ray.summary()
        == run_suite("director", "support.contestants:locked", episodes=4, workers=1).summary()
    )

    with pytest.raises(ValueError, match=r"^Faulty played the illegal action"):
        spread_evaluation(Faulty("illegal"), **DUEL, ray=joined)


def test_the_client_plays_and_records_the_same_games(ray_address, client_port, tmp_path):
    game, client = DUEL | {"seeds": DUEL["seeds"][:4], "turn_limit": 3}, f"ray://127.0.0.1:{client_port}"
    on_ray = spread_evaluation(Restless(), **game, ray=client, record=tmp_path)
    assert on_ray.as_dict() == spread_evaluation(Restless(), **game, workers=1).as_dict()
    assert len(list(tmp_path.iterdir())) == 4
    with pytest.raises(ValueError, match=r"^Faulty played the illegal action"):
        spread_evaluation(Faulty("illegal"), **game, ray=client)


def test_a_client_whose_server_fails_to_start_leaves_ray_usable(ray_address, client_port, monkeypatch):
    tries = []

    def abort(*_, **__):
        tries.append(True)
        raise ConnectionAbortedError("Starting Ray client server failed")

    monkeypatch.setattr("ray.util.client.worker.Worker._server_init", abort)
    monkeypatch.setattr("zwar_agents.benchmark.workers.cluster.CONNECT_TRIES", 2)
    game = DUEL | {"seeds": DUEL["seeds"][:4], "turn_limit": 3}
    with pytest.raises(ConnectionAbortedError):
        spread_evaluation(**game, ray=f"ray://127.0.0.1:{client_port}")
    assert len(tries) == 2
    assert (
        spread_evaluation(**game, ray=ray_address).as_dict() == spread_evaluation(**game, workers=1).as_dict()
    )


def test_the_client_is_not_taken_for_a_cluster_that_was_joined(joined, client_port):
    with pytest.raises(ValueError, match="has joined the Ray cluster"):
        spread_evaluation(ray=f"ray://127.0.0.1:{client_port}")


def test_a_missing_client_is_named(client_port, monkeypatch):
    monkeypatch.setitem(sys.modules, "grpc", None)
    with pytest.raises(ImportError, match="needs grpc, from the `ray` extra"):
        spread_evaluation(ray=f"ray://127.0.0.1:{client_port}")


def test_an_address_where_nothing_answers_is_an_error():
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))  # but it does not listen
        with pytest.raises(ConnectionError, match="no Ray cluster answers"):
            spread_evaluation(ray=f"127.0.0.1:{own.getsockname()[1]}")


def test_the_command_connects_and_leaves(ray_address, capsys):
    import ray

    printed = []
    for where in (["--ray", ray_address], ["--workers", "1"]):
        assert run(["eval", "--side", "agent", "--episodes", "130", "--json", *where]) == 0
        printed.append(json.loads(capsys.readouterr().out))
    assert printed[0] == printed[1]
    assert not ray.is_initialized()
