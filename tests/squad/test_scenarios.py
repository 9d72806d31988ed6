"""Scenario keys and their mistakes, the observation, whole games, and docs/squad.md."""

import pickle
import random
import re
from pathlib import Path

import numpy as np
import pytest

import zwar_env
from support.squad_positions import number, play, position, scenario
from zwar_env import Game, ScenarioError
from zwar_env.core.values import SOURCES
from zwar_env.games import load_level
from zwar_env.squad.scenario.tables import built_in
from zwar_env.squad.text.words import EVENTS

ROOT = Path(__file__).parents[2]
MISSIONS = zwar_env.scenarios("squad")
ANN = {"name": "ann", "at": "a1"}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"characters": []}, "characters: a scenario needs at least one"),
        ({"characters": [ANN] * 7}, "characters: 7 characters are over the limit of 6"),
        ({"characters": [ANN, ANN]}, r"characters\[1\].name: 'ann' is listed twice"),
        ({"characters": ["ann"]}, r"characters\[0\]: must be a table"),
        ({"ann": {"name": "chance"}}, "cannot name a character"),
        ({"ann": {"at": "c1"}}, r"characters\[0\].at: there is another figure on c1"),
        ({"ann": {"at": "d1"}}, "d1 is an obstacle"),
        ({"ann": {"facing": "NE"}}, "facing: unknown facing 'NE'"),
        ({"ann": {"kit": ["rifel"]}}, "unknown weapon 'rifel'.*rifle"),
        ({"ann": {"kit": ["grenade"] * 10}}, "kit: 10 copies of one weapon are over the limit of 9"),
        ({"ann": {"wounds": 3}}, "wounds: must be a whole number from 0 to 2"),
        ({"ann": {"locked": True}}, "locked: a locked character must face an adjacent zombie"),
        ({"ann": {"amo": 1}}, "unknown key 'amo'"),
        ({"zombies": [{"at": "b1", "kind": "ghoul"}]}, r"zombies\[0\].kind: unknown zombie type"),
        ({"zombies": [{"at": "b1", "hits": 1}]}, r"zombies\[0\].hits: must be 0"),
        ({"zombies": ["z9"]}, "off the map"),
        ({"pogs": {}}, "pogs: the 1 zombies on the map need a POG each"),
        ({"pogs": {"walker": 27, "brute": 6}}, "pogs: 33 POGs are over the limit of 32"),
        ({"spawn": {"count": 1}}, "spawn.points: a spawn needs at least one point"),
        ({"spawn": {"points": ["b1", "b1"]}}, r"spawn.points\[1\]: b1 is listed twice"),
        ({"spawn": {"points": ["b1"], "rounds": [0]}}, r"spawn.rounds\[0\]: must be a whole number"),
        ({"search": {"squares": ["b1"]}}, "search.finds: 1 squares need as many finds"),
        ({"search": {"finds": {"gold": 1}}}, "unknown find 'gold'"),
        ({"goal": "escape"}, "goal: the map has exits"),
        ({"survivors": 2}, "survivors: must be 1"),
        ({"weapons": {"bow": {"hit": 4}}}, "weapons.bow.h2h: missing"),
        ({"weapons": {"unarmed": {"range_modifier": 2}}}, 'it must be "H" for unarmed'),
        ({"weapons": {"spear": {"hit": 2}}}, "weapons.spear.hit: .* has only `h2h`"),
        ({"weapons": {"grenade": {"rate_of_fire": 2}}}, "weapons.grenade.rate_of_fire: must be 1"),
        ({"weapons": {name: {} for name in "abcde"}}, "13 weapons.* over the limit of 12"),
        ({"zombie_types": {"walker": {"source": "guessed"}}}, "unknown source"),
        ({"movement": {"turn": [0, 1]}}, r"movement.turn\[0\]: must be a whole number from 1"),
        ({"movement": {"turn": [False, 1]}}, "cannot be forbidden"),
        ({"movement": {"door": [5, 5]}}, r"movement.door\[0\]: must be a whole number from 1 to 4"),
        ({"movement": {"rough": [4, 4]}}, "movement: forward and rough come to 5 MPs, and a walk has 4"),
        ({"movement": {"door": 1}}, "movement.door: must be two costs"),
        ({"deviation": {"rolls": ["N 1"]}}, "each of the 12 rolls"),
        ({"deviation": {"rolls": ["up 1"] * 12}}, "is not a direction"),
        ({"map": "+-+-+-+\n|.|x .|\n+-+-+-+"}, r"characters\[0\].at: ann has no way to an exit"),
    ],
)
def test_a_mistake_is_named(keys, message):
    with pytest.raises(ScenarioError, match=message):
        Game(scenario("A . z o", **keys))


