"""Agent Z: initiative, wounds, reactions, alert timing, meat shields and fire into grapples."""

import pytest

from support.positions import hero, infected, options, play, position
from support.versus_positions import HAN_WINS, asked, duel, next_turn

LANE = "J . . . H"
SIDE_PASSAGE = """
+-+-+-+-+-+-+
|J . . . . .|
+-+-+-+ +-+-+
|# # #|H|# #|
+-+-+-+-+-+-+
"""
JUNCTION = """
+-+-+-+-+
|# # #|J|
+-+-+-+ +
|H . . .|
+-+-+-+ +
|# # #|.|
+-+-+-+ +
|# # #|.|
+-+-+-+-+
"""
NICHE = SIDE_PASSAGE.replace("H", ".").replace("|J . . . . .|", "|J . . H . .|")
SHIELDED = ("alert W", "shield b1", "pass")


def state_of(game, name):
    return hero(game, name, "stage", "prone")


def test_example_1_of_alert():
    game = duel(SIDE_PASSAGE, "alert E", "move N", "fire d1", dice=[6])
    assert hero(game, "han", "at", "stage", "prone", "ap") == ("d1", 1, True, 3)
    play(game, "fire a1", "fire d1", dice=[3, 6])
    assert hero(game, "han", "ap") == 2  # the shot that went with her move was cancelled
    assert hero(game, "jack", "stage", "prone", "alert") == (1, True, None)
    play(game, "stand")
    assert (game.seat, hero(game, "han", "prone", "ap")) == ("han", (False, 0))


def test_example_2_of_alert():
    game = duel(JUNCTION, "alert E", "sprint", "move S", "move S", first="han")
    assert game.seat == "jack"
    play(game, "move S", "fire d4", dice=[6])
    assert hero(game, "jack", "at", "stage", "prone", "ap") == ("d4", 1, True, 2)
    assert asked(play(game, "stand")) == ("jack", "action")


def test_example_3_of_alert():
    game = duel(SIDE_PASSAGE, "alert E", "move N", "fire d1", "fire a1", dice=[3, 2])
    assert hero(game, "han", "ap") == 3
    play(game, "aim a1", "fire d1", dice=[5])
    assert hero(game, "han", "stage", "prone", "ap", "ammo") == (0, True, 1, {"pistol": 14})
    play(game, "fire a1", "fire d1", dice=[7, 6])
    assert (state_of(game, "han"), state_of(game, "jack")) == ((1, True), (1, True))
    assert hero(game, "jack", "alert") is None


def test_example_1_of_meat_shields():
    drawing = """
    +-+-+-+-+-+-+
    |J > . . . H|
    + +-+-+-+-+-+
    |. . .|# # #|
    +-+-+-+-+-+-+
    """
    game = duel(drawing, *SHIELDED, "end", first="han", dice=HAN_WINS)
    play(game, "first", "alert W", "move E", "fire c1", dice=[5])
    assert (infected(game), state_of(game, "jack")) == (["c1"], (0, False))
    play(game, "fire f1", dice=[6])
    assert hero(game, "han", "stage", "prone", "alert") == (1, True, None)
    assert infected(play(game, "kick")) == ["e1"]
    play(
        game, "sprint", "move W", "move S", "move E", "end", dice=[8, *HAN_WINS]
    )  # a bite test, no grab test
    assert hero(game, "han", "grapplers") == 1


def test_example_2_of_meat_shields():
    game = duel("J > . . . H", *SHIELDED, "move E", "fire c1", first="han", dice=[6])
    assert (infected(game), hero(game, "jack", "shield", "stage")) == ([], (None, 0))
    play(game, "fire f1", dice=[6])
    assert (hero(game, "han", "stage", "prone", "alert"), hero(game, "jack", "ap")) == ((1, True, None), 2)


