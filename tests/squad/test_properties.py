"""What holds on any map."""

import random
from collections import Counter

from support.random_maps import RandomMap, careless_play, stand_and_fight
from zwar_env import Game

CLEAVER = {"h2h": 1, "range_modifier": "H", "rate_of_fire": 6}
KINDS = ("walker", "walker", "runner", "brute", "bloater", "pog")


def squad(ground, squares, zombies, **keys):
    return {
        "game": "squad",
        "map": str(ground),
        "characters": [
            {"name": name, "at": ground.name(at)} | keys
            for name, at in zip(("ann", "bob", "cat"), squares, strict=False)
        ],
        "zombies": [{"at": ground.name(at), "kind": ground.rng.choice(KINDS)} for at in zombies],
    }


def test_every_zombie_that_has_a_free_route_arrives():
    """The characters never move, and kill only what is adjacent."""
    arrivals = 0
    for seed in range(60):
        ground = RandomMap(rng := random.Random(seed), ".......ro", "       ||Dd")
        squares, zombies = ground.take(rng.randint(1, 3)), ground.take(6)
        source = squad(ground, squares, zombies, health=12, kit=["cleaver"])
        game = Game(source | {"weapons": {"cleaver": CLEAVER}, "turn_limit": 30}, seed, validate=True)
        counts = stand_and_fight(game, "melee").snapshot()["counts"]
        assert counts["deaths"] == 0
        obstacles = [square for square, kind in ground.terrain.items() if kind == "o"]
        assert counts["kills"] == len(ground.flood(set(squares), " d", obstacles).intersection(zombies)), seed
        arrivals += counts["kills"]
    assert arrivals > 200


def test_no_goal_is_done_by_a_death_or_without_its_survivors():
    causes = Counter()
    for seed in range(120):
        ground = RandomMap(rng := random.Random(seed), "......r", "         Dd")
        ground.terrain |= dict.fromkeys(ground.take(seed % 2), "x")
        needed, points = rng.randint(1, 3), list(map(ground.name, ground.take(2)))
        source = squad(ground, ground.take(3), ground.take(3), health=1)
        game = Game(
            source | {"survivors": needed, "spawn": {"points": points}, "turn_limit": 4}, seed, validate=True
        )
        _, before = careless_play(game, rng)
        end = game.snapshot()
        counts = end["counts"]
        causes[end["cause"], counts["deaths"] > 0] += 1
        assert (end["cause"] == "overrun") == (3 - counts["deaths"] < needed), seed
        if end["cause"] == "escape":
            assert before["escapes"] < counts["escapes"] == needed, seed
        elif end["cause"] == "held-out":
            assert (game.turn, seed % 2) == (4, 0), seed
    assert all(causes[cause, True] for cause in ("escape", "held-out", "overrun")), causes
