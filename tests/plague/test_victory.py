"""Barricades, and the humans' two victories."""

import pytest

from support.plague_positions import human, moves, play, position
from zwar_env import Game


def edges(game):
    return game.snapshot()["edges"]


def work(game, move):
    """Repeat a move of al's, over turns, until an edge changes. How often it took."""
    before, spent = edges(game), 0
    while edges(game) == before:
        spent += game.seat == "al"
        game.play(move if game.seat == "al" else "end")
    return spent


@pytest.mark.parametrize(("row", "ap"), [("AD.", 5), ("AW.", 5), ("ADZ", 7), ("ADZ Z Z", 11), ("AD. Z", 5)])
def test_a_barricade_takes_five_ap_and_two_a_zombie(row, ap):
    game = position(row)
    assert work(game, "barricade E") == ap
    assert edges(game) == {"b1 W": "barricade"}


def test_four_zombies_forbid_a_barricade():
    assert moves(position("ADZ Z Z Z"), "barricade") == moves(position("A .|."), "barricade") == []


def test_equipment_builds_faster():
    game = play(
        position("AD.", al={"items": ["planks"]}), "barricade E, with planks, barricade E, with planks"
    )
    assert edges(game)
    assert human(game)["items"] == []
    assert moves(game, "move") == []


def test_neighbours_help():
    game = play(position("B AD."), "barricade E, barricade E, end, help al, help al")
    assert not edges(game)
    assert edges(play(game, "help al"))


def test_work_must_be_consecutive():
    assert work(play(position("AD."), "barricade E, end, end"), "barricade E") == 4
    assert work(play(position("AD."), "barricade E, end, end, end, end"), "barricade E") == 5


@pytest.mark.parametrize("other", ["move W, move E", "aim", "attack a1, with hands", "barricade W"])
def test_any_other_action_of_a_builder_loses_the_work(other):
    row = {"attack": "Z AD.", "barricade": ".DAD."}.get(other.split()[0], ". AD.")
    game = position(row, al={"items": ["pistol"]}, dice=[2] * 9)
    assert work(play(game.clone(), "barricade E"), "barricade E") == 4
    assert work(play(game, f"barricade E, {other}"), "barricade E") == 5
    assert "The work on the barricade at c1 W is lost" in game.events


def test_a_helper_is_a_builder_and_a_bystander_is_none():
    game = play(position(". B AD."), "barricade E, activate bo")
    assert work(play(game.clone(), "move W, end"), "barricade E") == 4
    assert work(play(game.clone(), "help al, end"), "barricade E") == 3
    play(game, "help al, move W, move E")
    assert moves(game, "help") == []
    assert work(play(game, "end"), "barricade E") == 5


def test_finished_work_binds_nobody():
    game = play(position(". B AD."), "barricade E, barricade E, barricade E, activate bo, help al, help al")
    assert (edges(game), moves(game, "help")) == ({"d1 W": "barricade"}, [])
    play(game, "activate al, barricade E, move W, end")
    assert work(game, "barricade E") == 4


def test_builders_on_both_sides_share_the_work():
    game = play(position("ADB"), "barricade E, barricade E, activate bo, barricade W, help al, barricade W")
    assert edges(game)


def test_a_builder_who_is_lifted_or_falls_loses_the_work():
    lifted = play(position("B AD.", al={"lives": 3}), "barricade E, activate bo, lift al")
    fallen = play(position("Z AD.", al={"lives": 1}, dice=[6]), "barricade E, end, attack al")
    for game in (lifted, fallen):
        assert "AP erecting c1 W" not in game.snapshot()["status"]


def test_doubling_and_removing_take_five_ap():
    game = position("AD.", barricades=["a1 E"])
    assert work(game, "barricade E") == 5
    assert edges(game) == {"b1 W": "double barricade"}
    assert moves(game, "barricade") == []
    assert [work(game, "unbarricade E") for _ in range(2)] == [5, 5]
    assert not edges(game)


