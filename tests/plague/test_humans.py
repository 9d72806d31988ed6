"""Lives and AP, movement, carrying, stuff and searching."""

import pytest

from support.plague_positions import human, moves, play, position, zombies
from zwar_env import IllegalMove


@pytest.mark.parametrize(("lives", "ap"), [(4, 4), (3, 4), (2, 3), (1, 2), (0, 0)])
def test_wounds_after_the_first_cost_ap(lives, ap):
    assert human(position("A . B", al={"lives": lives}))["ap"] == ap


def test_humans_act_in_any_order():
    game = play(position("A . . . B"), "move E, activate bo")
    assert game.seat == "bo"
    assert moves(game, "activate") == []
    play(game, "move W, activate al")
    assert (game.seat, human(game)["ap"], human(game, "bo")["ap"]) == ("al", 3, 3)


def test_steps_are_orthogonal_and_stop_at_walls_and_the_car():
    game = position(". . .", "c A|.", ". . .", car_doors=["a1"])
    assert moves(game, "move") == ["N", "S"]
    with pytest.raises(IllegalMove, match="no wall"):
        game.play("move E")


@pytest.mark.parametrize(("row", "cost"), [("A b", 3), ("AW.", 3), ("AWf", 3), ("AD.", 1)])
def test_obstacles_cost_a_human_three(row, cost):
    assert human(play(position(row), "move E"))["ap"] == 4 - cost
    assert bool(moves(position(row, al={"lives": 1}), "move")) == (cost == 1)


def test_passing_a_friend_needs_the_ap_to_get_clear():
    game = play(position("A B ."), "move E")
    assert human(game)["at"] == "c1"
    assert human(game)["ap"] == 2
    assert moves(position("A B"), "move") == moves(position("A B b", al={"lives": 2}), "move") == []


def test_passing_a_zombie_gives_it_a_free_attack():
    passed = human(play(position("A Z .", dice=[4]), "move E"))
    assert (passed["at"], passed["ap"], passed["lives"]) == ("c1", 2, 4)
    game = play(position(". A Z .", dice=[5]), "move E")
    assert (human(game)["at"], human(game)["ap"], human(game)["lives"]) == ("b1", 3, 3)
    assert moves(game, "move") == []
    assert moves(game, "attack") == ["c1"]


def test_a_failed_pass_goes_back_to_the_last_square_held_alone():
    assert human(play(position("A B Z .", dice=[6]), "move E"))["at"] == "a1"


def test_the_wounded_are_carried_and_put_down_on_a_visited_square():
    assert moves(position("B A ."), "lift") == []
    game = play(position("B A . . .", bo={"lives": 0}), "lift bo, move E, move E")
    assert human(game, "bo")["at"] == "d1"
    assert human(game)["ap"] == 1
    assert moves(play(game, "end"), "put") == ["a1", "b1", "c1"]
    assert human(play(game, "put c1"), "bo")["at"] == "c1"


def test_healing_restores_lives_and_later_ap():
    game = play(position("A .", ". B", al={"items": ["medkit"]}, bo={"lives": 0}), "heal bo")
    assert human(game, "bo")["lives"] == 2
    assert human(game)["items"] == []
    assert human(play(game, "end, end"), "bo")["ap"] == 3


@pytest.mark.parametrize(("die", "lives"), [(2, 1), (3, 2)])
def test_an_item_with_a_roll_can_fail(die, lives):
    healed = human(play(position("A .", al={"items": ["bandages"], "lives": 1}, dice=[die]), "heal al"))
    assert (healed["lives"], healed["ap"], healed["items"]) == (lives, 1, [])


def test_items_pass_diagonally_but_not_through_walls():
    game = play(position("A .", ". B", al={"items": ["axe", "keys"]}), "give bo, with axe")
    assert (human(game)["items"], human(game)["ap"], human(game, "bo")["items"]) == (["keys"], 3, ["axe"])
    assert moves(position("A|B", al={"items": ["axe"]}), "give") == []


@pytest.mark.parametrize(
    ("items", "ap"),
    [
        ("knife knife knife knife keys keys", 4),
        ("axe bat", 4),
        ("axe knife knife", 4),
        ("axe bat knife", 3),
        ("axe bat axe", 2),
    ],
)
def test_sizes_and_overload(items, ap):
    game = position("A .", al={"items": items.split()})
    assert human(game)["ap"] == ap
    assert ("discard" in game.legal_moves()) == (ap < 4)


def test_discarding_ends_an_overload():
    game = play(position("A .", al={"items": ["axe", "bat", "knife"]}), "discard, with bat, end, end")
    assert human(game)["ap"] == 4


def test_each_human_searches_a_square_once():
    game = play(position("A B", ". .", searches=["a1"], deck={"axe": 1}), "search")
    assert (human(game)["items"], human(game)["ap"]) == (["axe"], 1)
    assert "search" not in play(game, "end, end, end").legal_moves()
    play(game, "move S, end, move W, search")
    assert human(game, "bo")["searched"] == ["a1"]
    assert human(game, "bo")["items"] == []


def test_a_tool_destroys_a_wall():
    game = position("A|.", al={"items": ["sledgehammer"]}, dice=[3])
    assert moves(game, "breach") == ["E"]
    play(game, "breach E, move E")
    assert game.snapshot()["edges"] == {"b1 W": "destroyed wall"}
    assert human(game)["ap"] == 1


def test_abilities():
    def able(ability, *rows, **keys):
        return position(*rows, card={"ability": ability}, **keys)

    assert zombies(play(able("brawler", "A Z", dice=[5, 5]), "attack b1")) == []
    assert (
        zombies(play(able("marksman", "A . Z", al={"items": ["pistol"]}, dice=[3]), "aim, attack c1")) == []
    )
    assert play(able("builder", "AD."), ",".join(["barricade E"] * 4)).snapshot()["edges"]
    assert human(play(able("scavenger", "A .", searches=["a1"]), "search"))["ap"] == 2
    assert human(play(able("athlete", "A b"), "move E"))["ap"] == 2
    assert human(able("porter", "A .", al={"items": ["axe"] * 3}))["ap"] == 4
    assert human(play(able("medic", "A .", al={"items": ["medkit"], "lives": 1}), "heal al"))["lives"] == 4
    assert play(able("mechanic", "A c", car_doors=["a1"], dice=[5]), "board, start").result == "heroes"