def test_a_scenario_can_change_and_add_statistics():
    bow = {"source": "printed", "hit": 5, "h2h": 9, "point_blank": 1, "range_modifier": 4}
    game = position(
        "A . . z",
        "stay",
        "fire d1",
        dice=[12],
        weapons={"bow": bow},
        ann={"kit": ["bow"]},
        zombie_types={"walker": {"hits": 2}},
    )
    assert "The attack on d1 needs 6, and rolls 12" in game.events
    assert game.snapshot()["zombies"][0]["hits"] == 1
    assert number(position("A . z", "stay", "end", covering={"stationary": 1}), "fire c1") == 4


def test_every_entry_of_the_data_has_a_source():
    for name in ("weapons", "zombie_types", "profiles", "tables"):
        assert {entry["source"] for entry in built_in(name).values()} <= set(SOURCES)


def features(game, seat=None):
    return dict(zip(game.level.ruleset.layout.features, game.observe(seat)["features"].tolist(), strict=True))


def test_features_are_named_for_what_they_hold():
    game = position(
        "A B . z\n. . . x\n+-+-+-+-+\n? . . .", "activate ann", "walk", ann={"kit": ["rifle", "spear"]}
    )
    expected = {
        **{"game.walking": 1, "game.points": 4 / 8, "game.decision_action": 1, "game.phase_player_action": 1},
        **{"game.target": 4 / 7, "game.pogs_left": 30 / 32, "game.initiative": -4 / 12, "game.escape": 1},
        **{
            "directions.1.free": 0,
            "directions.5.free": 1,
            "directions.5.cost": 2 / 8,
            "directions.5.gain": 2 / 4,
        },
        **{"directions.1.faced": 1, "directions.1.threat": 4 / 7, "directions.2.threat": 0},
        **{"characters.0.carried_3": -1 / 9, "characters.0.carried_6": 1 / 9, "characters.1.unactivated": 1},
        **{"weapons.3.readied": 1, "weapons.3.point_blank": 6 / 12, "weapons.6.h2h": 3 / 12},
        **{"zombies.0.kind": -1, "zombies.0.dy": 2 / 6, "zombies.0.in_front": 0, "zombies.2.near": 0},
        **{"zombies.1.dx": 3 / 7, "zombies.1.odds": 9 / 12, "zombies.1.endangers": 1},
    }
    found = features(game)
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    assert game.action_ids("fire d1") == [game.level.ruleset.layout.actions["fire"][1]]


@pytest.mark.parametrize(
    ("picture", "keys", "faces"),
    [
        ("A . . z", {}, 10),
        ("A . . z", {"ammo": 0}, 0),
        ("A z", {"ammo": 0}, 7),
        ("A . z", {"kit": ["spear"]}, 10),
        ("A . . z", {"kit": ["spear"]}, 0),
        ("A . z", {"kit": ["grenade"]}, 0),
        ("A" + " ." * 13 + " z", {"kit": ["smg"]}, 0),
    ],
)
def test_the_odds_are_those_of_an_attack_that_can_be_made(picture, keys, faces):
    found = features(position(picture, "stay", ann=keys))
    assert (found["zombies.0.in_front"], found["zombies.0.odds"]) == pytest.approx((1, faces / 12))


