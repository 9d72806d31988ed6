"""Agent Z: the Agents' equipment, Diggers, sinkholes and spawns."""

import pytest

from support.positions import can, hero, infected, options, play
from support.versus_positions import JACK_WINS, always, duel, next_turn
from zwar_env.zwar.game import Game

WALLED = """
+-+-+-+-+-+-+-+-+-+-+
|J . z . . . . . . .|
+-+-+-+-+-+-+-+-+-+ +
|> . . . . . . . . .|
+-+-+-+-+-+-+-+-+-+-+
|H|
+-+
""".replace("|H|\n+-+", "|H|# # # # # # # # #|\n" + "+-" * 10 + "+")
BEND = """
+-+-+-+-+-+
|J . H . .|
+-+-+-+-+ +
|A . . . .|
+-+-+-+-+-+
"""


def test_an_agent_starts_with_the_hero_cards_kit_and_five_more_cards():
    game = Game("deathmatch", 0, role="west")
    five = ["medpack", "c4", "pheromone", "stink-bomb", "spiked-ball"]
    assert hero(game, "jack", "kit") == ["pistol", "knife", *five]
    assert hero(game, "han", "kit") == ["pistol", "crossbow", *five]


@pytest.mark.parametrize(("die", "left"), [(3, ["d1 prone"]), (4, [])])
def test_the_crossbow_kills_on_a_four_and_never_runs_out(die, left):
    game = duel("H . . < . J", "aim d1", first="han", han={"kit": ["crossbow"]}, dice=[die])
    assert (infected(game), hero(game, "han", "kit", "ammo")) == (left, (["crossbow"], {}))


def test_the_crossbow_is_hans_and_makes_no_quick_alert_or_grappled_shot():
    game = duel("H . . J", first="han", han={"kit": ["crossbow"]}, jack={"kit": ["crossbow"]})
    assert (options(game, "aim"), options(game, "fire"), options(game, "alert")) == ({"d1"}, set(), set())
    assert not options(play(game, "end"), "aim")
    game = duel("H . . J", first="han", han={"kit": ["crossbow"], "grapplers": 1})
    assert not options(game, "aim") | options(game, "fire")


def test_the_knife_strikes_or_is_thrown_six_squares_aimed():
    game = duel("> J . . . . . < . H", jack={"kit": ["knife"]})
    assert (options(game, "melee"), options(game, "fire"), options(game, "aim")) == (
        {"a1"},
        set(),
        {"a1", "h1"},
    )
    assert not options(duel("J . . . . . . < H", jack={"kit": ["knife"]}), "aim")
    assert hero(play(game, "melee a1", dice=[6]), "jack", "kit") == ["knife"]


@pytest.mark.parametrize("die", [1, 4])
def test_a_thrown_knife_lies_on_the_targets_square_hit_or_miss(die):
    game = duel("J . < H", "aim c1", jack={"kit": ["knife"]}, dice=[die])
    assert (game.snapshot()["items"], hero(game, "jack", "kit")) == ([{"card": "knife", "at": "c1"}], [])


def test_either_agent_may_pick_up_and_use_the_knife():
    game = duel("J . < H", "aim c1", "end", "move W", "equip knife", jack={"kit": ["knife"]}, dice=[4])
    assert can(game, "aim a1")


def test_the_spiked_ball_floors_on_a_two_and_lands_on_its_target():
    game = duel("J . . H", "fire d1", "pass", jack={"kit": ["spiked-ball"]}, dice=[2])
    assert (hero(game, "han", "prone"), game.snapshot()["items"]) == (
        True,
        [{"card": "spiked-ball", "at": "d1"}],
    )


def test_c4_is_planted_and_detonated_for_one_ap_each():
    game = duel("H J . .\nz . . .", "use c4", "move E", "move E", jack={"kit": ["c4"]})
    assert hero(game, "jack", "charge", "ap") == ("b1", 1)
    play(game, "detonate", dice=[3, 3])
    assert (hero(game, "han", "stage"), hero(game, "jack", "stage", "charge"), infected(game)) == (
        1,
        (0, None),
        [],
    )