def test_there_are_fifteen_markers():
    rows, doors = ["AD."] + [".D."] * 8, [f"a{row} E" for row in range(2, 10)] * 2
    assert moves(position(*rows, barricades=doors[:14]), "barricade") == ["E"]
    assert moves(position(*rows, barricades=doors[:15]), "barricade") == []


@pytest.mark.parametrize(
    ("rows", "layers", "falls"),
    [
        (["Z Z Z ZDA"], 1, True),
        ([". Z Z ZDA"], 1, False),
        (["Z Z|.", "Z ZDA"], 1, True),
        (["Z Z .|.", ". . ZDA", ". . Z|."], 1, False),  # a diagonal does not connect
        (["Z Z Z .|.", "Z Z Z ZDA"], 2, False),
        (["Z Z Z Z|.", "Z Z Z ZDA"], 2, True),
    ],
)
def test_a_mass_of_zombies_removes_a_barricade(rows, layers, falls):
    door = human(position(*rows))["at"] + " W"
    game = position(*rows, barricades=[door] * layers)
    assert edges(game)
    assert (not edges(play(game, "end"))) == falls


def test_the_barricaded_house_wins():
    game = position("ZDr AD.", indoors="A", barricades=["a1 E"])
    work(game, "barricade E")
    assert (game.result, game.snapshot()["cause"]) == ("heroes", "barricades")


def test_the_house_must_be_clear_whole_and_hold_everyone():
    def house(row, **keys):
        return position(row, indoors="AZ", barricades=["a1 E"], dice=[6, 6], **keys)

    assert play(house(".Dr A Z"), "move W").result is None
    assert play(house(".Dr A Z"), "attack d1").result == "heroes"
    assert play(house("BDr A r"), "move W").result is None
    assert play(house(".Dr A r", searches=["d1"], everyone_searches=True), "move W").result is None
    game = house(".DZ A|.", al={"items": ["sledgehammer", "axe"]})
    assert play(game, "breach E, attack b1, with axe").result is None
    assert edges(game)["d1 W"]


def test_a_death_never_wins_the_house():
    keys = {"indoors": "A", "barricades": ["b1 E"], "bo": {"lives": 0}, "first": "zombies"}
    game = play(position("Z BDr A", **keys), "attack bo, end, move W")
    assert (game.result, human(game, "bo")["fate"]) == (None, "killed")
    while game.seat:  # the bot opens the house, and barricades it again
        game.step(game.bot_action("passive" if game.seat == "director" else "scripted", 0))
    assert (game.snapshot()["cause"], game.snapshot()["counts"]["barricades"]) == ("barricades", 1)


def test_the_bot_lets_in_one_who_is_shut_out():
    game = position("B . . . . . . .Dr A", indoors="A", barricades=["h1 E"])
    while game.seat:
        game.step(game.bot_action("scripted", 0))
    assert (game.snapshot()["cause"], game.snapshot()["counts"]["survivors"]) == ("barricades", 2)


@pytest.mark.parametrize(
    ("mission", "bot"), [("plague-house", "scripted-barricade"), ("plague-cabin", "scripted")]
)
def test_legal_play_barricades_each_built_in_house(mission, bot):
    causes = set()
    for seed in range(40):
        game = Game(mission, seed, validate=True)
        while game.seat:
            game.step(game.bot_action(bot, seed))
        causes.add(game.snapshot()["cause"])
    assert "barricades" in causes
    assert "car" not in causes


def test_the_car_needs_the_searches_two_ap_and_a_six():
    game = position("A c", car_doors=["a1"], searches=["a1"], dice=[5, 6])
    assert "board" not in game.legal_moves()
    play(game, "search, end, end, board")
    assert human(game)["ap"] == 2
    assert "start" not in play(game, "start").legal_moves()
    assert play(game, "end, end, start").snapshot()["cause"] == "car"


def test_one_who_starts_in_the_car_needs_the_searches_too():
    game = position(". A c", car_doors=["b1"], searches=["a1"], al={"at": "c1", "aboard": True})
    assert "start" not in game.legal_moves()


