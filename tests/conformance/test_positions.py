"""Tree search's tools do in one call what a loop over `Game` does."""

import numpy as np
import pytest

import zwar_env
from support.environments import same
from zwar_env import Game, IllegalMove, Positions, games

MISSIONS = ["hold-out", "deathmatch", *(games.scenarios(game)[0] for game in games.PACKAGES)]


def end_forced(game):
    while game.legal_moves() == ["end"]:
        game.play("end")
    return game


def spread(mission, count=12):
    """Positions from all over a game."""
    game, found = end_forced(Game(mission, seed=1)), []
    while game.result is None:
        found.append(game.clone())
        game.step(game.bot_action(seed=0))
        end_forced(game)
    return [*found[:: len(found) // count + 1], found[-1]]


@pytest.mark.parametrize("view", ["entities", "local", "board"])
@pytest.mark.parametrize("mission", MISSIONS)
def test_a_step_is_clone_resample_step_and_observe(mission, view):
    roots = spread(mission)
    positions, rows = Positions(roots, view), np.arange(len(roots))
    actions = [game.bot_action(seed=0) for game in roots]
    for seeds in (rows + 7, None):
        reached = positions.step(rows, actions, seeds=seeds)
        assert reached.nodes.tolist() == list(range(len(positions) - len(roots), len(positions)))
        for row, root in enumerate(roots):
            game = root.clone() if seeds is None else root.resample(root.seat, seeds[row])
            game.step(actions[row])
            numbers = {seat.name: seat.number for seat in end_forced(game).level.seats}
            assert same(
                {key: rows[row] for key, rows in reached.observations.items()}, game.observe(view=view)
            )
            assert reached.to_act[row] == numbers.get(game.seat, -1)
            assert {name: reached.rewards[row, number] for name, number in numbers.items()} == game.rewards()
            assert positions.keys([reached.nodes[row]]).item() == game.key()
            assert positions.game(reached.nodes[row]).snapshot() == game.snapshot()
    assert reached.to_act[-1] == -1
    assert positions.keys(rows).tolist() == [game.key() for game in roots]  # a node never changes


@pytest.mark.parametrize("mission", MISSIONS)
def test_a_key_holds_what_a_seat_knows_and_no_more(mission):
    roots = spread(mission)
    for seat in roots[0].level.seats:
        keys = [game.key(seat.name) for game in roots]
        assert len(set(keys)) == len(keys)
        assert [game.resample(seat.name, 5).key(seat.name) for game in roots] == keys


def test_a_key_changes_with_the_seats_own_hand():
    game = spread("hold-out")[1]
    assert len({game.resample("sam", seed).key("director") for seed in range(8)}) > 1


def test_two_ways_to_a_position_have_one_key():
    def after(*moves):
        game = Game("first-steps", seed=0)
        for move in ("activate sam", *moves):
            game.play(move)
        return game.key()

    assert after("move E", "move SE", "move E") == after("move E", "move E", "move SE") != after("move E")


def test_keeping_some_nodes_frees_the_rest():
    levels = [Game("generated", seed, size=size) for seed, size in enumerate(["small", "large", "small"])]
    positions = Positions(levels[0], "board")
    assert positions.add(levels[1:]).tolist() == [1, 2]
    assert positions.keep([2, 1, 2, 2]).tolist() == [0, 1, 2, 3]
    assert positions.keys([0, 1, 3]).tolist() == [levels[index].key() for index in (2, 1, 2)]
    assert positions.observe([0, 1]).observations["observation"].shape[-1] == 36
    assert positions.keep([]).size == len(positions) == 0


def test_a_mistake_adds_no_node():
    game = Game("deathmatch", seed=0)
    positions, legal = Positions(game), game.legal_actions()[0]
    mistakes = [
        (IllegalMove, "not legal at node 0", lambda: positions.step([0, 0], [legal, 0])),
        (ValueError, "nodes must lie", lambda: positions.step([1], [legal])),
        (ValueError, "actions must have the shape", lambda: positions.step([0], [legal, legal])),
        (ValueError, "seeds must", lambda: positions.step([0], [legal], seeds=[-1])),
        (ValueError, "seeds must have the shape", lambda: positions.step([0], [legal], seeds=[1, 2])),
        (ValueError, "no seat number 3", lambda: positions.observe([0], 3)),
        (ValueError, "of one game", lambda: positions.add(Game("plague-house"))),
        (ValueError, "waits for a die", lambda: positions.add(Game("hold-out", explicit_chance=True))),
        (TypeError, "is a Game", lambda: Positions("deathmatch")),
        (ValueError, "view must be", lambda: zwar_env.Positions(game, "game")),
    ]
    for kind, words, mistake in mistakes:
        with pytest.raises(kind, match=words):
            mistake()
    assert len(positions) == 1
