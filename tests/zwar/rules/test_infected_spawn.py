"""The infected spawn: arrivals, roamers and drop-offs."""

import pytest

from support.positions import facings, hero, infected, options, play, position

ROAMER = {"where": {"1-8": "roamer"}}
TWO_WAYS_IN = """
    . . . . . . . . A
    S . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . B . . . . . . .
"""
SIDE_STREET = """
    +-+-+-+-+-+-+-+-+
    |S . . . . . . .|
    +D+-+ +-+-+-+-+-+
    |r r|. . . . . .|
    +-+-+-+-+-+-+-+-+
"""


def always(result):
    return {"where": {"1-8": result}}


def few(miniatures):
    return {"zombie": {"miniatures": miniatures}}


@pytest.mark.parametrize("where", range(1, 7))
@pytest.mark.parametrize(("what", "zombies"), [(1, 2), (4, 2), (5, 3), (6, 3), (7, 4), (8, 4)])
def test_the_spawn_table_gives_the_point_and_the_quantity(where, what, zombies):
    squares = infected(position(TWO_WAYS_IN, "end", dice=[where, what], spawn="standard"))
    assert len(squares) == zombies
    assert {square[0] >= "f" for square in squares} == {where <= 3}


def test_example_four_chargers_enter_four_four_three_and_three_squares():
    game = position(". . . . . . . . B\nS . . . . . . . A", "end", dice=[2, 7], spawn="standard")
    assert infected(game) == ["f1", "g1", "f2", "g2"]


def test_example_four_walkers_enter_two_two_two_and_one_square():
    drawing = """
        +-+-+-+-+-+-+-+
        |S . . . . . B|
        + +-+-+-+-+-+-+
        |. . . . . . .|
        + + + + + + + +
        |. . . . . . A|
        + + + + + + + +
        |. . . . . . .|
        +-+-+-+-+-+-+-+
    """
    assert infected(position(drawing, "end", dice=[2, 7], spawn="standard")) == ["f2", "f3", "g3", "f4"]


def test_an_arrival_attacks_in_the_turn_it_spawns():
    game = position("S . . . A", "end", dice=[1, 1, 8], spawn=always("1 zombie at A"))
    assert hero(game, "sam", "grapplers") == 1


def test_a_charger_passes_an_infected_on_the_spawn_point():
    game = position(
        "S . . . . . . z", "end", dice=[1], spawn=always("1 zombie at A"), spawn_points={"A": "h1"}
    )
    assert infected(game) == ["e1", "h1"]


def test_arrivals_that_cannot_enter_are_lost():
    drawing = "+-+-+-+-+-+\n|SD. . . A|\n+-+-+-+-+-+"
    assert infected(position(drawing, "end", dice=[1], spawn=always("4 zombies at A"))) == ["d1", "e1"]


def test_a_hero_on_the_spawn_point_blocks_no_spawn():
    keys = {"spawn": always("1 zombie at A"), "spawn_points": {"A": "a1"}, "sam": {"grapplers": 1}}
    assert hero(position("S . .", "end", dice=[8, 1, 8], **keys), "sam", "grapplers") == 2


def test_example_a_roamer_takes_the_nearest_unseen_active_square_and_does_not_move():
    game = position(SIDE_STREET, "end", dice=[7], spawn="standard", spawn_points={"A": "h1", "B": "h2"})
    assert facings(game) == {"c2": "N"}


def test_a_roamer_may_stand_in_an_active_room():
    game = position(SIDE_STREET, "end", dice=[1], spawn=ROAMER, active="a2")
    assert options(game, "place") == {"a2", "b2"}


def test_standing_figures_hide_a_square_from_the_heroes():
    assert infected(position("S . . . . . . . < .", "end", dice=[1], spawn=ROAMER)) == ["e1", "f1"]


def test_with_every_square_seen_there_is_no_roamer():
    assert infected(position("S . . .", "end", dice=[1], spawn=ROAMER)) == []


@pytest.mark.parametrize(("dice", "square"), [([3, 6], "a1"), ([6, 3], "g1")])
def test_heroes_equally_near_roll_for_the_roamer(dice, square):
    drawing = "+-+-+-+-+-+-+-+\n|.DK . . . SD.|\n+-+-+-+-+-+-+-+"
    assert infected(position(drawing, "activate sam", "end", "end", dice=[1, *dice], spawn=ROAMER)) == [
        square
    ]


def test_a_spawn_point_gets_only_the_miniatures_that_are_left():
    keys = {"spawn": always("4 zombies at A"), "infected_cards": few(3), "sam": {"grapplers": 1}}
    game = position("S . . . . . . . . . . . . . A", "end", dice=[8, 1], **keys)
    assert len(infected(game)) == 2
    assert len(infected(play(game, "end", dice=[8, 1]))) == 2


def test_the_box_holds_eighteen_zombies():
    game = position(
        "S" + " ." * 9 + " z" * 17 + " . . . . . . A", "end", dice=[1], spawn=always("4 zombies at A")
    )
    assert len(infected(game)) == 18


def test_a_roamer_drops_off_the_furthest_infected():
    drawing = SIDE_STREET.replace(". . . . . .|\n    +-", ". . . . z z|\n    +-")
    assert infected(position(drawing, "end", dice=[1], spawn=ROAMER, infected_cards=few(2))) == ["c2", "g2"]


def test_a_room_spawn_drops_off_the_furthest_infected():
    drawing = "+-+-+-+-+-+-+\n|rDS . < . <|\n+-+-+-+-+-+-+"
    game = position(drawing, "open W", dice=[4, 1], room_spawn="standard", infected_cards=few(2))
    assert infected(game) == ["a1", "d1"]


def test_grapplers_are_never_dropped_off():
    game = position(
        SIDE_STREET, "end", dice=[8, 1], spawn=ROAMER, infected_cards=few(1), sam={"grapplers": 1}
    )
    assert (infected(game), hero(game, "sam", "grapplers")) == ([], 1)


def test_a_roamer_may_stand_in_a_corridor_beyond_a_closed_room():
    drawing = "+-+-+-+-+-+-+-+\n|S . .Dr rD. .|\n+-+-+-+-+-+-+-+"
    assert infected(position(drawing, "end", dice=[1], spawn=ROAMER)) == ["f1"]


def test_a_corridor_that_is_cut_off_competes_by_its_distance_through_the_room():
    drawing = "+-+-+-+-+-+-+-+\n|.D. . . SDrD.|\n+-+-+-+-+-+-+-+"
    assert infected(position(drawing, "end", dice=[1], spawn=ROAMER)) == ["g1"]
    assert infected(position(drawing.replace(". . . S", "S . . ."), "end", dice=[1], spawn=ROAMER)) == ["a1"]
