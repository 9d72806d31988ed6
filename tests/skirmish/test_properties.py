"""What holds on any map."""

import random
from collections import Counter

from support.random_maps import RandomMap, careless_play, stand_and_fight
from zwar_env import Game

UNBEATABLE = {
    "weapons": {"cleaver": {"damage": "1d2+20"}},
    "armour": {"plate": {"save": 20}},
    "profiles": {"regular": {"hand_to_hand": {"zed": 20, "rager": 20}}},
}


def band(ground, squares, **keys):
    return [
        {"name": name, "at": ground.name(at)} | keys
        for name, at in zip(("ann", "bob", "cat"), squares, strict=False)
    ]


def test_every_zombie_of_the_bot_that_has_a_free_route_arrives():
    """The survivors never move, and kill only what is in contact. One who is alone may make noise too."""
    arrivals = 0
    for seed in range(60):
        ground = RandomMap(rng := random.Random(seed), "......s", "      |||DDdWf", most=7)
        kind, squares, zombies = (
            rng.choice(["zed", "zed", "rager"]),
            ground.take(1 + seed % 2),
            ground.take(3),
        )
        source = UNBEATABLE | {
            "game": "skirmish",
            "map": str(ground),
            "survivors": band(ground, squares, hand="cleaver", armour="plate"),
            "zombies": [{"at": ground.name(at), "kind": kind} for at in zombies],
            **{"pools": [len(squares), 18], "turn_limit": 40, "senses": seed % 3 > 0},
        }
        touching = " df" + "D" * (kind == "rager")
        free = ground.flood(
            ground.beside(set(squares), touching) - set(squares), touching + "W", without=squares
        )
        verbs = ("melee", "activate", *["noise"] * (seed % 4 == 0))
        kills = stand_and_fight(Game(source, seed, validate=True), *verbs).snapshot()["counts"]["kills"]
        assert kills == len(free.intersection(zombies)), seed
        arrivals += kills
    assert arrivals > 100


def test_no_mission_is_won_by_a_death_or_without_its_supplies():
    causes = Counter()
    for seed in range(90):
        ground = RandomMap(rng := random.Random(seed), "......s", "           DWf")
        ground.terrain |= dict.fromkeys(ground.take(seed % 3), "x")
        source = {
            "game": "skirmish",
            "map": str(ground),
            "survivors": band(ground, ground.take(3), hand="machete"),
            "zombies": [{"at": ground.name(at)} for at in ground.take(2)],
            "profiles": {"regular": {"ap": 2}},
            "supplies": list(map(ground.name, ground.take(2))),
            **{"needed": rng.choice([1, 1, 2]), "turn_limit": 6},
        }
        source["survivors"][0]["infection"] = 1
        game = Game(source, seed, validate=True, log=True)
        _, before = careless_play(game, rng)
        end, loads, out = game.snapshot(), Counter(), 0
        for words in map(str.split, game.events):  # the log's account, and not the state's
            if words[1:] == ["takes", "the", "supplies"]:
                loads[words[0].lower()] += 1
            elif words[1:] == ["escapes"]:
                out += loads[words[0].lower()]
        causes[end["cause"], any("carried lie" in event for event in game.events)] += 1
        survivors = [each["name"] for each in end["figures"] if each["kind"] == "survivor"]
        if end["cause"] == "escape":
            assert out == 2, seed
            assert end["counts"]["escapes"] >= max(source["needed"], before["escapes"] + 1), seed
        elif end["cause"] == "held-out":
            assert (sum(map(loads.__getitem__, survivors)), game.turn, seed % 3) == (2, 6, 0), seed
            assert len(survivors) >= source["needed"], seed
    assert all(causes[cause, True] for cause in ("escape", "held-out", "overrun")), causes
