"""Sight, spotting, the shooting modifiers, the missile weapons and the damage tables."""

from fractions import Fraction

import pytest

from support.skirmish_positions import (
    acting,
    begun,
    cost,
    fate,
    figure,
    go,
    needs,
    odds,
    play,
    pool,
    refused,
    rolled,
    to_next_phase,
)

PISTOL = {"missile": "pistol"}  # a regular's Firearms is 12, Archery 11 and Spot 11


@pytest.mark.parametrize(
    ("marks", "cover"),
    [
        ({}, "open"),
        ({"h1": "s"}, "soft"),
        ({"h1": "w"}, "medium"),
        ({"h1": "p"}, "hard"),
        ({"h1 W": "h"}, "soft"),
        ({"h1 W": "H"}, "soft"),
        ({"h1 W": "f"}, "medium"),
        ({"h1 W": "W"}, "medium"),
        ({"h1 W": "b"}, "hard"),
        ({"d1": "s", "f1 W": "f"}, "medium"),
        ({"a1": "p", "b1 W": "b"}, "open"),
        ({"d1 W": "d"}, "open"),
        ({"d1 W": "|"}, "unseen"),
        ({"d1 W": "D"}, "unseen"),
        ({"d1": "#"}, "unseen"),
        ({"d1": "1"}, "unseen"),
        ({"a1": "1", "d1 W": "b"}, "open"),
        ({"a1": "1", "h1 W": "b"}, "hard"),
        ({"a1": "2", "d1": "1"}, "open"),
        ({"a1": "1", "g1": "1"}, "unseen"),
    ],
)
def test_sight_and_cover(marks, cover):
    assert begun(marks=marks).cover("a1", "h1") == cover


def test_sight_is_mutual():
    marks = {"c2": "1", "d2": "2", "b4": "#", "e4 W": "|", "e4 N": "D", "a1": "3", "f5": "1"}
    game = begun(size=(6, 5), marks=marks)
    squares = [game.scenario.site.name(square) for square in game.scenario.site.squares]
    hidden = {(one, other) for one in squares for other in squares if game.cover(one, other) == "unseen"}
    assert hidden
    assert hidden == {(other, one) for one, other in hidden}


@pytest.mark.parametrize(("aims", "number"), [(0, 11), (1, 13), (2, 15)])
def test_spotting(aims, number):
    game = play(acting(PISTOL, ["h1"], marks={"h1": "s"}, dice=None), *["aim"] * aims)
    refused(game, "fire h1", "must spot it first")
    spotted = odds(play(game, "spot h1"), lambda after: ("fire h1" in after.legal_moves(), pool(after)))
    assert spotted[True, 17 - aims] == Fraction(number, 20)


def test_a_target_in_the_open_is_spotted_and_one_out_of_sight_cannot_be():
    game = acting(PISTOL, ["h1", "k1"], marks={"j1 W": "|"})
    assert [move for move in game.legal_moves() if move[:4] in ("fire", "spot")] == ["fire h1"]
    refused(game, "fire k1", "no line of sight")


def test_a_target_stays_spotted_until_it_moves():
    game = play(acting(PISTOL, ["h1"], marks={"f1": "s"}, dice=[1]), "spot h1")
    assert figure(to_next_phase(game), "zombie-1")["spotted_by"] == ["ann"]
    play(game, "activate zombie-1", "walk W")
    assert figure(game, "zombie-1")["spotted_by"] == []


@pytest.mark.parametrize(
    ("ann", "target", "marks", "before", "modifier"),
    [
        ({}, {}, {}, [], 0),
        ({}, {}, {}, ["aim"], 2),
        ({}, {}, {}, ["aim", "aim"], 4),
        ({}, {"pace": "moving"}, {}, [], -4),
        ({}, {"pace": "running"}, {}, [], -4),
        ({}, {"prone": True}, {}, [], -4),
        ({}, {}, {"h1": "s"}, ["spot h1"], -2),
        ({}, {}, {"h1": "w"}, ["spot h1"], -4),
        ({}, {}, {"h1": "p"}, ["spot h1"], -6),
        ({}, {}, {"h1": "1"}, [], -2),
        ({}, {}, {"h1": "3"}, [], -6),
        ({}, {"at": "e1"}, {}, [], 6),
        ({}, {"at": "f1"}, {}, [], 0),
        ({}, {"at": "e1", "prone": True}, {}, [], 6),
        ({}, {}, {}, ["run E", "pass"], -4),
        ({}, {}, {}, ["run E", "pass", "stop"], 0),
        ({}, {}, {}, ["walk E", "pass"], 0),
        ({}, {}, {}, ["aim", "walk E", "pass"], 0),
        ({"prone": True}, {}, {}, [], 4),
        ({"prone": True}, {"at": "e1"}, {}, [], 6),
        ({}, {}, {"a1": "2"}, [], 4),
        ({"mount": "animal"}, {}, {}, [], -4),
        ({"mount": "vehicle"}, {}, {}, [], 0),
        ({"mount": "vehicle"}, {}, {}, ["walk E", "pass"], -4),
        ({"damage": 6}, {}, {}, [], -4),
        ({"damage": 7}, {}, {}, [], -6),
        ({"infection": 2}, {}, {}, [], -4),
        ({"missile": "crossbow"}, {}, {}, [], -1),
    ],
)
def test_shooting_modifiers(ann, target, marks, before, modifier):
    target = {"at": "h1"} | target
    game, move = acting(PISTOL | ann, [target], marks=marks, dice=None), f"fire {target['at']}"
    for each in before:
        game.play(each)
        if game.seat == "chance":
            game.resolve(1)
    assert needs(game, move) == 12 + modifier
    game.play(move)
    hits = [die for die in range(1, 21) if rolled(game.clone(), die).seat == "chance"]
    assert hits == list(range(1, 13 + modifier))


