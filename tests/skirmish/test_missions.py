"""Noise, new zombies, victory, scenarios and the bots."""

import re
from fractions import Fraction
from itertools import count
from pathlib import Path

import numpy as np
import pytest

from support.skirmish_positions import (
    acting,
    begun,
    drawn,
    figure,
    go,
    needs,
    odds,
    play,
    pool,
    refused,
    scenario,
    shambling,
    to_next_phase,
)
from zwar_env import Game, ScenarioError

ROOT = Path(__file__).parents[2]
WALLED = {"marks": {"b1 W": "|"}, "size": (30, 1)}


def feature(game, name, seat=None):
    return game.observe(seat)["features"][game.level.ruleset.layout.features.index(name)]


def test_creating_noise():
    game = play(acting(), "noise", "noise")
    assert (pool(game), game.snapshot()["noise"]) == (16, {"a1": "loud"})
    assert to_next_phase(game).snapshot()["noise"] == {"a1": "loud"}
    assert to_next_phase(game).snapshot()["noise"] == {}


def test_a_zombie_that_senses_nothing_shambles():
    assert go(shambling(zombies=["m1"], **WALLED), "walk E") == "n1"
    assert go(shambling(zombies=["m1"], senses=False, **WALLED), "walk E") == "p1"


def test_a_zombie_that_only_hears_must_near_the_noise():
    game = play(to_next_phase(play(acting(zombies=["m1", "o1"], **WALLED), "noise")), "activate zombie-1")
    refused(game, "walk E", "must near the noise")
    assert go(game, "walk W") == "j1"
    assert go(play(game, "end", "activate zombie-2"), "walk W") == "n1"


def test_very_loud_carries_twice_as_far():
    game = acting({"hand": "chainsaw"}, ["y1", "z1", "b1"], marks={"c1 W": "|"}, size=(30, 1), dice=[19])
    play(to_next_phase(play(game, "melee b1")), "activate zombie-1")
    assert (go(game, "walk W"), go(play(game, "end", "activate zombie-2"), "walk W")) == ("v1", "y1")


def test_zombies_spot_survivors_in_cover():
    game = play(shambling(zombies=["m1"], marks={"a1": "s"}, dice=None), "spot a1")
    assert odds(game, lambda after: (pool(after), go(after, "walk W"))) == {
        (17, "j1"): Fraction(8, 20),
        (17, "l1"): Fraction(12, 20),
    }


def test_noise_gives_a_survivor_away():
    game = play(acting({"missile": "pistol"}, rivals=["m1"], marks={"a1": "s"}, dice=[19]), "fire m1")
    assert figure(game)["spotted_by"] == ["rex"]


def test_noise_draws_new_zombies():
    game = to_next_phase(play(acting(entries=["t1"], ragers_on=5, dice=None), "noise"))
    assert odds(game, lambda after: (figure(after, "zombie-1") or {}).get("kind")) == {
        None: Fraction(17, 20),
        "rager": Fraction(3, 20) * Fraction(5, 20),
        "zed": Fraction(3, 20) * Fraction(15, 20),
    }


def test_the_controller_places_reinforcements_on_free_entries():
    game = play(begun(zombies=["r1"], entries=["r1", "s1", "t1"], reinforcements=3), "end")
    assert game.legal_moves() == ["place s1", "place t1"]
    game.play("place t1")
    assert [each["at"] for each in game.snapshot()["figures"]] == ["a1", "r1", "t1", "s1"]
    assert game.decision == "activate"


def ending(game):
    return game.result, game.snapshot()["cause"]


def test_the_exit_opens_when_the_supplies_are_taken():
    game = acting(friends=["h1"], marks={"b1": "x", "i1": "x"}, supplies=["g1"], needed=2)
    play(game, "walk E", "pass", "end", "activate bob", "walk W")
    assert (game.snapshot()["gone"], game.result) == ({"ann": "escaped"}, None)
    assert ending(play(game, "step E", "step E")) == ("heroes", "escape")


