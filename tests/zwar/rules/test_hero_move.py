"""The hero move: action points, movement, and prone heroes."""

import pytest

from support.positions import can, hero, infected, options, play, position

OPEN = """
    . . . . .
    . . . . .
    . . S . .
    . . . . .
    . . . . .
"""
COMPASS = {"N": "c2", "E": "d3", "S": "c4", "W": "b3", "NE": "d2", "SE": "d4", "SW": "b4", "NW": "b2"}


def test_the_players_choose_the_order_each_turn():
    game = position("C . K . S")
    assert options(game, "activate") == {"cole", "kat", "sam"}
    play(game, "activate sam", "move W")
    assert not options(game, "activate")
    assert options(play(game, "end"), "activate") == {"cole", "kat"}
    assert play(game, "activate kat", "end").seat == "cole"
    assert options(play(game, "end"), "activate") == {"cole", "kat", "sam"}
    assert game.turn == 2


def test_a_hero_has_four_ap_and_saves_none():
    game = position("S . . . . . .", "move E", "end")
    assert hero(game, "sam", "ap") == 4
    play(game, *["move E"] * 4)
    assert hero(game, "sam", "at", "ap") == ("f1", 0)
    assert game.legal_moves() == ["end", "equip none"]


@pytest.mark.parametrize(("direction", "square"), COMPASS.items())
def test_a_move_in_any_direction_costs_one_ap(direction, square):
    assert hero(position(OPEN, f"move {direction}"), "sam", "at", "ap") == (square, 3)


def test_example_no_move_through_or_diagonally_across_a_wall():
    game = position("""
        +-+-+-+
        |. . .|
        + + + +
        |. S|.|
        + + + +
        |. . .|
        +-+-+-+
    """)
    assert options(game, "move") == {"N", "S", "W", "NW", "SW"}


def test_example_no_diagonal_move_through_a_doorway():
    game = position("""
        +-+-+-+
        |r r r|
        +-+d+-+
        |. S .|
        +-+-+-+
    """)
    assert options(game, "move") == {"N", "E", "W"}
    assert options(play(game, "move W"), "move") == {"E"}


def test_no_figure_is_entered_but_a_gap_between_two_is_passed():
    game = position("S K\nz .", "activate sam")
    assert options(game, "move") == {"SE"}


def test_a_sprint_is_three_squares_in_any_line_for_two_ap():
    game = position(OPEN, "sprint", "move N", "move SW", "move SE")
    assert hero(game, "sam", "at", "ap") == ("c4", 2)
    play(game, "sprint", "move N", "move N", "move N")
    assert hero(game, "sam", "at", "ap") == ("c1", 0)


def test_a_sprint_may_stop_short_at_full_cost():
    assert hero(position(OPEN, "sprint", "move N", "stop"), "sam", "at", "ap") == ("c2", 2)


def test_only_a_plain_move_combines_with_an_attack():
    drawing = "S . . . . . <"
    assert not options(position(drawing, "sprint", "move E"), "fire")
    for moves, left in (["sprint", *["move E"] * 3], 1), (["dive E"], 2), (["dive E", "crawl E"], 0):
        assert hero(position(drawing, *moves, "fire g1", dice=[1]), "sam", "ap") == left


def test_a_dive_is_two_squares_in_a_line_for_one_ap():
    assert hero(position(OPEN, "dive NW"), "sam", "at", "ap", "prone") == ("a1", 3, True)


def test_a_dive_needs_two_legal_steps():
    game = position("""
        +-+-+-+-+-+
        |. z S .|.|
        + + + + + +
        |. . . . .|
        + + + + + +
        |z . . . .|
        +-+-+-+-+-+
    """)
    assert options(game, "dive") == {"S", "SE"}


def test_a_crawl_is_one_square_for_two_ap_and_stays_prone():
    game = position(OPEN, "crawl NE", sam={"prone": True})
    assert hero(game, "sam", "at", "ap", "prone") == ("d2", 2, True)
    assert not options(position(OPEN), "crawl")


def test_standing_up_costs_two_ap():
    assert hero(position(OPEN, "stand", sam={"prone": True}), "sam", "ap", "prone") == (2, False)


def test_a_prone_hero_has_five_actions_and_the_free_ones():
    drawing = """
        +-+-+-+-+
        |r S zD.|
        + +D+-+ +
        |r|. . .|
        +-+-+-+-+
    """
    game = position(drawing, sam={"prone": True})
    verbs = {move.split()[0] for move in game.legal_moves()}
    assert verbs == {"crawl", "stand", "fire", "aim", "alert", "equip", "end"}
    assert infected(play(game, "aim c1", dice=[4])) == []


def test_a_hero_may_cross_a_spawn_point_but_not_end_there():
    game = position("S A . <", "move E")
    assert not can(game, "end")
    assert not options(game, "alert")
    assert can(play(game, "move W"), "end")


def test_no_action_may_spend_the_last_ap_on_a_spawn_point():
    drawing = "S . A . . . . <"
    game = position(drawing, "move E", "aim h1", dice=[1])
    assert options(game, "move") == options(game, "withdraw") == {"W"}
    game = position(drawing, "fire h1", "move E", "move E", "fire h1", dice=[1, 1])
    assert hero(game, "sam", "at", "ap") == ("c1", 1)
    assert not options(game, "fire")


def test_a_last_sprint_may_not_stop_on_a_spawn_point():
    game = position(". S A . B .", "move W", "move E", "sprint", "move E")
    assert not can(game, "stop")
    play(game, "move E")  # with a spawn point on either side, the sprint can only stop
    assert hero(game, "sam", "at", "ap") == ("d1", 0)
    assert not options(game, "move")


def test_no_dive_or_crawl_leaves_a_hero_prone_on_a_spawn_point_without_the_ap_to_crawl_off():
    assert can(position("S . A ."), "dive E")
    assert not can(position("S . A .", "move E", "move W"), "dive E")
    assert not can(position("S A .", sam={"prone": True, "stage": 3}), "crawl E")


def test_a_prone_hero_on_a_spawn_point_keeps_the_ap_to_get_off():
    game = position("S . A . . <", "dive E", "fire f1", dice=[1])
    assert not options(game, "fire")
    assert [can(game, move) for move in ("stand", "end", "crawl E")] == [False, False, True]
    assert can(position("S . A .", "dive E"), "stand")


def test_a_hero_does_not_shut_themself_in_on_a_spawn_point():
    assert not can(position("+-+-+-+\n|. SdA|\n+-+-+-+", "move E"), "close W")
    assert can(position("+-+-+-+\n|SdA .|\n+-+-+-+", "move E"), "close W")


def test_a_hero_who_cannot_get_off_a_spawn_point_fights_with_every_ap_and_may_end():
    game = position("> S <", *["fire a1"] * 4, dice=[1] * 4, spawn_points={"A": "b1"})
    assert hero(game, "sam", "ap") == 0
    assert can(game, "end")
