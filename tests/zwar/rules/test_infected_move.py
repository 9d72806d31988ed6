"""The infected move: senses, targets, routes, charges and facing."""

import pytest

from support.positions import facings, hero, infected, play, position

BOTH_END = ("activate sam", "end", "end")
# The zombie starts out of sight and smell, and stays so for two steps.
ROUND_THE_BEND = """
    +-+-+-+-+-+-+-+
    |S . . . . . .|
    +-+-+-+-+-+-+ +
    |> . . . . . .|
    +-+-+-+-+-+-+-+
"""


def test_a_zombie_that_senses_nobody_moves_two():
    assert infected(position(ROUND_THE_BEND, "end")) == ["c2"]


def test_a_zombie_that_sees_a_hero_charges_four_whichever_way_it_faces():
    assert facings(position("S . . . . . . . >", "end")) == {"e1": "W"}


def test_figures_do_not_block_the_sight_of_infected():
    assert infected(position("S . . . . . . . < . . <", "end")) == ["e1", "h1"]


def test_example_the_nearest_hero_is_counted_over_corners_and_through_closed_doors():
    drawing = """
        +-+-+-+-+-+-+-+-+-+-+-+
        |K . . . . .D. v .D. .|
        +-+-+-+-+-+-+-+-+-+-+ +
        |# # # # # # # # # #|.|
        + + + + + + + + + + + +
        |# # # # # # # # # #|.|
        + + + + + + + + + + + +
        |# # # # # # # # # #|S|
        +-+-+-+-+-+-+-+-+-+-+-+
    """
    game = position(drawing)
    assert (game.distance("h1", "k4"), game.distance("h1", "a1")) == (5, 7)
    # A step and the door; through it the zombie smells Sam, and charges its other two squares.
    assert infected(play(game, *BOTH_END)) == ["k1"]


def test_example_the_way_through_a_closed_room_is_not_used():
    drawing = """
        +-+-+-+-+-+-+-+
        |KDr r r r rD<|
        + +-+-+-+-+-+ +
        |. . . . . . .|
        +-+-+-+-+-+-+-+
    """
    assert infected(position(drawing, "end")) == ["f2"]
    game = position(drawing, "end", active="b1")
    assert (infected(game), game.snapshot()["doors"]["g1 W"]) == (["f1"], "open")


def test_example_smell_on_the_second_step_starts_a_charge():
    drawing = """
        +-+-+-+-+-+-+-+
        |# # # #|K . .|
        +-+-+-+-+-+-+ +
        |. . > . . . .|
        +-+-+-+-+-+-+-+
    """
    game = position(drawing)
    assert (game.distance("d2", "e1", "smell"), game.distance("e2", "e1", "smell")) == (5, 4)
    assert not game.in_sight("e2", "e1")
    assert infected(play(game, "end")) == ["g2"]


def test_example_sight_on_the_second_step_starts_a_charge():
    drawing = """
        +-+-+-+-+-+-+-+-+-+
        |K . . . . . . . .|
        +-+-+-+-+-+-+-+-+ +
        |# # # # # # #|> .|
        +-+-+-+-+-+-+-+-+-+
    """
    assert infected(position(drawing, "end")) == ["g1"]


def test_a_closed_door_blocks_smell():
    drawing = "+-+-+-+-+-+\n|SD. . . <|\n+-+-+-+-+-+"
    assert infected(position(drawing, "end")) == ["c1"]


def test_a_sensed_hero_outranks_a_nearer_one():
    drawing = "+-+-+-+-+-+-+-+-+-+-+\n|SD. < . . . . . . K|\n+-+-+-+-+-+-+-+-+-+-+"
    assert infected(position(drawing, *BOTH_END)) == ["g1"]


def test_of_two_sensed_heroes_the_nearer_is_charged():
    assert infected(position("K . . . . . . ^ . . . . . S", *BOTH_END)) == ["l1"]


@pytest.mark.parametrize(("dice", "square"), [([2, 7], "c1"), ([7, 2], "k1"), ([4, 4, 5, 3], "k1")])
def test_heroes_equally_near_roll_and_the_lowest_is_the_target(dice, square):
    assert infected(position("K . . . . . ^ . . . . . S", *BOTH_END, dice=dice)) == [square]


def test_a_target_is_kept_while_no_other_is_better():
    game = position("K . . . . . . <\nS . . . . . . .", *BOTH_END, dice=[1, 2])
    assert infected(game) == ["d1"]


def test_a_charge_lasts_when_sight_is_lost():
    drawing = """
        +-+-+-+-+-+-+-+-+-+-+-+
        |S . . . . . . . . . .|
        +-+-+-+-+-+ +-+-+-+-+-+
        |. . . . . . . . . . <|
        +-+-+-+-+-+-+-+-+-+-+-+
    """
    game = position(drawing, infected_cards={"zombie": {"smell": 0}})
    assert [game.in_sight(square, "a1") for square in ("k2", "j2", "i2")] == [True, True, False]
    assert infected(play(game, "end")) == ["g2"]