@pytest.mark.parametrize(("dice", "after"), [([5], (0, "b1")), ([6, 3], (1, None))])
def test_a_kill_result_on_c4_sets_it_off(dice, after):
    game = duel("J . . . H", "move E", "use c4", "move W", "end", "fire b1", jack={"kit": ["c4"]}, dice=dice)
    assert hero(game, "jack", "stage", "charge") == after


def test_a_blow_sets_c4_off_too():
    game = duel(". . J H", "use c4", "move W", "move W", "end", "melee c1", jack={"kit": ["c4"]}, dice=[8, 3])
    assert (hero(game, "jack", "charge"), hero(game, "han", "stage")) == (None, 1)


def test_pheromone_draws_every_infected_to_the_rival_for_two_turns():
    drawing = "H . . . . . J\n. . . . . . .\n. . . . . . .\n. . . . . . ^"
    game = duel(drawing, "use pheromone", jack={"kit": ["pheromone"]})
    assert infected(next_turn(game, "end", "end")) == ["c1"]
    assert hero(next_turn(game, "end", "end", dice=[8]), "han", "marked") == 0
    assert not can(duel("H . . . . . . J", jack={"kit": ["pheromone"]}), "use pheromone")


def test_a_stink_bomb_hides_its_user_from_the_infected_for_two_turns():
    game = duel("J < . . . . . . . . . . . . . . H", "use stink-bomb", jack={"kit": ["stink-bomb"]})
    assert infected(next_turn(game, "end", "end")) == ["f1"]
    assert infected(next_turn(game, "end", "end")) == ["j1"]
    assert hero(game, "jack", "hidden") == 0


@pytest.mark.parametrize(("weapon", "end"), [("pistol", "f2"), ("knife", "c2")])
def test_gunfire_draws_a_digger_and_a_silent_weapon_does_not(weapon, end):
    game = duel(WALLED, "aim c1", jack={"kit": [weapon]}, kinds={"a2": "digger"}, dice=[8])
    assert infected(next_turn(game, "end", "end")) == [end]


def test_a_zombie_ignores_gunfire():
    assert infected(next_turn(duel(WALLED, "aim c1", dice=[8]), "end", "end")) == ["c2"]


def test_a_digger_takes_two_kills_and_charges_even_a_silent_attacker():
    keys = {"han": {"kit": ["crossbow"]}, "kinds": {"h1": "digger"}, "first": "han"}
    game = duel("H . . . . . . v . . J", "aim h1", dice=[4], **keys)
    assert infected(play(game.clone(), "aim h1", dice=[4])) == []
    assert infected(next_turn(game, "end", "end")) == ["c1"]


def test_a_sinkhole_brings_a_digger_up_by_the_last_gunfire():
    game = duel(BEND, "end", "fire a1", spawn={"where": always("sinkhole")}, dice=[1])
    units = next_turn(game, "end", dice=[8]).snapshot()["infected"]
    assert [(unit["kind"], unit["at"]) for unit in units] == [("digger", "b1")]


def test_before_any_gunfire_a_sinkhole_opens_just_out_of_sight():
    assert infected(next_turn(duel(BEND, spawn={"where": always("sinkhole")}), "end", "end", dice=[8])) == [
        "e2"
    ]


def test_a_roamer_is_two_zombies_and_each_agent_places_one():
    game = duel(BEND, "end", "end", first="han", spawn={"where": always("roamer")}, dice=[7])
    assert (game.seat, options(game, "place")) == ("han", {"a2", "b2", "c2", "d2", "e2"})
    assert play(game, "place a2").seat == "jack"
    assert infected(play(game, "place e2", dice=JACK_WINS)) == ["a2", "e2"]


def test_the_rival_places_an_agents_room_spawn():
    drawing = "+-+-+-+\n|JDr r|\n+ + + +\n|H|r r|\n+-+-+-+"
    game = duel(drawing, "open E", room_spawn="standard", dice=[4, 3])
    assert (game.seat, options(game, "place")) == ("han", {"c1", "c2"})


def test_uncontrolled_infected_break_ties_with_dice():
    assert infected(next_turn(duel("J . . . . . v . . . . . H"), "end", "end", dice=[5, 2])) == ["k1"]