@pytest.mark.parametrize(("choice", "seat"), [("first", "han"), ("second", "jack")])
def test_the_higher_die_chooses_who_acts_first_and_ties_are_rolled_again(choice, seat):
    game = position(LANE, mode="agent-z", dice=[4, 4, 2, 3])
    assert (game.seat, game.legal_moves()) == ("han", ["first", "second"])
    assert play(game, choice).seat == seat


@pytest.mark.parametrize(("die", "state"), [(3, (0, False)), (4, (0, True)), (6, (1, True))])
def test_a_kill_result_wounds_and_floors(die, state):
    assert state_of(duel(LANE, "end", "fire a1", dice=[die]), "jack") == state


def test_wounds_cost_ap_but_call_for_no_infection_test():
    game = next_turn(duel(LANE, "end", *["fire a1"] * 3, dice=[6, 6, 6]), "end")
    assert hero(game, "jack", "stage", "bitten", "ap") == (3, False, 3)


def test_a_bite_turns_the_wound_marker_over_and_advances_it():
    game = duel("< J . . H", "end", "fire b1", dice=[6])
    next_turn(game, "end", dice=[4, 2])  # bitten, and then the infection spreads
    assert hero(game, "jack", "stage", "bitten") == (3, True)


def test_each_killing_die_is_a_wound_and_a_med_pack_heals_them_all():
    game = duel(LANE, "end", "burst a1", jack={"kit": ["medpack"]}, han={"kit": ["rifle"]}, dice=[6, 1, 8])
    assert hero(game, "jack", "stage") == 2
    assert hero(play(next_turn(game, "end"), "use medpack"), "jack", "stage", "ap") == (0, 4)


def test_a_rival_is_never_executed_and_hit_man_is_one_wound():
    game = duel("J H", jack={"perks": ["hit-man"]}, han={"prone": True})
    assert not options(game, "execute")
    assert hero(play(game, "use hit-man"), "han", "stage") == 1


def test_reactions_are_a_move_or_a_dive_and_a_prone_agent_crawls():
    assert set(duel(LANE, "fire e1").legal_moves()) == {"move W", "dive W", "pass"}
    assert set(duel(LANE, "fire e1", han={"prone": True}).legal_moves()) == {"crawl W", "pass"}


def test_a_reaction_out_of_sight_wastes_the_round_and_gives_up_the_turn():
    game = duel(NICHE, "fire d1", "move S")
    assert (hero(game, "jack", "ammo", "ap"), hero(game, "han", "at")) == (({"pistol": 14}, 3), "d2")
    assert play(game, "end", dice=HAN_WINS).turn == 2


def test_an_agent_who_stays_in_sight_is_shot_and_reacts_only_once():
    game = duel(NICHE, "fire d1", "move E", "fire e1", dice=[6, 6])
    assert hero(game, "han", "stage") == 2


def test_declining_to_react_keeps_the_turn_and_the_choice():
    game = duel(LANE, "fire e1", "pass", "fire e1", dice=[1])
    assert asked(game) == ("han", "reaction")
    assert asked(play(game, "pass", "end", dice=[1])) == ("han", "action")


def test_leaving_reach_or_range_makes_the_attack_miss():
    assert state_of(duel("J H .", "melee b1", "move E"), "han") == (0, False)
    game = duel("J . . . . . H .", "fire g1", "move E", jack={"kit": ["shotgun"]})
    assert hero(game, "jack", "ammo") == {"shotgun": 7}


def test_there_is_no_reaction_to_aimed_fire_or_after_acting():
    assert hero(duel(NICHE, "aim d1", dice=[4]), "han", "stage") == 1
    assert hero(duel(NICHE, "end", "fire d1", first="han", dice=[6]), "han", "stage") == 1


def test_a_reaction_takes_grab_tests():
    game = duel("J . . H .\n. . . ^ .", "fire d1", "move E", dice=[1, 4])
    assert hero(game, "han", "at", "grapplers") == ("e1", 1)