def test_the_nearest_infected_moves_first_and_ties_go_in_reading_order():
    game = position(
        "> . . S . <", "end", dice=[1, 8, 8]
    )  # the nearer takes Sam down; the other needs no test
    assert hero(game, "sam", "grapplers") == 2
    game = position("> . S . <", "end", dice=[8, 1, 8])
    assert infected(game) == ["b1"]


def test_a_blocked_walker_stops_and_seeks_no_other_way():
    assert infected(position(ROUND_THE_BEND.replace("> . .", "> . z"), "end")) == ["b2", "c2"]


def test_a_charger_passes_other_infected_if_it_can_land():
    assert infected(position("S . . . z z z <", "end")) == ["d1", "e1", "f1", "g1"]
    assert infected(position("S . . z z z z <", "end")) == ["d1", "e1", "f1", "g1", "h1"]


def test_among_equal_squares_an_infected_takes_a_free_one_and_the_straightest():
    drawing = """
        . . . . . . . .
        S . . . . . . <
        . . . . . . . .
    """
    assert infected(position(drawing, "end")) == ["d2"]
    assert infected(position(drawing.replace("S . . .", "S . . z"), "end")) == ["d2", "d3"]


def test_a_free_square_comes_before_a_door_with_a_figure_behind_it():
    drawing = """
        +-+-+-+
        |. zDv|
        + +-+ +
        |.|#|.|
        + +-+ +
        |S . .|
        +-+-+-+
    """
    game = position(drawing, "end", dice=[8])
    assert (infected(game), game.snapshot()["doors"]) == (["b1", "b3"], {"c1 W": "closed"})


def test_opening_a_door_costs_a_movement_point():
    game = position("+-+-+-+-+-+-+-+-+\n|S . . . . . .D<|\n+-+-+-+-+-+-+-+-+", "end")
    assert (infected(game), game.snapshot()["doors"]) == (["e1"], {"h1 W": "open"})


def test_infected_in_a_closed_room_stay_there():
    assert infected(position("+-+-+-+\n|SD< r|\n+-+-+-+", "end")) == ["b1"]


def test_infected_stay_put_with_no_hero_to_detect():
    game = position("S . . <", "use stink-bomb", "end", sam={"kit": ["stink-bomb"]})
    assert infected(game) == ["d1"]


def test_an_infected_faces_its_next_step():
    assert facings(position(ROUND_THE_BEND.replace("> . . . .", ". . . . >"), "end")) == {"g2": "N"}


def test_on_a_diagonal_it_faces_the_axis_on_which_its_target_is_further():
    rows = [["."] * 7 for _ in range(8)]
    rows[0][0] = "S"
    for (x, y), after in ((6, 6), {"c3": "W"}), ((6, 7), {"c4": "N"}):
        drawing = [list(row) for row in rows]
        drawing[y][x] = "v"
        assert facings(position("\n".join(map(" ".join, drawing)), "end")) == after


def test_each_kind_of_infected_moves_by_its_own_card():
    assert infected(position("S . . . . . . . <", "end", kinds={"i1": "newborn"})) == ["c1"]
    assert infected(position(ROUND_THE_BEND, "end", kinds={"a2": "newborn"})) == ["d2"]


def test_a_charger_that_loses_sight_keeps_its_hero():
    drawing = """
        +-+-+-+-+-+-+-+-+-+-+-+-+-+
        |S . . . . . . . . . . . .|
        +-+-+-+-+-+ +-+-+-+-+-+-+-+
        |. . . . . . . . . . <Dr K|
        +-+-+-+-+-+-+-+-+-+-+-+-+-+
    """
    assert infected(position(drawing, *BOTH_END)) == ["g2"]


def test_a_sensed_hero_who_is_strictly_nearer_takes_a_charger_over():
    drawing = """
        +-+-+-+-+-+-+-+-+-+-+
        |S . . . . . . . . <|
        +-+-+-+-+-+-+-+ +-+-+
        |# # # # # # #|.|# #|
        +-+-+-+-+-+-+-+ +-+-+
        |# # # K . . . .|# #|
        +-+-+-+-+-+-+-+-+-+-+
    """
    assert infected(position(drawing, *BOTH_END)) == ["f1"]  # Kat is nearer, and never sensed
    assert infected(position(drawing.replace("K . .", ". K ."), *BOTH_END)) == ["h3"]


def test_a_hero_to_whom_no_route_leads_is_no_target():
    drawing = """
        +-+-+-+-+-+-+-+-+-+
        |KDr|# # # # # # #|
        +-+D+-+-+-+-+-+-+-+
        |#|^ . . . . . .DS|
        +-+-+-+-+-+-+-+-+-+
    """
    assert infected(position(drawing, *BOTH_END)) == ["d2"]
