"""The hand-to-hand sequence, its modifiers and weapons, and the infection table."""

from fractions import Fraction

import pytest

from support.skirmish_positions import (
    acting,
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
    shambling,
    to_next_phase,
)

HIT, PASSED = 1, 1  # rolls


@pytest.mark.parametrize(
    ("marks", "touches"),
    [
        ({}, True),
        ({"b1 W": "f"}, True),
        ({"b1 W": "d"}, True),
        *[({"b1 W": edge}, False) for edge in "|DWH"],
        ({"b1": "1"}, False),
    ],
)
def test_base_contact(marks, touches):
    assert ("melee b1" in acting(zombies=["b1"], marks=marks).legal_moves()) == touches


def test_the_number_goes_by_the_opponent():
    game = acting(
        {"at": "b1", "level": "veteran"}, [{"at": "a1", "prone": True}, {"at": "c1", "kind": "rager"}]
    )
    assert (needs(game, "melee c1"), needs(game, "melee a1")) == (14, 16 + 4 - 2)
    for level, number in (("rookie", 10), ("regular", 8), ("veteran", 6)):
        assert needs(shambling({"level": level}, ["b1"]), "melee a1") == number


@pytest.mark.parametrize(
    ("ann", "target", "others", "before", "modifier"),
    [
        ({}, {}, {}, [], 0),
        ({}, {}, {}, ["aim"], 2),
        ({}, {}, {}, ["aim", "aim"], 4),
        ({}, {"prone": True}, {}, [], 4),
        ({}, {"pace": "running"}, {}, [], -2),
        ({}, {"pace": "moving"}, {}, [], 0),
        ({"prone": True}, {}, {}, [], -4),
        ({"at": "a2"}, {}, {}, ["run E"], -2),
        ({}, {}, {"friends": ["d2", "d1"]}, [], 4),
        ({}, {}, {"zombies": ["a1", "a3"]}, [], -4),
        ({"damage": 1}, {}, {}, [], -4),
        ({"damage": 12}, {}, {}, [], -6),
    ],
)
def test_hand_to_hand_modifiers(ann, target, others, before, modifier):
    zombies = [{"at": "c2"} | target, *others.get("zombies", [])]
    kit = {"at": "b2", "hand": "tonfa"} | ann
    game = play(acting(kit, zombies, friends=others.get("friends", []), size=(4, 3), dice=None), *before)
    assert needs(game, "melee c2") == 13 + modifier
    game.play("melee c2")
    hits = [die for die in range(1, 21) if rolled(game.clone(), die).seat == "chance"]
    assert hits == list(range(1, 14 + modifier))


def test_a_zombie_aims_when_it_has_a_roll_to_make():
    game = shambling(zombies=["b1"])
    assert [needs(play(game, "aim"), "melee a1") for _ in range(2)] == [10, 12]
    assert (pool(game), game.legal_moves()) == (16, ["end", "melee a1"])
    assert needs(play(shambling(zombies=["m1"], marks={"a1": "s"}), "aim"), "spot a1") == 10
    assert "aim" not in shambling(zombies=["m1"]).legal_moves()


def test_a_twenty_misses_only_where_it_is_a_mishap():
    for weapon, hits in (("tonfa", 20), ("sword", 19)):
        game = play(acting({"hand": weapon}, [{"at": "b1", "prone": True}], dice=None), "aim", "aim")
        assert needs(game, "melee b1") == 21
        assert game.move_details()["melee b1"].odds.keys() == {"kill", "knockdown", *["mishap"] * (hits < 20)}
        game.play("melee b1")
        assert sum(rolled(game.clone(), die).seat == "chance" for die in range(1, 21)) == hits
    game = shambling({"level": "rookie", "prone": True}, [{"at": "b1", "kind": "rager"}], dice=[20])
    assert play(game, "aim", "aim", "melee a1").decision == "defend"


DROPPED = ("sword", "fire-axe", "baseball-bat", "tire-iron", "crowbar", "club")
LOST = ("riot-baton", "knife", "machete", "chainsaw")
STEADY = ("riot-shield-and-baton", "tonfa", "pair-of-tonfas")


