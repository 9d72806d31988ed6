"""Every director card, the windows, loot and direct control."""

import pytest

from support.positions import can, facings, hero, infected, options, play
from support.versus_positions import always, asked, directed, duel, next_turn

WINDOWS = {
    "hero-move": {"blackout", "relentless", "stumble", "panic"},
    "infected-move": {"direct-control", "frenzy", "second-wind", "iron-grip", "ravenous", "not-dead-yet"},
    "infected-spawn": {"horde", "lurkers", "fever"},
}
ROUND_THE_BEND = """
+-+-+-+-+-+-+-+-+-+-+
|S . . . . . . . . .|
+-+-+-+-+-+-+-+-+-+ +
|> . . . . . . . . .|
+-+-+-+-+-+-+-+-+-+-+
"""
OFFICES = """
+-+-+-+-+-+-+-+-+-+
|r|r|. . . . . . .|
+D+D+ +-+-+-+-+-+-+
|. v . . . . . . S|
+-+-+-+-+-+-+-+-+-+
"""
PANTRY = "+-+-+\n|S r|\n+-+-+"
TAKE_CONTROL = ("pass", "end", "play direct-control")


def test_each_card_has_one_window():
    hand = sorted(set().union(*WINDOWS.values()))
    game, offered = directed("S . . z", hand=hand), {}
    while game.turn == 1:
        if asked(game) == ("director", "director-card"):
            offered[game.snapshot()["phase"]] = options(game, "play")
        play(game, "pass" if game.seat == "director" else "end")
    assert offered == WINDOWS
    assert set(game.scenario.plot_names) == set(hand)


def test_one_card_a_turn_and_it_is_discarded():
    game = directed("S . .", "play blackout", "end", hand=["blackout", "horde"])
    state = game.snapshot("director")
    assert (game.turn, state["hand"], state["played"], state["effects"]) == (2, ["horde"], ["blackout"], {})


def test_a_window_opens_even_with_nothing_to_play_but_not_with_an_empty_hand():
    assert directed("S . .", hand=["horde"]).legal_moves() == ["pass"]
    assert directed("S . .").seat == "sam"


def test_blackout_shortens_shots_and_alerts():
    game = directed("< . S . . <", "play blackout", hand=["blackout"])
    assert options(game, "fire") == {"a1"}
    game = directed("S . . . . . <", "play blackout", "alert E", hand=["blackout"])
    assert options(game, "fire") == {"c1"}


def test_relentless_infected_are_killed_but_not_knocked_down():
    game = directed("S . . <", "play relentless", "fire d1", hand=["relentless"], dice=[5])
    assert infected(game) == ["d1"]
    assert infected(play(game, "fire d1", dice=[6])) == []


def test_stumble_costs_the_chosen_hero_two_ap_and_so_a_task_for_one_turn():
    goals = [{"kind": "task", "at": "c1"}]
    game = directed("K . S", "play stumble", "target sam", "activate sam", hand=["stumble"], goals=goals)
    assert (hero(game, "sam", "ap"), hero(game, "kat", "ap"), can(game, "task")) == (2, 4, False)
    assert can(play(game, "end", "end", "activate sam"), "task")


def test_panic_takes_two_off_the_chosen_heros_attacks():
    game = directed("S . . <", "play panic", "fire d1", hand=["panic"], dice=[7])
    assert infected(game) == ["d1 prone"]
    assert infected(play(game, "fire d1", dice=[8])) == []


@pytest.mark.parametrize(("move", "end"), [("pass", "c2"), ("play frenzy", "e2"), ("play second-wind", "e2")])
def test_frenzy_and_second_wind_hurry_a_walker(move, end):
    assert infected(directed(ROUND_THE_BEND, "pass", "end", move, hand=["frenzy", "second-wind"])) == [end]


def test_second_wind_lengthens_a_charge():
    assert infected(
        directed("S . . . . . . . <", "pass", "end", "play second-wind", hand=["second-wind"])
    ) == ["c1"]


@pytest.mark.parametrize(("dice", "grapplers"), [([6, 8], 1), ([7], 0)])
def test_iron_grip_takes_two_off_grab_tests(dice, grapplers):
    game = directed("S <", "pass", "end", "play iron-grip", hand=["iron-grip"], dice=dice)
    assert hero(game, "sam", "grapplers") == grapplers


@pytest.mark.parametrize(("dice", "stage"), [([6, 8], 1), ([7], 0)])
def test_ravenous_takes_two_off_bite_tests(dice, stage):
    game = directed("S .", "pass", "end", "play ravenous", hand=["ravenous"], sam={"grapplers": 1}, dice=dice)
    assert hero(game, "sam", "stage") == stage


