"""Each perk's outcome, and the outcome without it. Fence is with the campaign."""

import pytest

from support.positions import can, hero, infected, options, play, position

RANGE = "S . . <"
ZONE = ". . .\nS < ."
ROOM = "+-+-+-+\n|r S r|\n+-+-+-+"


def pair(perk, drawing, *, kit=("pistol",), sam=None, **keys):
    """The position with the perk, and without it."""
    return [
        position(drawing, sam={"kit": list(kit), "perks": perks, **(sam or {})}, **keys)
        for perks in ([perk], [])
    ]


def test_redline():
    perked, plain = pair("redline", "S .")
    assert hero(play(perked, "use redline"), "sam", "ap") == 6
    assert hero(play(perked, "end"), "sam", "ap") == 4
    assert not can(plain, "use redline")


@pytest.mark.parametrize("perk", ["redline", "dead-eye", "berserker"])
def test_a_power_perk_lasts_a_turn_and_has_three_uses(perk):
    game, _ = pair(perk, "S .")
    for left in 2, 1, 0:
        play(game, f"use {perk}")
        assert (hero(game, "sam", "power_uses", "powers"), can(game, f"use {perk}")) == (
            ({perk: left}, [perk]),
            False,
        )
        assert hero(play(game, "end"), "sam", "powers") == []
    assert not can(game, f"use {perk}")


def test_greased():
    perked, plain = pair("greased", ZONE)
    assert hero(play(perked, "sprint", "move N", "move E", "stop"), "sam", "at", "grapplers") == ("b1", 0)
    assert hero(play(plain, "sprint", "move N", dice=[1]), "sam", "grapplers") == 1
    assert hero(play(perked, "end", dice=[1, 8]), "sam", "grapplers") == 1  # a grab is still a grab


def test_dodgy():
    perked, plain = pair("dodgy", ZONE)
    assert hero(play(perked, "move N", "pass", "end", dice=[4, 4]), "sam", "grapplers") == 0
    assert hero(play(perked, "end", dice=[3, 4, 8]), "sam", "stage") == 1
    assert hero(play(plain, "end", dice=[4, 8]), "sam", "grapplers") == 1


def test_turbo():
    perked, plain = pair("turbo", "S . . . . . . . .")
    assert not can(play(perked.clone(), "move E"), "use turbo")
    play(perked, "use turbo", *["move E"] * 7)
    assert (hero(perked, "sam", "at", "ap"), options(perked, "move")) == (("h1", 0), set())
    assert not can(plain, "use turbo")


def test_skinny():
    drawing = """
        +-+-+-+
        |r r v|
        +-+d+-+
        |. S .|
        +-+-+-+
    """
    perked, plain = pair("skinny", drawing)
    assert (options(perked, "move"), options(plain, "move")) == ({"N", "E", "W", "NW"}, {"N", "E", "W"})
    assert not options(perked, "melee")
    assert options(play(perked.clone(), "move W"), "move") == {"E", "NE"}
    assert options(play(perked, "close N"), "move") == {"E", "W"}


def test_kip_up():
    assert [
        hero(play(game, "stand"), "sam", "ap") for game in pair("kip-up", "S .", sam={"prone": True})
    ] == [3, 2]


def test_dead_eye():
    perked, plain = pair("dead-eye", RANGE)
    assert hero(play(perked.clone(), "aim d1", dice=[1]), "sam", "ap") == 2
    play(perked, "use dead-eye", "aim d1", "aim d1", dice=[1, 4])
    assert (infected(perked), hero(perked, "sam", "ap")) == ([], 2)
    assert not can(plain, "use dead-eye")


@pytest.mark.parametrize(("gun", "die"), [("pistol", 5), ("shotgun", 3)])
def test_double_tap(gun, die):
    perked, plain = pair("double-tap", RANGE, kit=[gun], sam={"ammo": {gun: 5}})
    assert infected(play(plain, "fire d1", dice=[die])) == ["d1 prone"]
    play(perked, "fire d1", dice=[die])
    assert infected(play(perked.clone(), "pass")) == ["d1 prone"]
    play(perked, "use double-tap")
    assert (infected(perked), hero(perked, "sam", "ap", "ammo")) == ([], (3, {gun: 3}))