def test_the_supplies_must_leave_with_a_survivor():
    game = acting({"infection": 1}, friends=["h1"], marks={"i1": "x"}, supplies=["b1"])
    go(game, "walk E")
    assert (figure(game)["supplies"], game.snapshot()["counts"]["supplies"]) == (1, 1)
    assert feature(game, "figures.0.kind") == -1 / 8
    play(game, "end", "activate bob", "walk E")
    assert (game.snapshot()["gone"], game.result) == ({"bob": "escaped"}, None)
    assert ending(play(game, "end")) == ("infected", "overrun")  # ann turns


def test_a_casualty_drops_its_supplies_where_it_falls():
    keys = {"marks": {"i1": "x"}, "supplies": ["b1"], "friends": ["h1"], "dice": [20, 6]}
    game = acting({"damage": 12}, [{"at": "c2", "prone": True}], size=(9, 2), **keys)
    go(game, "walk E")
    play(game, "melee c2", "activate bob", "walk E", "pass")  # a broken bone kills her, and the exit is shut
    assert (game.snapshot()["marks"], game.snapshot()["counts"]["supplies"]) == ({"d1": "supplies"}, 0)
    play(game, "run W", *["step W"] * 4, "pass")
    assert figure(game, "bob")["supplies"] == 1
    assert ending(play(game, "run E", *["step E"] * 4)) == ("heroes", "escape")


def test_the_bot_strikes_at_a_prone_zombie_that_lies_on_supplies():
    game = acting(zombies=[{"at": "b1", "prone": True}], supplies=["b1"])
    assert game.action_name(game.bot_action("scripted", 0)) == "melee b1"


def test_a_zombie_goes_round_a_shut_door_to_a_noise():
    marks = {"c1 W": "D", "c2 W": "|", "b2 N": "-"}
    game = play(acting(zombies=["c1"], size=(3, 3), marks=marks), "noise")
    play(to_next_phase(game), "activate zombie-1")
    assert game.legal_moves() == ["end", "walk S"]


def test_the_other_endings_against_zombies():
    assert ending(play(begun(turn_limit=1), "end", "end")) == ("heroes", "held-out")
    assert ending(play(begun(turn_limit=1, marks={"t1": "x"}), "end", "end")) == ("infected", "turn-limit")
    assert ending(play(begun({"infection": 1}, friends=["t1"], needed=2), "end")) == ("infected", "overrun")


def test_victory_between_rivals():
    game = acting({"missile": "pistol"}, rivals=["h1"], dice=[1, 13])
    assert ending(play(game, "fire h1")) == ("red", "wiped-out")
    both = acting({"grenades": 1, "damage": 12}, rivals=["c1"], dice=[1, 1, 10, 10, 10, 10])
    assert ending(play(both, "throw c1")) == ("draw", "wiped-out")
    for marks, result in (({"h1": "x"}, "blue"), ({"h1": "x", "a1": "x"}, "draw")):
        game = begun(rivals=["h1"], marks=marks, hold_points=5, turn_limit=1)
        assert ending(play(game, "end", "end")) == (result, "points")


def test_rivals_roll_for_the_initiative():
    game = begun(rivals=["h1"], initiative=True, dice=None)
    assert odds(game, lambda after: after.seat) == {"red": Fraction(1, 2), "blue": Fraction(1, 2)}


def test_points_costs():
    printed = {
        "missile": {
            "pistol": 15,
            "assault-rifle": 35,
            "shotgun": 35,
            "lmg": 50,
            "rifle": 30,
            "sawn-off-shotgun": 20,
        }
        | dict.fromkeys(("compound-bow", "crossbow", "slingshot"), 10),
        "hand": {"unarmed": 0, "chainsaw": 30, "riot-shield-and-baton": 20, "tonfa": 15, "pair-of-tonfas": 20}
        | dict.fromkeys(("sword", "fire-axe", "baseball-bat", "tire-iron", "crowbar", "riot-baton"), 10)
        | dict.fromkeys(("club", "knife", "machete"), 10),
        "armour": {"sport-pads": 10, "light-body-armour": 20, "military-body-armour": 30},
    }
    for key, costs in printed.items():
        for name, points in costs.items():
            assert figure(begun({key: name}, points=35 + points))["points"] == 35 + points