def test_aiming_stops_at_four_and_serves_one_roll():
    game = play(acting(PISTOL, ["h1"], dice=[19]), "aim", "aim")
    refused(game, "aim", r"\+4 already")
    assert (pool(game), needs(play(game, "fire h1"), "fire h1")) == (16, 12)


def test_a_one_always_hits_and_a_mishap_never():
    hopeless = acting(PISTOL | {"damage": 7}, [{"at": "h1", "prone": True, "pace": "moving"}], dice=[1, 9])
    assert needs(hopeless, "fire h1") == -2
    assert figure(play(hopeless, "fire h1"), "zombie-1") is None
    sure = play(acting(PISTOL, ["c1"], dice=[20]), "aim", "aim")
    assert needs(sure, "fire c1") == 22
    assert fate("zombie-1")(play(sure, "fire c1")) == "unhurt"


@pytest.mark.parametrize(
    ("weapon", "square", "kill"),
    [
        *[
            (name, "h1", Fraction(12, 20))
            for name in ("pistol", "assault-rifle", "rifle", "compound-bow", "crossbow")
        ],
        ("slingshot", "h1", Fraction(6, 10)),
        ("shotgun", "m1", 1 - Fraction(28, 400)),
        ("shotgun", "n1", Fraction(12, 20)),
        ("sawn-off-shotgun", "m1", 1 - Fraction(28, 400)),
    ],
)
def test_missile_damage_on_the_zombie_table(weapon, square, kill):
    game = acting({"missile": weapon}, [square], dice=None)
    details, hit = game.move_details()[f"fire {square}"].odds, needs(game, f"fire {square}") / 20
    assert odds(rolled(play(game, f"fire {square}"), 1), fate("zombie-1")) == {
        "dead": kill,
        "prone": 1 - kill,
    }
    split = {"hit": hit} if "sawn" in weapon else {"kill": hit * kill, "knockdown": hit * (1 - kill)}
    assert details == pytest.approx(split | {"miss": 0.95 - hit, "mishap": 0.05})


@pytest.mark.parametrize(
    ("weapon", "volume"),
    [
        *[(name, "loud") for name in ("pistol", "assault-rifle", "rifle")],
        *[(name, "very-loud") for name in ("shotgun", "lmg", "sawn-off-shotgun")],
        *[(name, None) for name in ("compound-bow", "crossbow", "slingshot")],
    ],
)
def test_missile_mishaps_and_volumes(weapon, volume):
    game = play(acting({"missile": weapon}, ["h1"], dice=[20]), "fire h1")
    assert game.snapshot()["noise"].get("a1") == volume
    refused(game, "fire h1", "must reload")
    assert cost(game, "reload") == 3
    assert "fire h1" in play(game, "reload").legal_moves()


def test_the_sawn_off_reaches_twelve_inches():
    refused(acting({"missile": "sawn-off-shotgun"}, ["n1"]), "fire n1", "range is 12")


@pytest.mark.parametrize(
    ("weapon", "templates"),
    [
        ("shotgun", ["h4 h5", "h3 h4"]),
        ("sawn-off-shotgun", ["h4 h5 h6", "h3 h4 h5", "h2 h3 h4"]),
        ("lmg", ["h4 h5 h6 h7", "h3 h4 h5 h6", "h2 h3 h4 h5", "h1 h2 h3 h4"]),
    ],
)
def test_templates(weapon, templates):
    zombies = [*(f"h{row}" for row in range(1, 8)), "g4", "i4"]
    game = play(acting({"missile": weapon, "at": "a4"}, zombies, size=(9, 7)), "fire h4")
    assert game.legal_moves() == [f"template {squares}" for squares in templates]


def test_a_template_lies_across_a_diagonal_and_spares_those_out_of_sight():
    shooter, zombies = {"missile": "lmg"}, ["d4", "e3", "c5", "d5"]
    game = play(acting(shooter, zombies, size=(6, 6)), "fire d4")
    assert game.legal_moves() == ["template d4 c5", "template e3 d4 c5", "template e3 d4"]
    hidden = play(acting(shooter, zombies, size=(6, 6), marks={"b4": "#"}), "fire d4")
    assert hidden.legal_moves() == ["template d4", "template e3 d4"]