@pytest.mark.parametrize(
    ("han", "action"),
    [({}, "move W"), ({}, "dive W"), ({"prone": True}, "crawl W"), ({"prone": True}, "stand"), ({}, "task"),
     ({}, "alert W"), ({"grapplers": 1}, "sweep W")],
)  # fmt: skip
def test_an_action_is_finished_before_it_draws_one_alert_attack(han, action):
    goals = [{"kind": "task", "at": at} for at in ("a1", "b1", "e1")]
    game = duel(LANE, "alert E", han=han, victory="objectives", goals=goals)
    before = game.snapshot()["heroes"]["han"]
    after = play(game, action).snapshot()["heroes"]["han"]
    assert asked(game) == ("jack", "alert")
    assert any(before[key] != after[key] for key in ("at", "prone", "score", "alert", "grapplers"))


def test_free_actions_and_actions_behind_the_watcher_draw_no_fire():
    assert duel(LANE, "alert E", "equip bat", han={"kit": ["pistol", "bat"]}).seat == "han"
    assert duel(LANE, "alert W", "move W").seat == "han"


@pytest.mark.parametrize(("die", "at"), [(3, "f1"), (4, "e1")])
def test_a_hit_cancels_the_step_after_a_shot_but_not_the_shot(die, at):
    game = duel("J . . . H .", "alert E", "withdraw E", "fire e1", dice=[die, 6])
    assert (hero(game, "han", "at", "ap"), hero(game, "jack", "stage")) == ((at, 3), 1)


def test_an_aimed_shot_goes_on_if_the_watcher_misses():
    game = duel(LANE, "alert E", "aim a1", "fire e1", dice=[3, 2])
    assert hero(game, "jack", "prone", "alert") == (True, None)


def test_a_shield_is_a_zombie_taken_from_behind_unseen():
    assert options(duel("J > . H", jack={"kit": []}), "shield") == {"b1"}
    assert not options(duel("J < . H"), "shield")
    assert not options(duel("J > . H", kinds={"b1": "digger"}), "shield")
    assert not options(duel("J . H\n> . .", "move SE"), "shield")


def test_a_shield_limits_its_holders_actions():
    game = duel("J > . . H\nz . . . .", "shield b1")
    verbs = {move.split()[0] for move in game.legal_moves()}
    assert verbs == {"move", "withdraw", "fire", "aim", "melee", "execute", "alert", "kick", "equip", "end"}
    assert options(game, "execute") == {"b1"}
    assert infected(play(game, "execute b1")) == ["a2 prone"]


def test_a_shield_keeps_its_offset_turns_once_and_blocks_only_the_rival():
    game = duel(". . . . .\nJ > . . H", "shield b2", "move NE")
    assert hero(game, "jack", "at", "shield", "ap") == ("b1", "c1", 2)
    assert not options(play(game, "face S"), "face")
    game = duel("J > . . H", "shield b1")
    assert options(game, "fire") == {"e1"}
    assert options(play(game, "end"), "fire") == {"b1"}


def test_a_held_shield_does_not_act_and_a_kicked_one_flies_four_squares():
    game = next_turn(duel("H . J > . . . . . .", "shield d1"), "end", "end")
    assert infected(game) == ["d1"]
    assert infected(play(game, "kick")) == ["h1"]


def test_flooring_the_holder_frees_the_shield():
    game = duel("H . J > .", "shield d1", "end", "fire c1", dice=[4])
    assert hero(game, "jack", "shield") is None


@pytest.mark.parametrize(("die", "after"), [(3, (0, 1)), (5, (0, 2)), (6, (1, 2))])
def test_the_table_for_a_grappled_rival(die, after):
    assert hero(duel(LANE, "fire e1", han={"grapplers": 2}, dice=[die]), "han", "stage", "grapplers") == after


