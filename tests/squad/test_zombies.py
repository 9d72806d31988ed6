"""The zombie turn."""

import random

import pytest

from support.squad_positions import (
    PLAYERS_FIRST,
    character,
    decline,
    play,
    position,
    rest,
    scenario,
    square,
    zombie_turn,
    zombies,
)
from zwar_env import Game


def steps(game):
    return [
        tuple(event.split()[3::3]) for event in game.events if " zombie on " in event and " moves " in event
    ]


def test_zombies_activate_from_the_bottom_row_and_from_the_left():
    game = zombie_turn("z . . . z\n. . . . .\n. . A . .\n. . . . .\nz . . . z")
    assert [start for start, _ in steps(game)] == ["a5", "e5", "a1", "e1"]


def test_a_stun_costs_the_activation():
    game = zombie_turn("A z . . z", stunned=["b1", "e1"])
    assert (zombies(game), character(game)["locked"]) == ({"b1": "walker", "e1": "walker"}, False)


@pytest.mark.parametrize(("lasting", "after"), [(False, "walker"), (True, "stunned")])
def test_the_final_phase_removes_the_other_stuns(lasting, after):
    dice = [3, 2, *PLAYERS_FIRST]
    game = position("A . . z z", "stay", "end", "pass", dice=dice, stunned=["e1"], lasting_stuns=lasting)
    assert zombies(play(game, "fire c1")) == {"c1": after, "e1": "walker"}


def test_a_bloater_recovers_from_its_hits():
    game = position("A . . . . L", "stay", "fire f1", "end", dice=[12, 3, *PLAYERS_FIRST])
    assert game.snapshot()["zombies"][0].items() >= {"at": "d1", "hits": 0}.items()


def test_a_zombie_moves_diagonally_and_by_its_move_statistic():
    assert steps(zombie_turn("A . . . .\n. . . . .\n. . . . .\n. . . . R")) == [
        ("e4", "d3"),
        ("d3", "c2"),
        ("c2", "b1"),
    ]


def test_a_zombie_takes_the_shortest_unblocked_path():
    assert steps(zombie_turn("A|z . . B")) == [("b1", "c1")]
    assert steps(zombie_turn("A z z . . B", stunned=["b1"])) == [("c1", "d1")]
    assert steps(zombie_turn("A o z\n. . .")) == [("c1", "c2")]
    assert steps(zombie_turn("AD. z")) == []


def test_a_blocked_zombie_closes_up():
    assert steps(zombie_turn("A z . . z", stunned=["b1"])) == [("e1", "d1")]
    assert steps(zombie_turn("A z z", stunned=["b1"])) == []


def test_the_player_chooses_between_equally_near_characters():
    game = zombie_turn("A . . z . . B")
    assert game.legal_moves() == ["chase ann", "chase bob"]
    assert steps(play(game, "chase bob")) == [("d1", "e1")]


def path_length(free, start, hero):
    """By a plain search, over squares with no walls between them."""
    seen, wave = {start}, {start}
    for length in range(len(free) + 2):
        if any(abs(x - hero[0]) + abs(y - hero[1]) == 1 for x, y in wave):
            return length
        wave = {
            (x + dx, y + dy)
            for x, y in wave
            for dx in (-1, 0, 1)
            for dy in (-1, 0, 1)
            if free.get((x + dx, y + dy)) and (x + dx, y) in free and (x, y + dy) in free
        } - seen
        seen |= wave
    return None


