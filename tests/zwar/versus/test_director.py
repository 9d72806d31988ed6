"""Director games: ties, placing, drop-offs, dead heroes, XP allowances and the Director's Cut."""

import pytest

from support.positions import can, hero, infected, options, play, position, scenario
from support.versus_positions import always, asked, directed
from zwar_env.core.errors import ScenarioError
from zwar_env.zwar.game import Game

BOTH_END = ("activate kat", "end", "end")
BEND = """
+-+-+-+-+-+-+
|S . . . . .|
+-+-+-+-+-+ +
|A . .|r r|.|
+ + + +-+D+ +
|. . . . . .|
+-+-+-+-+-+-+
"""
STORE = """
+-+-+-+-+-+
|.|r r r r|
+ + + + + +
|SDr r r r|
+ + + + + +
|.|r r r r|
+-+-+-+-+-+
"""


@pytest.mark.parametrize(("quarry", "end"), [("kat", "c1"), ("sam", "k1")])
def test_the_director_chooses_between_equally_near_heroes_with_no_die(quarry, end):
    game = directed("K . . . . . v . . . . . S", *BOTH_END)
    assert asked(game) == ("director", "chase")
    assert set(game.legal_moves()) == {"chase kat", "chase sam", "auto"}
    assert infected(play(game, f"chase {quarry}")) == [end]


def test_a_nearer_hero_leaves_the_director_no_choice():
    game = directed("K . . . . . v . . . . . . S", *BOTH_END)
    assert infected(game) == ["c1"]
    assert asked(game) == ("director", "drop-off")


def test_the_director_chooses_whom_an_infected_between_two_heroes_grabs():
    game = directed("K v S", *BOTH_END, "chase sam", dice=[4, 5])
    assert (hero(game, "kat", "grapplers"), hero(game, "sam", "grapplers")) == (0, 1)


def test_the_director_chooses_only_among_equally_short_squares():
    game = directed(". . . . . . .\nS . . . . . <\n. . . . . . .", "end")
    assert options(game, "move") == {"NW", "W", "SW"}
    play(game, "move NW")
    assert options(game, "move") == {"W", "SW"}
    assert not can(game, "pass")
    assert infected(play(game, "move W", "move W", "move W")) == ["c1"]


def test_the_director_orders_equally_near_infected_but_not_a_further_one():
    game = directed("> > . . . . . S . . . . . <", "end")
    assert options(game, "activate") == {"b1", "n1"}


def test_auto_leaves_one_phase_to_the_dice():
    game = directed("K . . . . . v . . . . . S", *BOTH_END, "auto", dice=[7, 2])
    assert infected(game) == ["k1"]
    game = directed("S . . . . . . . . . . <\n. . . . . . . . . . . .", "end", "auto", "pass", "end")
    assert (game.turn, asked(game)) == (2, ("director", "step"))


def test_the_director_moves_arrivals_at_their_ties_too():
    spawn = {"where": always("1 zombie at A")}
    game = directed("K . . . . . A . . . . . S", *BOTH_END, "chase sam", spawn=spawn, dice=[1])
    assert infected(game) == ["j1"]


def test_a_roamer_goes_on_any_active_square_out_of_sight():
    game = directed(BEND, "end", spawn={"where": always("roamer")}, dice=[1])
    assert game.seat == "director"
    assert options(game, "place") == {"a2", "b2", "c2", "f2", "a3", "b3", "c3", "d3", "e3", "f3"}
    assert infected(play(game, "place a3")) == ["a3"]
    assert game.turn == 2


def test_the_director_places_a_room_spawn_at_the_rolled_distance():
    game = directed(STORE, "open E", room_spawn="standard", dice=[4, 5])
    assert game.seat == "director"
    assert options(game, "place") == {"d1", "d2", "d3"}
    play(game, "place d3")
    assert (infected(game), game.seat, hero(game, "sam", "ap")) == (["d3"], "sam", 3)


def test_drop_offs_come_before_cards_and_rolls_and_free_miniatures():
    game = directed(
        "S . . . . . . . . . . . z z A",
        *("pass", "end", "pass"),
        hand=["horde"],
        spawn={"where": always("2 zombies at A")},
        infected_cards={"zombie": {"miniatures": 2}},
    )
    assert set(game.legal_moves()) == {"drop m1", "drop n1", "pass"}
    play(game, "drop m1", "pass")
    assert can(game, "play horde")
    assert infected(play(game, "pass", dice=[1])) == ["l1", "n1"]


def test_a_grappler_is_never_dropped_off():
    game = directed("S . . z", "end", sam={"grapplers": 1}, dice=[8])
    assert options(game, "drop") == {"d1"}