def test_double_tap_needs_a_round_and_follows_no_burst_or_blow():
    last_round, _ = pair("double-tap", RANGE, sam={"ammo": {"pistol": 1}})
    rifle, _ = pair("double-tap", RANGE, kit=["rifle"])
    katana, _ = pair("double-tap", "S . . <", kit=["katana"])
    assert infected(play(last_round, "fire d1", dice=[5])) == ["d1 prone"]
    assert infected(play(rifle, "burst d1", dice=[5, 5, 5])) == ["d1 prone"]
    assert infected(play(katana, "move E", "move E", "melee d1", dice=[5])) == ["d1 prone"]


def test_run_and_gun():
    perked, plain = pair("run-and-gun", "S . . . . <")
    play(perked, "sprint", "move E", "fire f1", dice=[1])
    assert not options(perked, "fire")
    assert hero(play(perked, "move E", "move E"), "sam", "at", "ap") == ("d1", 2)
    play(perked, "sprint", "move W", "move W", "move W", "fire f1", dice=[8])
    assert (infected(perked), hero(perked, "sam", "ap")) == ([], 0)
    assert not options(play(plain, "sprint", "move E"), "fire")


def test_hit_man():
    perked, plain = pair("hit-man", "> . S . <", sam={"ammo": {"pistol": 5}})
    assert not can(play(perked.clone(), "move E"), "use hit-man")
    play(perked, "use hit-man", "aim e1")
    assert (infected(perked), hero(perked, "sam", "ap", "ammo")) == (["a1"], (0, {"pistol": 4}))
    assert not can(plain, "use hit-man")


def test_smile():
    perked, plain = pair("smile", "S . . . . . z z", sam={"ammo": {"pistol": 5}})
    assert (options(perked, "execute"), options(plain, "execute")) == ({"g1"}, set())
    assert hero(play(perked, "execute g1"), "sam", "ap", "ammo") == (2, {"pistol": 4})
    assert not options(pair("smile", "S . z", kit=["katana"])[0], "execute")


def test_kneecap():
    perked, plain = pair("kneecap", RANGE, sam={"ammo": {"pistol": 5}})
    assert (
        infected(play(plain, "aim d1", dice=[8])) == infected(play(perked.clone(), "fire d1", dice=[8])) == []
    )
    play(perked, "aim d1", dice=[8])
    assert infected(play(perked.clone(), "pass")) == []
    play(perked, "use kneecap")
    assert (infected(perked), hero(perked, "sam", "ap", "ammo")) == (["d1 prone"], (2, {"pistol": 4}))


def test_berserker():
    perked, plain = pair("berserker", "S <", kit=["katana"])
    assert infected(play(perked.clone(), "melee b1", dice=[5])) == ["b1 prone"]
    assert infected(play(perked, "use berserker", "melee b1", dice=[5])) == []
    assert not can(plain, "use berserker")


def test_black_belt():
    assert [infected(play(game, "melee b1", dice=[7])) for game in pair("black-belt", "S <")] == [
        [],
        ["b1 prone"],
    ]
    assert infected(play(pair("black-belt", "S <", kit=["katana"])[0], "melee b1", dice=[5])) == ["b1 prone"]


def test_shogun():
    games = pair("shogun", "S <", kit=["katana"])
    assert [infected(play(game, "melee b1", dice=[5])) for game in games] == [[], ["b1 prone"]]
    assert infected(play(pair("shogun", "S <")[0], "fire b1", dice=[5])) == ["b1 prone"]


def test_melee_perks_stack_and_last_through_an_alert():
    sam = {"kit": [], "perks": ["berserker", "shogun", "black-belt"]}
    assert infected(position("S . <", "use berserker", "alert E", "melee b1", dice=[5], sam=sam)) == []