def test_paths_agree_with_a_plain_search():
    rng, checked = random.Random(0), 0
    for _ in range(60):
        width, height = rng.choice([(7, 6), (64, 3), (3, 64), (13, 9), (16, 10), (21, 7), (32, 5), (33, 5)])
        squares = [(x, y) for y in range(height) for x in range(width)]
        hero, start, *others = rng.sample(squares, 2 + len(squares) // 6)
        standing, obstacles = others[:3], others[3:]
        name = {each: square(*each) for each in squares}
        free = {each: each not in (hero, *standing) for each in squares if each not in obstacles}
        length = path_length(free, start, hero)
        if not length:
            continue
        rows = ("".join("o" if (x, y) in obstacles else "." for x in range(width)) for y in range(height))
        keys = scenario("\n".join(map(" ".join, rows)), turn_limit=1) | {
            "characters": [{"name": "ann", "at": name[hero], "ammo": 0}],
            "zombies": [name[start], *({"at": name[each], "stunned": True} for each in standing)],
        }
        ((_, step),) = steps(decline(rest(Game(keys, 0, validate=True, log=True))))
        assert path_length(free, next(each for each in squares if name[each] == step), hero) == length - 1
        checked += 1
    assert checked > 30


def test_only_a_zombie_with_moves_remaining_attacks():
    locked = {
        row: character(zombie_turn(row, ann={"facing": "W"}))["locked"] for row in ("A . z", "A . . . R")
    }
    assert not any(locked.values())
    assert character(decline(zombie_turn("A . . R")))["locked"]
    assert not character(zombie_turn("A .\n. z"))["locked"]  # a diagonal neighbour is not adjacent


def test_a_zombie_locks_and_turns_a_character_and_the_next_wounds():
    ann = character(decline(zombie_turn("z A z")))
    assert (ann["locked"], ann["facing"], ann["wounds"]) == (True, "W", 1)


def test_a_locked_character_is_attacked_before_one_who_is_not():
    game = decline(zombie_turn("A z B", ann={"locked": True, "facing": "E"}))
    assert (character(game)["wounds"], character(game, "bob")["locked"]) == (1, False)


def test_the_player_chooses_between_victims():
    game = zombie_turn("A z B")
    assert game.legal_moves() == ["attack ann", "attack bob"]
    assert character(play(game, "attack bob"), "bob")["locked"]
    both = zombie_turn("A z B", ann={"locked": True, "facing": "E"}, bob={"locked": True, "facing": "W"})
    assert character(play(decline(both), "attack bob"), "bob")["wounds"] == 1


def test_zombies_spawn_in_rounds_marked_s():
    game = zombie_turn("A . .|.", dice=PLAYERS_FIRST * 2, spawn={"points": ["c1", "d1"], "rounds": [2]})
    assert zombies(game) == {}
    assert zombies(rest(play(game, "first"))) == {"c1": "walker", "d1": "pog"}  # in LOF, though not in arc


def test_a_roll_picks_the_spawn_point():
    spawn = {"points": ["b1", "c1", "d1"], "count": 2}
    assert zombies(zombie_turn("A|. . .", dice=[4, 9, *PLAYERS_FIRST], spawn=spawn)).keys() == {"b1", "d1"}


def test_a_pog_is_turned_up_when_it_comes_into_lof():
    runner = {"pogs": {"runner": 1}}
    assert zombies(position("AD. ?", "walk", **runner)) == {"c1": "pog"}
    assert zombies(position("AD. ?", "walk", "open E", **runner)) == {"c1": "runner"}
    assert zombies(position("A . .\n# # .\n# # ?", "walk", "move E", "move E", **runner)) == {"c3": "runner"}
    assert steps(zombie_turn("A . . .\n# # # ?", **runner)) == [("d2", "d1"), ("d1", "c1"), ("c1", "b1")]
    assert steps(zombie_turn("A . . .\n# # # .\n# # # ?", **runner)) == [("d3", "d2")]


def test_a_pog_has_no_kind_until_it_is_turned_up():
    game = position("R AD?", "walk", explicit=True, pogs={"walker": 3, "runner": 2})
    assert play(game, "open E").chance_outcomes() == {0: 3 / 4, 1: 1 / 4}


def test_a_spawn_wounds_and_pushes_a_character():
    game = zombie_turn(". A o\n. . .", spawn={"points": ["b1"]})
    assert (game.legal_moves(), character(game)["wounds"]) == (["push S", "push W", "push SW"], 1)
    assert (character(play(game, "push SW"))["at"], zombies(game)) == ("a2", {"b1": "walker"})


def test_a_spawn_waits_for_a_character_who_cannot_be_pushed():
    game = zombie_turn("AD.", spawn={"points": ["a1"]})
    assert (character(game)["wounds"], game.snapshot()["queued"]) == (1, {"a1": 1})
    assert zombies(play(game, "first", "walk", "open E", "move E")) == {"a1": "walker"}


def test_a_queued_zombie_is_placed_at_once_and_does_not_activate():
    spawn = {"points": ["f1"], "rounds": [1]}
    game = zombie_turn("A . . . . z", dice=PLAYERS_FIRST * 2, stunned=["f1"], spawn=spawn)
    assert game.snapshot()["queued"] == {"f1": 1}
    assert (zombies(play(game, "second")).keys(), game.snapshot()["queued"]) == ({"e1", "f1"}, {})
    game = zombie_turn(
        "A . . . . z", dice=[*PLAYERS_FIRST, 12, 3], stunned=["f1"], spawn=spawn, ann={"ammo": 1}
    )
    play(game, "first", "walk", "face E", "fire f1")
    assert (zombies(game), game.snapshot()["counts"]["kills"]) == ({"f1": "walker"}, 1)


def test_a_queued_zombie_is_placed_between_the_dice_of_spread_fire():
    spawn, dice = {"points": ["d1"], "rounds": [1]}, [*PLAYERS_FIRST, 12, 12]
    game = zombie_turn("A . . z", dice=dice, stunned=["d1"], spawn=spawn, ann={"ammo": 1})
    play(game, "first", "walk", "face E", "spread d1")
    assert (zombies(game), game.snapshot()["counts"]["kills"]) == ({}, 2)


def test_no_more_zombies_spawn_than_there_are_pogs():
    game = zombie_turn("A|. . z", spawn={"points": ["b1", "c1"]}, pogs={"walker": 2})
    assert zombies(game).keys() == {"b1", "d1"}