def test_a_scenario_changes_and_adds_entries():
    elite = {"move": 4, "ap": 6, "hand_to_hand": {"other": 18}}
    elite |= dict.fromkeys(
        ("firearms", "archery", "throwing", "spot", "parry", "dodge", "morale", "first_aid"), 17
    )
    game = acting(
        {"level": "elite", "missile": "nail-gun"},
        ["f1"],
        profiles={"elite": elite, "zed": {"killed_by": 3}},
        weapons={"nail-gun": {"skill": "firearms", "damage": "1d4", "range": 6}},
    )
    assert needs(game, "fire f1") == 17
    assert game.move_details()["fire f1"].odds["kill"] == pytest.approx(0.85 / 2)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"survivors": []}, "survivors: at least one"),
        ({"ann": {"missile": "pistle"}}, r"survivors\[0\].missile: .*did you mean 'pistol'"),
        ({"ann": {"hand": "pistol"}}, r"hand: unknown hand-to-hand weapon"),
        ({"ann": {"level": "zed"}}, "unknown experience level"),
        ({"ann": {"name": "zombie-1"}}, "kept for other figures"),
        ({"ann": {"mount": "animal", "prone": True}}, "cannot be prone"),
        ({"ann": {"missile": "lmg"}, "points": 84}, "they cost 85 points"),
        ({"zombies": ["a1"]}, r"zombies\[0\].at: survivors\[0\] is on a1"),
        ({"zombies": ["b1"] * 32}, "33 figures, with the survivors, are over the limit of 32"),
        ({"rivals": ["c1"], "entries": ["d1"]}, "entries: it is for a scenario without `rivals`"),
        ({"rivals": ["c1"], "hold_points": 5}, "no objective"),
        ({"initiative": True}, "with `rivals`"),
        ({"reinforcements": 1}, "need `entries`"),
        ({"needed": 2}, "needed: must be 1"),
        ({"pools": [3]}, "two numbers"),
        ({"map": drawn(65, 1)}, "limit of 64"),
        ({"marks": {"a1": "x"}}, "starts on the exit"),
        ({"marks": {"c1": "1", "c1 W": "D"}}, "joins two storeys"),
        ({"marks": {"c1 W": "|"}, "supplies": ["e1"]}, "supplies: no survivor has a way to e1"),
        ({"weapons": {"pistol": {"damage": "d20"}}}, "weapons.pistol.damage: 'd20' is not dice"),
        ({"weapons": {"sword": {"range": 3}}}, "weapons.sword.range: it is for missile weapons"),
        ({"weapons": {"pistol": {"mishap": "dropped"}}}, "unknown mishap"),
        ({"profiles": {"elite": {"move": 3}}}, "profiles.elite.hand_to_hand: missing"),
        ({"rules": {"scater": 2}}, "did you mean 'scatter'"),
    ],
)
def test_mistakes(keys, message):
    with pytest.raises(ScenarioError, match=message):
        Game(scenario(**keys))


def test_the_observation_shows_who_has_spotted_anyone_before_a_figure_is_chosen():
    game = play(acting(zombies=["t1"], marks={"t1": "s"}, dice=[1], friends=["b1"]), "spot t1")
    assert [feature(play(game.clone(), "end"), f"figures.{n}.watching") for n in range(3)] == [1, 0, 0]