def test_the_observation_holds_the_size_of_a_spawn_and_whether_stuns_last():
    spawn = {"points": ["b1", "c1"], "rounds": [2]}
    names = ("game.spawns", "game.spawns_next", "game.lasting_stuns")
    for keys, expected in [
        ({"spawn": spawn}, [0, 2 / 12, 0]),
        ({"spawn": spawn | {"count": 5, "rounds": [1]}, "lasting_stuns": True}, [5 / 12, 0, 1]),
    ]:
        found = features(position("A . .", **keys))
        assert [found[name] for name in names] == pytest.approx(expected)


def test_a_covering_character_sees_the_step_that_it_interrupts():
    game = position("A . . z", "stay", "end")
    plane = game.observe()["observation"][game.level.ruleset.layout.planes.index("zombie")]
    assert (plane[6, 6:10].tolist(), game.snapshot()["status"]["next step"]) == ([0, 0, 4, 3], "c1")
    assert [each["at"] for each in game.snapshot()["figures"] if each.get("active")] == ["d1"]


def test_the_view_follows_a_throw():
    game = position("A . . . . . . . .", "stay", "throw E", ann={"kit": ["grenade"]})
    layout = game.level.ruleset.layout
    plane = game.observe()["observation"][layout.planes.index("throw")]
    assert plane[6].tolist() == [0, 0, 0, 12, 11, 10, 9, 8, 7, 6, 5, 0, 0]
    assert game.action_ids("target i1") == [layout.actions["square"][6 * 13 + 10]]


def test_a_face_down_pog_betrays_nothing():
    games = [Game(scenario("AD?", pogs={"walker": 1, "brute": 1}), seed, log=True) for seed in range(8)]
    for game in games:
        assert (game.snapshot("ann"), game.events) == (games[0].snapshot("ann"), games[0].events)
        assert all(map(np.array_equal, game.observe().values(), games[0].observe().values()))
    redrawn = (play(games[0].resample("ann", seed), "walk", "open E") for seed in range(16))
    assert {game.snapshot()["zombies"][0]["kind"] for game in redrawn} == {"walker", "brute"}


@pytest.mark.parametrize("options", [{}, {"lasting_stuns": True, "survivors": 1, "initiative": 0}])
@pytest.mark.parametrize("mission", MISSIONS)
def test_whole_games_keep_the_invariants(mission, options):
    level, rng = load_level(mission, **options), random.Random(0)
    for seed in range(12):
        game = Game(level, seed, validate=True, log=not seed)
        while game.seat:
            if not seed and rng.random() < 0.2:
                assert len(game.move_details()) == len(game.legal_actions())
                assert np.abs(game.observe()["features"]).max() <= 1
                assert pickle.loads(pickle.dumps(game)).snapshot() == game.snapshot()
            game.step(
                game.bot_action(rng.choice(["random", *["scripted"] * (seed % 4)]), rng.getrandbits(32))
            )
        assert game.result in ("heroes", "infected")


@pytest.mark.parametrize("mission", MISSIONS)
def test_the_scripted_bot_beats_random(mission):
    rng = random.Random(0)

    def wins(bot):
        games = [Game(mission, seed) for seed in range(60)]
        for game in games:
            while game.seat:
                game.step(game.bot_action(bot, rng.getrandbits(32)))
        return sum(game.result == "heroes" for game in games)

    assert wins("random") <= 6
    assert wins("scripted") >= 20


def test_each_event_has_a_sentence():
    assert len(re.findall(r"\bE_\w+", (ROOT / "zwar_env/squad/engine/state.pxd").read_text())) == len(EVENTS)


def test_the_page_names_modules_and_tests_that_exist():
    page = (ROOT / "docs/squad.md").read_text()
    source = "".join(path.read_text() for path in Path(__file__).parent.glob("test_*.py"))
    named, modules = set(re.findall(r"`(test_\w+)`", page)), set(re.findall(r"`([\w/]+\.(?:pyx|pxd))`", page))
    assert len(named) > 50
    assert named - set(re.findall(r"def (test_\w+)\(", source)) == set()
    assert [name for name in modules if not (ROOT / "zwar_env/squad" / name).exists()] == []