@pytest.mark.parametrize("everyone", [False, True])
def test_the_option_has_everyone_search(everyone):
    game = position(
        "B A c", car_doors=["b1"], searches=["a1"], al={"searched": ["a1"]}, everyone_searches=everyone
    )
    assert ("board" in game.legal_moves()) != everyone


def test_four_zombies_block_the_car_and_can_be_shot_from_it():
    game = position("Z Z .", "A c Z", ". . Z", car_doors=["a2"], al={"items": ["pistol"]}, dice=[6, 6])
    assert "start" not in play(game, "board").legal_moves()
    assert moves(game, "leave") == ["a2"]
    assert play(game, "attack c2, start").result == "heroes"


def test_zombies_attack_through_the_cars_windows():
    game = play(position("A c c Z", car_doors=["a1"], dice=[5]), "board")
    assert moves(game, "attack") == []  # close combat is for those who get out
    assert human(play(game, "end, attack al"))["lives"] == 3
    assert human(play(game, "end, leave a1"))["ap"] == 2


def test_the_wounded_are_carried_into_the_car():
    game = position("B A c", car_doors=["b1"], bo={"lives": 0}, dice=[6])
    assert play(game, "lift bo, board, start").snapshot()["counts"]["survivors"] == 2


@pytest.mark.parametrize("lives", [0, 4])
def test_a_sacrifice_lets_the_others_leave(lives):
    game = play(position("B . A c", car_doors=["c1"], bo={"lives": lives}, dice=[6]), "board")
    assert "start" not in game.legal_moves()
    play(game, "end, sacrifice" + ", end" * bool(lives) + ", start")
    assert game.result == "heroes"
    assert game.snapshot()["counts"]["survivors"] == 1


def test_the_last_human_cannot_stay_behind():
    game = play(position("B A c", car_doors=["b1"]), "sacrifice")
    assert "board" not in game.legal_moves()
    assert "sacrifice" not in play(game, "end").legal_moves()


def test_a_human_who_declined_may_sacrifice_after_any_later_action():
    game = position("B . A c Z", car_doors=["c1"], al={"items": ["pistol"]}, dice=[6, 6])
    assert play(game, "board, activate bo, end").seat == "al"
    assert play(game, "attack e1, end").seat == "bo"
    assert game.legal_moves() == ["end", "sacrifice"]
    assert (play(game.clone(), "end").turn, play(game, "sacrifice, start").result) == (2, "heroes")


def test_a_sacrifice_serves_the_car_alone():
    assert "sacrifice" not in position("BDr A", indoors="A").legal_moves()
    keys = {"indoors": "AZ", "barricades": ["b1 E"], "car_doors": ["b1"], "dice": [6, 6]}
    assert play(position("c BDr A Z", **keys), "activate bo, sacrifice, end, attack e1").result is None
    keys |= {"indoors": "ABZ", "searches": ["c1"], "al": {"searched": ["c1"]}}
    script = "activate bo, sacrifice, end, attack e1"
    assert play(position("c .DB A Z", **keys), script).snapshot()["counts"]["survivors"] == 2
    assert play(position("c .DB A Z", **keys, everyone_searches=True), script).result is None


def test_one_who_stays_behind_is_carried_anywhere_but_into_the_car():
    game = play(position("B A c", car_doors=["b1"], bo={"lives": 0}), "activate bo, sacrifice")
    assert "board" in game.legal_moves()
    assert "board" not in play(game, "lift bo").legal_moves()


def test_the_unconscious_need_not_hold_up_everyones_search():
    keys = {"searches": ["a1"], "al": {"searched": ["a1"]}, "bo": {"lives": 0}, "everyone_searches": True}
    game = position("B A c", car_doors=["b1"], **keys)
    assert "board" not in game.legal_moves()
    assert "board" in play(game, "activate bo, sacrifice").legal_moves()


def test_a_sacrifice_lapses_when_the_others_are_dead():
    game = position("Z A . . . B c", car_doors=["f1"], al={"lives": 1}, dice=[6, 6])
    play(game, "end, sacrifice, end, attack al, attack al, board, start")
    assert game.result == "heroes"
