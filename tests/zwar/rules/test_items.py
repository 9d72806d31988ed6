"""Items, objects and the exchange of gear."""

from support.positions import can, hero, options, play, position

NOTHING = {"kit": []}


def lying(game):
    return [(item["card"], item["at"]) for item in game.snapshot()["items"]]


def test_an_item_is_picked_up_by_stepping_on_or_through_its_square():
    items = [{"at": "b1", "card": "shotgun", "ammo": 3}]
    for moves in ["move E"], ["dive E"], ["sprint", "move E", "move E", "move E"]:
        game = position("S . . .", *moves, items=items)
        assert (hero(game, "sam", "ammo", "active"), lying(game)) == (
            ({"pistol": 15, "shotgun": 3}, ["pistol"]),
            [],
        )


def test_a_hero_carries_one_object_at_a_time():
    objects = [{"at": "b1", "name": "fuel"}, {"at": "c1", "name": "key"}]
    game = position("S . . .", "move E", "move E", objects=objects, sam=NOTHING)
    assert (hero(game, "sam", "kit"), lying(game)) == (["fuel"], [("key", "c1")])


def test_example_each_hero_gives_one_card_a_turn_for_free():
    kat, victor = {"kit": ["medpack", "katana"]}, {"kit": ["pistol", "axe"], "ammo": {"pistol": 4}}
    game = position(
        "K V", "activate kat", "give victor medpack", "take victor pistol", kat=kat, victor=victor
    )
    assert hero(game, "kat", "ap", "ammo") == (4, {"pistol": 4})
    assert sorted(hero(game, "victor", "kit")) == ["axe", "medpack"]
    assert not options(game, "give") | options(game, "take")
    assert not options(play(game, "end"), "give") | options(game, "take")
    assert can(play(game, "end", "activate kat"), "give victor katana")


def test_an_exchange_needs_one_step_between_the_heroes():
    assert not options(position("S . K", "activate sam"), "give")
    assert not options(position("+-+-+\n|S #|\n+ + +\n|. K|\n+-+-+", "activate sam"), "give")


def test_gear_is_exchanged_in_mid_sprint():
    game = position(
        "S . . .\n. . K .", "activate sam", "sprint", "move E", "give kat pistol", "move E", "move E"
    )
    assert hero(game, "sam", "at", "ap", "kit", "active") == ("d1", 2, [], [])
    assert hero(game, "kat", "ammo") == {"pistol": 30}


def test_a_weapon_used_this_turn_stays():
    game = position("K S <", "activate sam", "melee c1", dice=[8], sam={"kit": ["bat", "pistol"]})
    assert options(game, "give") == {"kat pistol"}
    game = position("K S <", "activate sam", "fire c1", "end", dice=[8])
    assert not options(game, "take")
    assert can(play(game, "end", "activate kat"), "take sam pistol")


def test_special_equipment_and_loot_are_never_exchanged():
    drawing = "+-+-+-+\n|r C K|\n+-+-+-+"
    game = position(drawing, "activate cole", "search", dice=["tobacco"], cole={"kit": ["armour", "bat"]})
    assert options(game, "give") == {"kat bat"}


def test_no_exchange_by_or_with_a_grappled_hero():
    for name in "kat", "sam":
        game = position("K S", f"activate {name}", sam={"grapplers": 1})
        assert not options(game, "give") | options(game, "take")


def test_an_object_is_the_givers_one_card_and_needs_a_free_hand():
    objects = [{"at": "b1", "name": "fuel"}, {"at": "c1", "name": "key"}]
    game = position("S . . K", "activate sam", "move E", "end", "move W", objects=objects, kat=NOTHING)
    assert (options(game, "give"), options(game, "take")) == (set(), {"sam pistol"})
    game = position("S . K", "activate sam", "move E", "give kat fuel", objects=objects[:1])
    assert "fuel" in hero(game, "kat", "kit")
    assert not options(game, "give")


def test_the_player_picks_between_two_guns_of_a_kind():
    sam = {"kit": ["pistol", "pistol"], "ammo": {"pistol": [5, 2]}}
    game = position("S K", "activate sam", "give kat pistol", sam=sam, kat=NOTHING)
    assert game.legal_moves() == ["pick pistol 5 active", "pick pistol 2"]
    assert hero(play(game, "pick pistol 2"), "kat", "ammo") == {"pistol": 2}


def test_a_watcher_whose_gun_is_taken_does_not_fire():
    game = position("K S . . . . . . <", "activate sam", "alert E", "take sam pistol", "end")
    assert game.turn == 2


def test_an_exchange_and_a_med_pack_may_come_between_a_move_and_its_attack():
    sam = {"kit": ["pistol", "medpack", "bat"], "stage": 1}
    moves = ("activate sam", "move E", "give kat bat", "use medpack", "fire g1")
    game = position("S . . . . . <\n. . K . . . .", *moves, dice=[1], sam=sam)
    assert hero(game, "sam", "ap", "stage", "kit") == (3, 0, ["pistol"])


def test_they_may_also_come_before_the_attack_that_could_spare_a_grab_test():
    game = position("S v .\n. . .\nK . .", "activate sam", "move S", sam={"kit": ["pistol", "bat"]})
    play(game, "give kat bat")
    assert game.snapshot()["decision"] == "combined"
    assert hero(play(game, "fire b1", dice=[8]), "sam", "ap", "prone") == (3, False)


def test_a_change_of_weapon_ends_a_combined_action():
    game = position("S . <", "move E", "equip bat", "melee c1", dice=[1], sam={"kit": ["pistol", "bat"]})
    assert hero(game, "sam", "ap") == 2