@pytest.mark.parametrize(("defence", "shown"), [("parry", -0.5), ("dodge", -0.25), ("pass", 0)])
def test_the_observation_shows_the_defence_that_was_chosen(defence, shown):
    dice = [1, *[20] * (defence != "pass"), 20, 1]
    game = play(shambling(zombies=["b1"], dice=dice), "melee a1", defence)
    assert (feature(game, "figures.0.involved"), feature(game, "survivors.0.owes_test")) == (shown, 0.5)


def test_the_observation_shows_who_shot_at_one_who_goes_firm():
    rivals = [{"at": "h1"}, {"at": "t1", "missile": "pistol"}]
    game = play(begun(rivals=rivals, dice=[19, 20, 1]), "end", "activate sue", "fire a1", "end", "end")
    assert [feature(game, f"figures.{n}.involved") for n in range(3)] == [1, 0, 0.5]


def test_the_observation_shows_an_attack_a_watcher_and_the_entries():
    def features(game, column):
        seen = dict(zip(game.level.ruleset.layout.features, game.observe()["features"], strict=True))
        return [seen[f"figures.{row}.{column}"] for row in range(3)]

    game = play(shambling(zombies=["b1", "f1"], entries=["c1"], dice=[1]), "melee a1")
    assert (features(game, "involved"), game.snapshot()["activation"]["target"]) == ([-1, 1, 0], "ann")
    assert game.observe()["observation"][game.level.ruleset.layout.planes.index("item"), 6, 8] == 3
    game = acting(zombies=["f1", "m1"])
    assert features(game, "watching") == [0, 0, 0]
    assert features(play(game, "noise"), "watching") == [0, 1, 1]


def played(game, bots, watched=False):
    seats = [seat.name for seat in game.level.seats]
    for step in count():
        if watched:
            for seat in seats:
                assert np.abs(game.observe(seat)["features"]).max() <= 1
            assert len(game.move_details()) == len(game.legal_actions())
        if game.result:
            return game.rewards()[seats[0]]
        game.step(game.bot_action(bots[seats.index(game.seat)], step))


@pytest.mark.parametrize("mission", ["skirmish-street", "skirmish-rivals"])
def test_scripted_beats_random_in_both_seats(mission):
    for bots, sign in ((("scripted", "random"), 1), (("random", "scripted"), -1)):
        assert sum(played(Game(mission, seed, validate=True), bots) == sign for seed in range(20)) >= 17


@pytest.mark.parametrize(
    ("mission", "options"),
    [
        ("skirmish-street", {"reinforcements": 3, "ragers_on": 20, "senses": False}),
        ("skirmish-street", {"pools": [18, 18], "needed": 4}),
        ("skirmish-rivals", {"initiative": False, "hold_points": 0, "pools": [18, 1]}),
    ],
)
def test_any_play_keeps_the_invariants(mission, options):
    level = Game(mission, **options).level
    for seed in range(12):
        bots = [("random", "scripted")[seed >> seat & 1] for seat in range(2)]
        game = Game(level, seed, validate=True, log=seed == 3)
        assert played(game, bots, watched=seed == 3) in (-1, 0, 1)


def test_the_rules_page_names_every_test_and_only_what_exists():
    page = (ROOT / "docs" / "skirmish.md").read_text()
    source = {path.name: path.read_text() for path in Path(__file__).parent.glob("test_*.py")}
    tests = {name: set(re.findall(r"def (test_\w+)\(", text)) for name, text in source.items()}
    named = set(re.findall(r"`(test_\w+)`", page))
    assert named - set().union(*tests.values()) == set()
    of_rules = tests.keys() - {"test_missions.py", "test_large_maps.py", "test_entities.py"}
    assert set().union(*map(tests.get, of_rules)) - named == set()
    for module in re.findall(r"`([\w/]+\.(?:pyx|pxd|py))`", page):
        assert (ROOT / "zwar_env" / "skirmish" / module).exists()


def test_the_pages_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs" / "skirmish.md").read_text(), re.DOTALL)[1], {})
    assert "AP; needs" in capsys.readouterr().out