def test_hit_and_run():
    perked, plain = pair("hit-and-run", "S . < .", kit=["katana"])
    play(perked, "sprint", "move E", "melee c1", "move E", "move E", dice=[6])
    assert hero(perked, "sam", "at", "ap") == ("d1", 2)
    assert not options(play(plain, "sprint", "move E"), "melee")


def test_no_attack_joins_a_turbo_sprint():
    sam = {"perks": ["turbo", "run-and-gun", "hit-and-run"]}
    assert position("S . <", "use turbo", "move E", sam=sam).legal_moves() == ["stop", "move W"]


def test_snap():
    perked, plain = pair("snap", "S >", kit=[])
    assert (infected(play(perked, "melee b1")), hero(perked, "sam", "ap")) == ([], 3)
    assert infected(play(plain, "melee b1", dice=[1])) == ["b1"]


def test_kerb_stomp():
    perked, plain = pair("kerb-stomp", "S z", kit=[])
    assert (infected(play(perked, "execute b1")), hero(perked, "sam", "ap")) == ([], 2)
    assert not options(plain, "execute")
    assert hero(play(pair("kerb-stomp", "S z")[0], "execute b1"), "sam", "ammo") == {"pistol": 15}


def test_blessed():
    perked, plain = pair("blessed", RANGE)
    assert not can(play(plain, "fire d1", dice=[1]), "use blessed")
    assert infected(play(perked.clone(), "fire d1", dice=[5])) == ["d1 prone"]
    play(perked, "fire d1", "use blessed", dice=[1, 8])
    assert (infected(perked), hero(perked, "sam", "ap", "ammo")) == ([], (3, {"pistol": 14}))


def test_blessed_rerolls_grab_bite_and_infection_tests_three_times_in_all():
    game, _ = pair("blessed", "S <", sam={"stage": 1})
    play(game, "end", "use blessed", "pass", dice=[1, 1, 1])
    play(game, "use blessed", dice=[8, 1])
    play(game, "use blessed", dice=[8])
    assert hero(game, "sam", "grapplers", "stage", "power_uses") == (1, 1, {"blessed": 0})
    assert hero(play(game, "end", dice=[1, 8]), "sam", "stage") == 2


def test_blessed_rerolls_one_die_a_use_and_a_knockdown_that_would_do_nothing():
    game, _ = pair("blessed", RANGE, kit=["rifle"])
    play(game, "burst d1", "pass", "use blessed", dice=[1, 1, 1, 8])
    assert (infected(game), hero(game, "sam", "power_uses")) == ([], {"blessed": 2})
    assert can(play(pair("blessed", "S . z")[0], "fire c1", dice=[5]), "use blessed")


def test_scavenger():
    perked, plain = pair("scavenger", ROOM)
    assert hero(play(plain, "search", dice=["batteries"]), "sam", "loot") == ["batteries"]
    assert options(play(perked.clone(), "search", dice=["zombie"]), "place") == {"a1", "c1"}
    play(perked, "search", dice=["batteries"])
    assert hero(play(perked.clone(), "pass"), "sam", "loot") == ["batteries"]
    play(perked, "use scavenger", dice=["whisky"])
    assert (hero(perked, "sam", "loot"), can(perked, "use scavenger")) == (["whisky"], False)


def test_moral_support():
    perked, plain = pair("moral-support", "V C . S . K")
    assert not options(play(plain, "activate sam"), "support")
    assert options(play(perked.clone(), "activate kat", "end", "activate sam"), "support") == {"cole"}
    play(perked, "activate sam", "support kat")
    assert (hero(perked, "sam", "ap"), options(perked, "support")) == (3, set())
    assert hero(play(perked, "end", "activate kat"), "kat", "ap") == 5


def test_bandit():
    perked, plain = pair("bandit", ROOM)
    assert hero(play(perked, "move W", "search"), "sam", "ap") == 0
    assert not can(play(plain, "move W"), "search")


def test_quick_draw():
    perked, plain = pair("quick-draw", "S .", kit=["pistol", "bat"])
    assert not options(play(perked, "equip bat", "equip pistol"), "equip")
    assert not can(play(plain, "equip bat"), "equip pistol")