def test_a_dead_hero_rises_in_the_end_phase_and_sheds_grapplers():
    game = directed(". K . . . . . . . . S", *BOTH_END, kat={"stage": 5, "grapplers": 2}, dice=[1])
    units = [(unit["at"], unit["kind"], unit["controller"]) for unit in game.snapshot()["infected"]]
    assert units == [("a1", "zombie", None), ("b1", "newborn", "director"), ("c1", "zombie", None)]
    assert (game.result, game.turn, game.seat) == (None, 2, "sam")
    assert hero(game, "kat", "dead", "death") == (True, "bite")


def test_a_newborn_moves_at_its_charge_and_grabs_harder_from_the_next_infected_move():
    game = directed("K . . . . . . S", *BOTH_END, kat={"stage": 5}, dice=[2])
    assert infected(game) == ["a1"]
    play(game, "end", *["move E"] * 6)
    assert not options(game, "move")
    play(game, "grab sam", dice=[5, 5, 8])
    assert hero(game, "sam", "grapplers", "stage") == (1, 1)


@pytest.mark.parametrize(("keys", "result"), [({}, None), ({"fatal_deaths": 1}, "infected")])
def test_the_mission_says_how_many_deaths_lose_it(keys, result):
    assert directed("K . S", *BOTH_END, kat={"stage": 5}, dice=[1], **keys).result == result


def test_the_infected_win_when_every_hero_is_dead():
    game = directed("K . S", *BOTH_END, kat={"stage": 5}, sam={"stage": 5}, dice=[1, 2])
    assert game.result == "infected"


def test_the_survivors_can_still_win():
    game = directed("K . S", *BOTH_END, kat={"stage": 5}, goals=[{"kind": "exit", "at": "c1"}], dice=[1])
    assert play(game, "leave").result == "heroes"


def test_each_hero_spends_the_allowance_at_their_own_prices():
    game = directed("S . V", xp=60)
    assert game.seat == "sam"
    assert can(game, "buy redline")
    play(game, "buy turbo")
    assert options(game, "buy") == {"skinny", "kip-up", "fence", "bandit", "quick-draw"}
    play(game, "pass")
    assert game.seat == "victor"
    assert not can(game, "buy turbo")
    play(game, "buy kip-up")
    assert (game.turn, hero(game, "sam", "perks"), hero(game, "victor", "xp")) == (1, ["turbo"], 0)


@pytest.mark.parametrize("mission", ["break-and-enter", "hold-out", "inbound"])
def test_a_director_game_has_four_heroes_twelve_cards_and_an_allowance(mission):
    game = Game(mission, 0, validate=True)
    state = game.snapshot("director")
    assert (list(state["heroes"]), len(state["hand"])) == (["cole", "kat", "sam", "victor"], 12)
    assert asked(game) == ("cole", "perk")


def test_the_perks_option_replaces_the_shopping():
    game = Game("hold-out", 0, perks={"kat": ["dodgy"]})
    assert (game.turn, hero(game, "kat", "perks"), hero(game, "sam", "perks")) == (1, ["dodgy"], [])


def test_the_directors_cut_deals_six_cards_and_is_lost_at_the_first_death():
    mission = scenario("K . S", kat={"stage": 5})
    game = play(Game(mission, 0, explicit_chance=True, validate=True, directors_cut=True))
    assert game.snapshot()["hand_sizes"] == {"director": 6}
    assert play(game, "pass", *BOTH_END, "pass", "pass", dice=[1]).result == "infected"


def test_the_directors_cut_is_only_for_co_op_missions():
    with pytest.raises(ScenarioError, match="applies to a co-op scenario"):
        Game("deathmatch", 0, directors_cut=True)


@pytest.mark.parametrize(("answer", "xp"), [("pass", 24), ("play loot", 20)])
def test_a_cut_campaign_deals_afresh_and_played_loot_earns_no_xp(answer, xp):
    room = "+-+-+\n|S r|\n+-+-+"
    chapter = scenario(room, goals=[{"kind": "exit", "at": "a1"}])
    game = Game(
        "campaign", 0, chapters=[chapter] * 2, directors_cut=True, explicit_chance=True, validate=True
    )
    play(
        game,
        "pass",
        "search",
        "end",
        "pass",
        "play horde",
        dice=["horde"] * 3 + ["frenzy"] * 2 + ["fever", "tobacco"],
    )
    play(game, answer, *["pass"] * (answer == "pass"), "leave")
    state = game.snapshot()
    assert (state["chapter"], state["hand_sizes"], state["played"]) == (2, {"director": 6}, [])
    assert hero(game, "sam", "xp") == xp


def test_a_death_restarts_a_chapter_of_the_cut_campaign():
    chapter = scenario("K . S", kat={"stage": 5})
    game = Game("campaign", 0, chapters=[chapter], directors_cut=True, explicit_chance=True, validate=True)
    play(game, "pass", *BOTH_END, "pass", "pass", dice=[1])
    assert (game.result, game.snapshot()["try"], hero(game, "kat", "dead")) == (None, 2, False)


def test_co_op_never_asks_a_director():
    assert position("K . . . . . v . . . . . S", *BOTH_END, dice=[1, 2]).turn == 2
