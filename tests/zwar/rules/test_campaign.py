"""The campaign: XP, loot, buying perks, and restarts."""

import pytest

from support.positions import can, hero, options, play, scenario
from zwar_env.zwar.game import Game

TWO_ROOMS = "+-+-+-+-+\n|r Kdr r|\n+-+-+-+-+"
CLASSES = [
    ["redline", "greased", "dodgy", "turbo", "skinny", "kip-up"],
    ["dead-eye", "double-tap", "run-and-gun", "hit-man", "smile", "kneecap"],
    ["berserker", "black-belt", "shogun", "hit-and-run", "snap", "kerb-stomp"],
    ["blessed", "scavenger", "moral-support", "fence", "bandit", "quick-draw"],
]
PRICES = {
    "red": [90, 80, 80, 70, 70, 60],
    "amber": [70, 60, 60, 50, 50, 40],
    "green": [50, 40, 40, 30, 30, 20],
}


def chapter(**keys):
    """Kat wins by stepping east twice."""
    return scenario(TWO_ROOMS, **{"goals": [{"kind": "reach", "at": "d1"}], "turn_limit": 5, **keys})


def campaign(*chapters, **options):
    return play(Game("campaign", 0, chapters=chapters, explicit_chance=True, validate=True, **options))


def win(game):
    return play(game, "move E", "move E")


def stage(game):
    return game.snapshot()["chapter"], game.snapshot()["try"]


def test_example_twenty_xp_a_mission_and_seven_for_loot():
    game = campaign(chapter(), chapter())
    play(game, "search", "end", "move E", "end", "search", "end", "move E", dice=["tobacco", "tinned-food"])
    assert (stage(game), hero(game, "kat", "xp", "loot")) == ((2, 1), (27, []))


def test_xp_is_saved_and_perks_are_kept():
    game = win(campaign(*[chapter()] * 4))
    assert options(game, "buy") == {"kip-up", "kerb-stomp"}
    win(play(game, "pass"))
    play(game, "buy turbo")
    assert hero(game, "kat", "xp", "perks") == (10, ["turbo"])
    win(game)
    assert (hero(game, "kat", "xp", "perks"), can(game, "buy turbo")) == ((30, ["turbo"]), False)
    assert win(play(game, "pass")).result == "heroes"


@pytest.mark.parametrize(
    ("mark", "name", "price"), [("K", "kat", 30), ("S", "sam", 30), ("C", "cole", 50), ("V", "victor", 70)]
)
def test_example_the_price_of_turbo(mark, name, price):
    game = Game(scenario(f"{mark} .", xp=70))
    assert hero(play(game, "buy turbo"), name, "xp") == 70 - price
    assert not can(Game(scenario(f"{mark} .", xp=price - 1)), "buy turbo")


@pytest.mark.parametrize("rating", PRICES)
def test_every_price_follows_the_rating(rating):
    ratings = dict.fromkeys(("agility", "ballistic", "melee", "survival"), rating)
    shop = Game(scenario("K .", xp=90, hero_cards={"kat": {"ratings": ratings}}))
    for perks in CLASSES:
        assert [90 - hero(play(shop.clone(), f"buy {perk}"), "kat", "xp") for perk in perks] == PRICES[rating]


def test_gear_infection_and_power_uses_do_not_carry_over():
    first = chapter(kat={"stage": 2, "perks": ["redline"]}, infected=[{"at": "a1", "prone": True}])
    first["items"] = [{"at": "c1", "card": "rifle"}]
    game = win(play(campaign(first, chapter()), "use redline", "execute a1"))
    assert hero(game, "kat", "ammo", "stage", "power_uses") == ({"pistol": 15}, 0, {"redline": 3})


def test_a_death_restarts_the_chapter_with_no_xp_or_loot():
    game = play(win(campaign(chapter(), chapter(kat={"stage": 5}))), "buy kip-up")
    play(game, "search", "end", dice=["whisky", 1])
    assert (stage(game), game.turn, game.result) == ((2, 2), 1, None)
    assert hero(game, "kat", "xp", "loot", "perks", "dead") == (0, [], ["kip-up"], False)
    assert can(game, "search")


@pytest.mark.parametrize(("tries", "allowed"), [(None, 3), (1, 1), (5, 5)])
def test_the_tries_at_each_chapter_are_capped(tries, allowed):
    game = campaign(chapter(turn_limit=1), chapter(turn_limit=1), tries=tries)
    win(play(game, *["end"] * (allowed - 1)))
    assert stage(game) == (2, 1)
    play(game, *["pass", "end"] * allowed)
    assert (game.result, stage(game)) == ("infected", (2, allowed))


def test_fence():
    def xp(perks, *moves, dice=()):
        kat = {"kit": ["pistol", "shotgun", "katana", "grenade"], "perks": perks}
        game = campaign(chapter(kat=kat, infected=[{"at": "a1", "facing": "E"}]), chapter())
        return hero(win(play(game, *moves, dice=dice)), "kat", "xp")

    assert (xp([]), xp(["fence"]), xp(["fence"], "fire a1", dice=[8])) == (20, 40, 30)
