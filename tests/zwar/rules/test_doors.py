"""Doors, room spawns and searching."""

import pytest

from support.positions import can, facings, hero, infected, options, play, position

STORE = """
    +-+-+-+-+-+
    |r r r r r|
    + + + + + +
    |r r r r r|
    + + + + + +
    |r r r r r|
    +-+-+D+-+-+
    |. . S . .|
    +-+-+-+-+-+
"""
INSIDE = """
    +-+-+-+-+-+
    |r S rD. .|
    +-+-+-+-+-+
"""


def store(*moves, dice=(), drawing=STORE, **keys):
    return position(drawing, *moves, dice=dice, room_spawn="standard", **keys)


def test_a_door_opens_and_closes_for_one_ap_from_directly_before_it():
    game = store("open N", dice=[1])
    assert (hero(game, "sam", "ap"), game.snapshot()["doors"]) == (3, {"c4 N": "open"})
    play(game, "move N", "close S")
    assert (hero(game, "sam", "ap"), game.snapshot()["doors"]) == (1, {"c4 N": "closed"})
    beside = store("move W")
    assert not options(beside, "open") | options(beside, "knock")


def test_a_room_stays_active_and_spawns_once():
    game = store("open N", "close N", dice=[1])
    assert (game.snapshot()["active"], options(game, "knock")) == (["a1"], set())
    assert infected(play(game, "open N")) == []


@pytest.mark.parametrize(("die", "zombies"), list(enumerate([0, 0, 0, 1, 1, 2, 2, 3], 1)))
def test_the_room_spawn_table_gives_the_quantity(die, zombies):
    game = store()
    game.play("open N")
    game.resolve(die)
    while game.snapshot()["decision"] != "action":
        if game.seat == "chance":
            game.resolve(3)
        else:
            game.play(game.legal_moves()[0])
    assert len(infected(game)) == zombies


def test_example_two_zombies_at_two_and_three_squares():
    game = store("open N", dice=[6, 3])
    assert options(game, "place") == {"a2", "b2", "c2", "d2", "e2", "a3", "e3"}
    play(game, "place a3", dice=[5])
    assert options(game, "place") == {"a1", "b1", "c1", "d1", "e1"}
    play(game, "place c1")
    assert (facings(game), hero(game, "sam", "ap")) == ({"c1": "S", "a3": "E"}, 3)


def test_distance_one_is_the_three_squares_over_the_doorway():
    assert options(store("open N", dice=[4, 2]), "place") == {"b3", "c3", "d3"}


def test_a_small_room_takes_its_furthest_square():
    assert options(store("open N", dice=[4, 8]), "place") == {"a1", "b1", "c1", "d1", "e1"}


def test_a_taken_distance_falls_back_nearer_then_further_and_a_full_room_loses_the_rest():
    cell = "+-+-+-+-+\n|r r rDS|\n+-+-+-+-+"
    assert infected(store("open W", dice=[6, 3, 3], drawing=cell)) == ["b1", "c1"]
    assert infected(store("open W", dice=[6, 1, 1], drawing=cell)) == ["b1", "c1"]
    assert infected(store("open W", dice=[8, 1, 1, 1], drawing="+-+-+\n|rDS|\n+-+-+")) == ["a1"]


def test_room_spawns_move_in_the_same_turn():
    game = store("open N", "place c1", "end", dice=[4, 5, 8])
    assert infected(game) == ["c3"]


def test_a_knock_activates_the_room_and_leaves_the_door_shut():
    game = store("knock N", "place c1", dice=[4, 5])
    state = game.snapshot()
    assert (state["doors"], state["active"], hero(game, "sam", "ap")) == ({"c4 N": "closed"}, ["a1"], 3)
    assert infected(game) == ["c1"]


def test_a_search_takes_four_ap_and_draws_one_card():
    game = position(INSIDE, "search", dice=["magnum"])
    assert hero(game, "sam", "ap", "kit", "ammo") == (0, ["pistol", "magnum"], {"pistol": 15, "magnum": 6})


def test_a_search_must_begin_the_turn_in_a_room():
    assert not can(position(INSIDE, "move W"), "search")
    assert not can(position(STORE), "search")


def test_a_room_is_searched_once():
    game = position(INSIDE, "search", "end", dice=["tobacco"])
    assert (hero(game, "sam", "loot"), game.snapshot()["searched"]) == (["tobacco"], ["a1"])
    assert not can(game, "search")


def test_no_search_with_infected_in_the_room():
    assert not can(position(INSIDE.replace("r S", "z S")), "search")
    assert not can(
        position(INSIDE.replace("r S", "K S"), "activate sam", kat={"grapplers": 1}, active="a1"), "search"
    )
    assert can(position(INSIDE.replace("D. .", "D< .")), "search")


@pytest.mark.parametrize("stage", [3, 5])
def test_example_a_wounded_hero_searches_with_the_whole_allowance(stage):
    assert hero(position(INSIDE, "search", sam={"stage": stage}), "sam", "ap") == 0
    assert not can(position(INSIDE, "move W", sam={"stage": stage}), "search")


def test_a_zombie_card_puts_a_zombie_beside_the_searcher():
    game = position(INSIDE, "search", dice=["zombie"])
    assert options(game, "place") == {"a1", "c1"}
    assert facings(play(game, "place c1")) == {"c1": "W"}


def test_cards_are_drawn_from_those_that_remain():
    drawing = "+-+-+-+-+-+-+\n|r C|r K|r S|\n+-+-+-+-+-+-+"
    game = position(drawing, "activate cole", search_deck={"tobacco": 1, "whisky": 1})
    play(game, "search", "end", "activate kat", dice=["whisky"])
    game.play("search")
    assert game.chance_outcomes() == {game.scenario.find_names.index("tobacco"): 1}
    play(game, "end", "search")
    assert [hero(game, name, "loot") for name in ("cole", "kat", "sam")] == [["whisky"], ["tobacco"], []]


def test_a_room_spawn_faces_its_next_square_and_not_the_hero_through_the_wall():
    drawing = """
        +-+-+-+-+
        |r r r|.|
        + + + + +
        |r r rDS|
        +-+-+-+-+
    """
    game = position(drawing, "open W", "place c1", dice=[4, 1], room_spawn="standard")
    assert game.snapshot()["infected"][0]["facing"] == "S"