def test_not_dead_yet_lets_the_prone_move_at_once():
    assert infected(directed("S . . . . . z", "pass", "end", "play not-dead-yet", hand=["not-dead-yet"])) == [
        "c1"
    ]


def test_horde_adds_a_spawn_roll_for_one_turn():
    moves, spawn = ("pass", "end", "pass", "play horde"), {"where": always("nothing")}
    game = directed("S . A", *moves, hand=["horde"], spawn=spawn, dice=[1, 1])
    assert play(game, "end", dice=[1]).turn == 3


def test_lurkers_are_two_roamers():
    game = directed(ROUND_THE_BEND.replace(">", "."), "pass", "end", "pass", "play lurkers", hand=["lurkers"])
    assert not any(square.endswith("1") for square in options(game, "place"))
    assert infected(play(game, "place a2", "place j2")) == ["a2", "j2"]


@pytest.mark.parametrize(("die", "stage"), [(6, 2), (7, 1)])
def test_fever_takes_four_off_infection_tests(die, stage):
    game = directed("S .", "pass", "end", "pass", "play fever", hand=["fever"], sam={"stage": 1}, dice=[die])
    assert hero(game, "sam", "stage") == stage


def test_loot_stops_the_directors_cards_until_the_next_turn_and_is_discarded():
    game = directed(PANTRY, "pass", "search", "end", "pass", "pass", hand=["horde"], dice=["batteries"])
    assert (game.seat, set(game.legal_moves())) == ("sam", {"play loot", "pass"})
    play(game, "play loot", "end")
    assert (game.turn, asked(game), hero(game, "sam", "loot")) == (3, ("director", "director-card"), [])


def test_direct_control_needs_an_infected_and_takes_the_chosen_one():
    assert directed("S . .", "pass", "end", hand=["direct-control"]).legal_moves() == ["pass"]
    game = directed("z . S . z", *TAKE_CONTROL, hand=["direct-control"])
    assert options(game, "control") == {"a1", "e1"}
    assert [unit["controller"] for unit in play(game, "control e1").snapshot()["infected"]] == [
        None,
        "director",
    ]


def test_a_controlled_infected_goes_any_way_at_its_charge_for_the_rest_of_the_game():
    game = directed("S . < . . . . .", *TAKE_CONTROL, *["move E"] * 4, hand=["direct-control"])
    assert not options(game, "move")
    assert facings(play(game, "face N")) == {"g1": "N"}
    assert asked(play(game, "pass", "end")) == ("director", "controlled")


def test_a_controlled_infected_opens_only_doors_to_active_rooms():
    game = directed(OFFICES, *TAKE_CONTROL, hand=["direct-control"], active=["a1"])
    assert not can(game, "open N")
    play(game, "move W", "open N", "move N", "move S")
    assert not options(game, "move")


def test_a_controlled_infected_need_not_grab_and_cannot_stop_on_another():
    game = directed(". z < S", *TAKE_CONTROL, "control c1", hand=["direct-control"])
    assert {"grab sam", "pass"} <= set(game.legal_moves())
    assert not can(game, "move E")
    assert not can(play(game, "move W"), "pass")


def test_a_controlled_infected_draws_alert_fire():
    game = directed("S . . . <", "pass", "alert E", "play direct-control", "move W", hand=["direct-control"])
    assert infected(play(game, "fire d1", dice=[4])) == ["d1 prone"]
    assert asked(game) == ("director", "drop-off")


def test_each_agent_plays_a_card_a_turn_in_the_order_of_play():
    game = duel("J . . H", first="han", hands=(["stumble", "horde"], ["panic", "horde"]))
    assert game.seat == "han"
    play(game, "play panic", "play stumble")
    assert (hero(game, "han", "ap"), hero(game, "jack", "ap")) == (2, 4)
    assert next_turn(game, "end", "end").turn == 2


def test_an_agent_keeps_control_of_an_infected():
    moves = ("pass", "pass", "end", "end", "pass", "play direct-control")
    game = duel("J . . v . H", *moves, hands=(["horde"], ["direct-control"]))
    assert asked(game) == ("han", "controlled")
    play(game, "move W", "move W", "grab jack", dice=[8])
    next_turn(game, "pass")
    assert asked(play(game, "pass", "end", "end", "pass")) == ("han", "controlled")


def test_an_agents_loot_stops_only_the_rivals_cards():
    moves = ("pass", "pass", "search", "end", "end", "pass", "pass", "pass")
    game = duel("+-+-+-+\n|J r H|\n+-+-+-+", *moves, hands=(["panic"], ["stumble"]), dice=["tobacco"])
    next_turn(game, "pass")
    play(game, "play loot")
    assert (game.seat, options(game, "play")) == ("jack", {"panic"})
    assert asked(play(game, "pass")) == ("jack", "action")