@pytest.mark.parametrize("weapon", ["unarmed", *DROPPED, *LOST, *STEADY])
def test_hand_to_hand_damage_and_volumes(weapon):
    kills = {"unarmed": 20, "chainsaw": 72, "tonfa": 40, "pair-of-tonfas": 40}.get(weapon, 60)
    game = rolled(play(acting({"hand": weapon}, ["b1"], dice=None), "melee b1"), HIT)
    noise = "very-loud" if weapon == "chainsaw" else None
    found = odds(game, lambda after: (fate("zombie-1")(after), after.snapshot()["noise"].get("a1")))
    assert found == {("dead", noise): Fraction(kills, 100), ("prone", noise): Fraction(100 - kills, 100)}


@pytest.mark.parametrize("weapon", [*DROPPED, *LOST, *STEADY])
def test_hand_to_hand_mishaps(weapon):
    game = play(acting({"hand": weapon}, ["b1"], dice=[20]), "melee b1")
    assert figure(game)["hand"] == ("unarmed" if weapon in LOST else weapon)
    assert ("retrieve" in game.legal_moves()) == (weapon in DROPPED)
    assert game.move_details()["melee b1"].odds["kill"] < 0.14 or weapon in STEADY
    if weapon in DROPPED:
        assert (cost(game, "retrieve"), figure(game)["dropped_at"]) == (2, "a1")
        assert play(game, "retrieve").move_details()["melee b1"].odds["kill"] == pytest.approx(0.65 * 0.6)


def test_a_dropped_weapon_stays_where_it_fell():
    game = play(acting({"hand": "sword", "at": "b1"}, [{"at": "a1", "prone": True}], dice=[20]), "melee a1")
    go(game, "walk E")
    assert "retrieve" not in game.legal_moves()
    assert game.snapshot()["marks"] == {"b1": "sword"}


@pytest.mark.parametrize(
    ("marks", "reaches"), [({"c1 W": "f"}, True), ({"c1 W": "W"}, False), ({"c1": "1"}, False)]
)
def test_a_dropped_weapon_is_picked_up_within_base_contact(marks, reaches):
    game = acting({"hand": "sword", "at": "b1"}, [{"at": "a1", "prone": True}], marks=marks, dice=[20])
    assert ("retrieve" in play(game, "melee a1", "climb E").legal_moves()) == reaches


def test_a_broken_bone():
    game = rolled(play(acting({"hand": "chainsaw"}, ["b1"], dice=None), "punch b1"), 20)
    assert odds(game, lambda after: figure(after)["damage"]) == dict.fromkeys((1, 2, 3), Fraction(1, 3))
    assert rolled(game, 1).snapshot()["noise"] == {}


@pytest.mark.parametrize(
    ("ann", "move", "number"),
    [
        ({}, "parry", 10),
        ({}, "dodge", 10),
        ({"hand": "riot-shield-and-baton"}, "parry", 15),
        ({"hand": "riot-shield-and-baton"}, "dodge", 10),
        ({"hand": "tonfa"}, "parry", 12),
        ({"hand": "pair-of-tonfas"}, "parry", 14),
        ({"damage": 1}, "parry", 6),
        ({"damage": 7}, "dodge", 5),
        ({"level": "rookie", "damage": 1, "infection": 2}, "parry", -1),
    ],
)
def test_parry_and_dodge(ann, move, number):
    game = rolled(play(shambling(ann, ["b1"], dice=None), "melee a1"), HIT)
    assert (game.seat, game.legal_moves()) == ("survivors", ["pass", "parry", "dodge"])
    game.play(move)
    assert [die for die in range(1, 21) if rolled(game.clone(), die).seat == "director"] == [
        *range(1, number + 1)
    ]


def test_only_one_defence_in_an_activation():
    game = shambling({"at": "b1"}, ["a1", "c1"], dice=[HIT, PASSED, HIT, PASSED, HIT])
    assert play(game, "melee b1", "parry", "melee b1").legal_moves() == ["pass", "parry"]
    assert play(game, "parry", "end", "activate zombie-2", "melee b1").legal_moves() == [
        "pass",
        "parry",
        "dodge",
    ]


