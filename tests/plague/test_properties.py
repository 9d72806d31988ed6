"""What holds on any map."""

import random
from collections import Counter

from support.random_maps import RandomMap, careless_play, stand_and_fight
from zwar_env import Game

CLEAVER = {"use": "weapon", "success": 2, "dice": 3}


def test_every_zombie_of_the_bot_that_has_a_free_route_arrives():
    """The humans never move, and kill only what comes next to them. Three zombies break no barricade."""
    arrivals = 0
    for seed in range(60):
        ground = RandomMap(rng := random.Random(seed), ".....b", "     ||DW", most=7)
        barred = [pair for pair, edge in ground.edges.items() if edge in "DW"]
        barred = rng.sample(barred, min(len(barred), 12))
        humans, zombies = ground.take(rng.randint(1, 2)), ground.take(3)
        source = {
            "game": "plague",
            "map": str(ground),
            "characters": {"al": {}, "bo": {}},
            "items": {"cleaver": CLEAVER},
            "humans": [
                {"name": name, "at": ground.name(at), "items": ["cleaver"]}
                for name, at in zip(("al", "bo"), humans, strict=False)
            ],
            "zombies": list(map(ground.name, zombies)),
            "barricades": list(map(ground.edge_name, barred)),
            **{"opening": 0, "spawns": 0, "hand_size": 0, "zombie_hit": 6, "turn_limit": 30},
        }
        ground.edges |= dict.fromkeys(barred, "|")
        free = ground.flood(set(humans), " DW")
        game = Game(source, seed, validate=True)
        cleaver = game.level.ruleset.layout.actions["item"][game.scenario.names["item"].index("cleaver")]
        end = stand_and_fight(game, "attack", cleaver).snapshot()
        assert end["counts"]["deaths"] == 0
        assert end["counts"]["kills"] == len(free.intersection(zombies)), seed
        arrivals += end["counts"]["kills"]
    assert arrivals > 100


def premises(rng):
    """A house of two squares by three in the north west, a car in the south east, and a frail party."""
    ground = RandomMap(rng, "......b", " ", most=7)
    house = {(x, y) for x in range(2) for y in range(3)}
    car = ground.width - 1, ground.height - 1
    ground.terrain |= dict.fromkeys(house, "r") | {car: "c"}
    walls = [pair for pair in ground.edges if len(house.intersection(pair)) == 1]
    ways = rng.sample(walls, rng.randint(1, 2))
    ground.edges |= dict.fromkeys(walls, "|") | {pair: rng.choice("DW") for pair in ways}
    squares = [*ground.take(1, "r"), *ground.take(2, "r.")]
    source = {
        "game": "plague",
        "map": str(ground),
        "humans": [
            {"name": name, "at": ground.name(at), "lives": lives, "items": ["axe"]}
            for name, at, lives in zip(
                ("ada", "bruno", "edda"), squares, (4, 3, rng.randint(0, 1)), strict=True
            )
        ],
        "zombies": list(map(ground.name, ground.take(2))),
        "searches": list(map(ground.name, ground.take(1, "r."))),
        "car_doors": [ground.name((car[0] - 1, car[1]))],
        "barricades": [ground.edge_name(pair) for pair in ways if rng.random() < 0.5],
        **{"everyone_searches": rng.random() < 0.3, "opening": 0, "zombie_limit": 2, "turn_limit": 15},
    }
    if rng.random() < 0.5:  # without a way to hold the house, the bot drives
        del source["barricades"]
        source["map"] = source["map"].replace("r", "s")
    return source, set(map(ground.name, house)), set(map(ground.edge_name, ways))


def test_no_victory_comes_by_a_death_or_without_what_it_asks_for():
    causes = Counter()
    for seed in range(150):
        source, house, ways = premises(rng := random.Random(seed))
        game = Game(source, seed, validate=True)
        seat, before = careless_play(game, rng)
        end = game.snapshot()
        causes[end["cause"], end["counts"]["deaths"] > 0] += 1
        if game.result != "heroes":
            continue
        assert end["counts"]["deaths"] == before["deaths"], seed
        assert seat != "director" or not before["deaths"], seed
        living = [human for human in end["humans"].values() if human["fate"] == "living"]
        if end["cause"] == "car":
            assert all(human["aboard"] != human["sacrificed"] for human in living), seed
            assert any(human["searched"] for human in end["humans"].values()), seed
            living = [human for human in living if human["aboard"]]
        else:
            assert {human["at"] for human in living} <= house, seed
            assert house.isdisjoint(zombie["at"] for zombie in end["zombies"]), seed
            assert all("barricade" in end["edges"][way] for way in ways), seed
        assert all(human["searched"] for human in living) or not source["everyone_searches"], seed
        assert end["counts"]["survivors"] == len(living), seed
    assert all(causes[cause, deaths] for cause in ("car", "barricades") for deaths in (False, True)), causes
