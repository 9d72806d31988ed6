"""Stairs and floors."""

from support.positions import can, hero, infected, options, play, position


def floors(ground, first, *moves, dice=(), at="c1", **keys):
    return position([ground, first], *moves, dice=dice, stairs=[[at, f"{at}@2"]], **keys)


def test_example_a_sprint_up_the_stairs():
    game = floors("S . .", ". . .", "sprint", "move E", "move E", "move stairs")
    assert hero(game, "sam", "at", "ap") == ("c1@2", 2)
    assert hero(play(game, "move stairs"), "sam", "at", "ap") == ("c1", 1)


def test_stairs_do_not_block_sight_along_a_floor():
    assert can(floors("S . . <", ". . . ."), "fire d1")


def test_heroes_do_not_shoot_or_strike_across_floors():
    game = floors(". . S", ". . <", sam={"kit": ["pistol", "grenade"]})
    assert not options(game, "fire") | options(game, "melee") | options(game, "move") - {"W"}
    assert options(play(game, "equip grenade"), "throw") == {"a1", "b1", "c1"}


def test_an_infected_grabs_across_the_join_both_ways():
    assert hero(floors(". . S", ". . <", "end", dice=[1, 8]), "sam", "grapplers") == 1
    assert hero(floors(". . <", ". . S", "end", dice=[1, 8]), "sam", "grapplers") == 1


def test_smell_is_counted_between_floors_and_sight_is_not():
    assert infected(floors("S . . .", ". . . <", "end", dice=[8])) == ["b1"]
    assert infected(floors("S . . . . . . .", ". . . . . . . <", "end")) == ["f1@2"]


def test_with_heroes_on_both_floors_the_nearest_is_the_target():
    ground, first = ". . . . S . . . . . . . .", ". . ^ . . . . . . . . . K"
    game = floors(ground, first, "activate sam", "end", "end", dice=[8])
    assert infected(game) == ["d1"]


def test_on_a_floor_without_heroes_a_walker_heads_for_the_nearest_staircase():
    game = position(
        [". . . . . . . . . . . . S", ". . . ^ . . . . . . . . ."],
        "end",
        stairs=[["a1", "a1@2"], ["k1", "k1@2"]],
    )
    assert infected(game) == ["b1@2"]


def test_example_a_roamer_may_be_placed_on_another_floor():
    game = floors("S . .", ". . .", "end", dice=[1], spawn={"where": {"1-8": "roamer"}})
    assert infected(game) == ["c1@2"]


def test_gear_is_exchanged_across_the_join():
    assert can(floors(". . S", ". . K", "activate sam"), "give kat pistol")


def test_a_walker_does_not_come_straight_back_by_the_staircase_that_it_took():
    ground = """
        +-+-+-+-+-+-+-+-+
        |S|# # # # # #|v|
        + +-+-+-+-+-+-+ +
        |. . . . . . . .|
        +-+-+-+-+-+-+-+-+
    """
    first = ". . . . . . . .\n# # # # # # # #"
    game = position([ground, first], "end", "end", stairs=[["a1", "a1@2"], ["h1", "h1@2"]])
    assert hero(play(game, "end", dice=[1, 8]), "sam", "grapplers") == 1


def test_sight_starts_a_charge_where_stairs_give_a_short_cut():
    ground = "S" + " ." * 18 + " <" + " ." * 4
    game = position([ground, ". ."], "end", stairs=[["a1", "a1@2"], ["x1", "b1@2"]])
    assert infected(game) == ["x1"]