def test_a_survivor_in_combat_may_not_move_or_fire():
    game = play(shambling({"at": "b1", "missile": "pistol"}, ["a1"], dice=[HIT, PASSED]), "melee b1", "parry")
    play(to_next_phase(game), "activate ann")
    refused(game, "walk E", "in hand-to-hand combat")
    refused(game, "fire a1", "in hand-to-hand combat")
    assert "melee a1" in game.legal_moves()


def test_a_dodge_lets_the_survivor_leave_and_not_attack():
    game = play(shambling({"at": "b1", "missile": "pistol"}, ["a1"], dice=[HIT, PASSED]), "melee b1", "dodge")
    refused(game, "melee b1", "was dodged")
    play(to_next_phase(game), "activate ann")
    refused(game, "melee a1", "has dodged")
    assert go(game, "walk E") == "e1"
    refused(game, "fire a1", "has dodged")
    assert "fire a1" in play(to_next_phase(to_next_phase(game)), "activate ann").legal_moves()


def test_a_move_ends_in_contact():
    assert go(acting(zombies=["d2"], size=(9, 2)), "run E") == "c1"
    assert go(acting(zombies=[{"at": "d2", "prone": True}], size=(9, 2)), "run E") == "g1"


def test_a_blow_between_survivors():
    rex = {"at": "b1", "armour": "sport-pads"}
    game = rolled(play(acting({"hand": "knife"}, rivals=[rex], dice=None), "melee b1"), HIT)
    assert game.seat == "blue"
    unsaved = Fraction(10, 20) * Fraction(16, 20)
    assert odds(rolled(play(game, "parry"), 11), fate("rex")) == {
        "unhurt": Fraction(4, 20),
        "wound": 2 * unsaved * Fraction(2, 10),
        "serious": 2 * unsaved * Fraction(6, 10),
        "dead": 2 * unsaved * Fraction(2, 10),
    }


def bitten(ann=None, **keys):
    game = play(shambling(ann, ["b1"], **{"friends": ["t1"]} | keys), "melee a1")
    return play(rolled(game, HIT) if game.seat == "chance" else game, "pass")


def test_the_infection_table():
    def outcome(game):
        ann = figure(game)
        return "critical" if ann["kind"] == "rager" else "infected" if ann["infection"] else fate("ann")(game)

    table = {"critical": Fraction(2, 20), "infected": Fraction(8, 20)}
    table |= {"wound": Fraction(10, 20) * Fraction(6, 10), "serious": Fraction(10, 20) * Fraction(4, 10)}
    assert odds(bitten(dice=None), outcome) == table
    padded = {row: chance * Fraction(16, 20) for row, chance in table.items()} | {"unhurt": Fraction(4, 20)}
    assert odds(bitten({"armour": "sport-pads"}, dice=None), outcome) == padded


def test_a_critical_infection_is_a_prone_rager_that_may_act_at_once():
    game = play(bitten(dice=[HIT, 2]), "end", "activate ann")
    assert (figure(game)["team"], figure(game)["prone"], cost(game, "stand")) == ("director", True, 2)


def test_an_infected_survivor_is_slow_and_turns_after_two_phases():
    assert [go(acting({"infection": 2}), move) for move in ("walk E", "run E")] == ["c1", "d1"]
    game = to_next_phase(bitten(dice=[HIT, 10, PASSED]))
    assert [figure(to_next_phase(game))["kind"] for _ in range(3)] == ["survivor", "survivor", "rager"]


def test_first_aid():
    game = acting(friends=[{"at": "b1", "infection": 1}, {"at": "d1", "infection": 2}], dice=None)
    assert [move for move in game.legal_moves() if move.startswith("aid")] == ["aid bob"]
    game.play("aid bob")
    assert odds(game, lambda after: figure(after, "bob")["infection"]) == {
        2: Fraction(11, 20),
        1: Fraction(9, 20),
    }
    assert ("aid bob" in rolled(game, 11).legal_moves(), pool(game)) == (False, 16)
    assert figure(to_next_phase(game), "bob")["kind"] == "survivor"