def test_beyond_twelve_inches_a_shotgun_hits_one_target():
    game = play(acting({"missile": "shotgun"}, ["n1", "n2"], size=(20, 2), dice=[1, 9]), "fire n1")
    assert [fate(name)(game) for name in ("zombie-1", "zombie-2")] == ["dead", "unhurt"]


def test_a_template_hits_friends_and_each_has_its_own_damage():
    game = acting({"missile": "shotgun"}, ["h1"], friends=["h2"], size=(9, 2), dice=[1, 4, 5, 1, 2])
    play(game, "fire h1", "template h1 h2")
    assert (figure(game, "zombie-1"), figure(game, "bob")["damage"], game.dice_left) == (None, 3, 0)


def test_a_sawn_off_divides_its_damage():
    game = acting({"missile": "sawn-off-shotgun"}, ["h2", "h1"], size=(9, 2), dice=[1, 10, 7])
    play(game, "fire h1", "template h1 h2")
    assert [fate(name)(game) for name in ("zombie-2", "zombie-1")] == ["dead", "prone"]


def test_the_survivor_damage_table():
    game = rolled(play(acting(PISTOL, rivals=["h1"], dice=None), "fire h1"), 1)
    assert odds(game, fate("rex")) == {
        "wound": Fraction(6, 20),
        "serious": Fraction(6, 20),
        "dead": Fraction(8, 20),
    }


def test_damage_adds_up():
    for damage, row in ((1, "serious"), (6, "serious"), (7, "dead")):
        game = acting(PISTOL, rivals=[{"at": "h1", "damage": 6}], dice=[1, damage])
        assert fate("rex")(play(game, "fire h1")) == row


@pytest.mark.parametrize(
    ("armour", "save"), [("sport-pads", 4), ("light-body-armour", 8), ("military-body-armour", 12)]
)
def test_armour_and_the_lmg(armour, save):
    for weapon, damage, left in (("pistol", [4], save), ("lmg", [1, 1, 1, 1], max(save - 5, 0))):
        game = play(
            acting({"missile": weapon}, rivals=[{"at": "h1", "armour": armour}], dice=None), "fire h1"
        )
        assert odds(rolled(game, 1, *damage), fate("rex")).get("wound") == Fraction(20 - left, 20)


@pytest.mark.parametrize(("terrain", "save"), [("s", 2), ("w", 5), ("p", 9)])
def test_a_cover_save_where_a_scenario_gives_one(terrain, save):
    saves = {"soft_cover_save": 2, "medium_cover_save": 5, "hard_cover_save": 9}
    rex, marks = {"at": "h1", "armour": "sport-pads"}, {"h1": terrain}
    for rules, faces in (({}, 20), (saves, 20 - save)):
        for move, damage in (("fire h1", [4]), ("throw h1", [1, 1, 1, 1])):
            game = acting(PISTOL | {"grenades": 1}, rivals=[rex], marks=marks, rules=rules, dice=None)
            rolled(play(rolled(play(game, "spot h1"), 1), move), 1, *damage)
            assert odds(game, fate("rex"))["wound"] == Fraction(16, 20) * Fraction(faces, 20)


def test_wounds_slow_a_run_and_a_serious_one_forbids_it():
    assert [go(acting({"damage": 1}), move) for move in ("walk E", "run E")] == ["d1", "d1"]
    assert go(acting({"damage": 1}, profiles={"regular": {"move": 5}}), "run E") == "g1"
    refused(acting({"damage": 7}), "run E", "may not run")


def test_grenade_zones():
    game = acting({"grenades": 1}, ["h1", "i1", "k1", "l1", "f1"], marks={"g1 W": "d"}, dice=None)
    rolled(play(game, "throw h1"), 1, 2, 2, 2, 3, 2, 2, 2, 2)
    assert len(game.chance_outcomes()) == 6
    rolled(game, 6, 6)
    assert [fate(f"zombie-{n}")(game) for n in range(1, 6)] == ["dead", "prone", "prone", "unhurt", "prone"]
    assert (game.snapshot()["noise"], figure(game)["grenades"]) == ({"h1": "very-loud"}, 0)
    refused(game, "throw l1", "no grenade")


def test_a_grenade_scatters_and_walls_stop_it():
    game = acting({"grenades": 1}, ["h1", "k1"], marks={"k1 W": "|"}, dice=[19, 2, 3, 1])
    play(game, "throw h1")
    assert game.snapshot()["noise"] == {"j1": "very-loud"}
    assert [fate(name)(game) for name in ("zombie-1", "zombie-2")] == ["prone", "unhurt"]


def test_a_grenade_is_a_dud_on_twenty():
    game = play(acting({"grenades": 2}, ["m1", "n1"], dice=[20]), "throw m1")
    assert (game.snapshot()["noise"], figure(game)["grenades"], cost(game, "throw m1")) == ({}, 1, 2)
    refused(game, "throw n1", "range is 12")