def test_the_grappled_agent_picks_the_grappler_that_is_hit():
    game = duel(
        "J . . . . . . H <", "end", "end", han={"grapplers": 1}, kinds={"i1": "newborn"}, dice=[8, 8, 8, 1]
    )
    play(game, "first", "fire h1", dice=[1])
    assert asked(game) == ("han", "grappler")
    assert [unit["kind"] for unit in play(game, "pick h1#2").snapshot()["grapplers"]] == ["zombie"]


def test_an_attack_in_a_sprint_meets_the_one_alert_attack_of_that_sprint():
    moves = ("alert E", "sprint", "move W", "fire a1")
    game = duel("J . . . . . H", *moves, han={"perks": ["run-and-gun"]})
    assert (asked(game), options(game, "fire")) == (("jack", "alert"), {"f1"})
    play(game, "fire f1", "move W", "move W", dice=[1, 1])
    assert asked(game) == ("han", "action")


CROSSING = """
    +-+-+-+-+-+
    |J . . . .|
    +-+-+-+-+ +
    |# # # #|H|
    +-+-+-+-+ +
    |# # # #|z|
    +-+-+-+-+-+
"""


def test_a_withdrawal_into_the_arc_draws_the_alert_attack_that_its_shot_did_not():
    game = duel(CROSSING, "alert E", "withdraw N", "fire e3", dice=[7])
    assert (asked(game), hero(game, "han", "at", "ap")) == (("jack", "alert"), ("e1", 3))


def test_a_sprint_into_the_arc_after_its_shot_draws_it_too():
    moves = ("alert E", "sprint", "fire e3", "move N", "stop")
    assert asked(duel(CROSSING, *moves, dice=[7], han={"perks": ["run-and-gun"]})) == ("jack", "alert")


def test_a_shot_that_clears_the_watchers_line_draws_no_attack_afterwards():
    assert asked(duel("J . < . H", "alert E", "fire c1", dice=[8])) == ("han", "action")


@pytest.mark.parametrize(("square", "decision"), [("e1", "reaction"), ("d1", "reaction"), ("c1", "action")])
def test_a_grenade_allows_an_agent_in_its_blast_to_react(square, decision):
    game = duel("J . . . H . .", f"throw {square}", jack={"kit": ["grenade"]})
    assert asked(game)[1] == decision


def test_a_dive_escapes_a_grenade_and_a_step_within_the_blast_does_not():
    game = duel("J . . . H . .", "throw e1", jack={"kit": ["grenade"]}, han={"stage": 4})
    assert game.action_name(game.bot_action("scripted")).startswith("dive")
    assert hero(play(game.clone(), "dive E"), "han", "stage", "acted") == (4, True)
    assert hero(play(game, "move E", dice=[8]), "han", "stage") == 5


def test_a_reaction_does_not_end_on_a_spawn_point():
    game = duel("J . . A H . B", "fire e1")
    assert (options(game, "move"), options(game, "dive")) == ({"E"}, {"W"})


def test_an_agent_yet_to_act_is_shown_the_ap_that_their_wounds_leave():
    game = duel(LANE, "aim e1", dice=[6], han={"stage": 2})
    assert hero(game, "han", "stage", "ap", "allowance") == (3, 3, 3)


def test_a_sprint_through_the_arc_draws_its_attack_at_the_end_and_not_at_a_shot_from_cover():
    moves = ("alert E", "sprint", "move N", "move S", "fire e3")
    game = duel(CROSSING, *moves, dice=[7], han={"perks": ["run-and-gun"]})
    assert asked(game) == ("han", "sprint")
    assert asked(play(game, "stop")) == ("jack", "alert")


def test_the_holder_of_a_meat_shield_may_step_onto_a_spawn_point_and_back():
    drawing = "+-+-+-+-+\n|J > A .|\n+-+-+-+-+\n|H . . .|\n+-+-+-+-+"
    game = duel(drawing, "shield b1", "move E", "move E")
    assert (hero(game, "jack", "at", "ap"), options(game, "move")) == (("c1", 1), {"W"})
