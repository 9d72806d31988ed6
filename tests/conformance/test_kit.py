"""The kit's own errors and drawings, on the example game."""

import pickle
import re

import pytest

from zwar_env import Game, ScenarioError, load_level, register_game
from zwar_env.game.game import with_checksum
from zwar_env.kit.render.text import draw_position
from zwar_env.render.framing import Framing
from zwar_env.render.painter import painter_of
from zwar_env.render.pictures import draw
from zwar_env.render.signs import tags

pytestmark = pytest.mark.usefixtures("example")
MAP = """
+-+-+-+-+
|. .|. x|
+ + + + +
|. . . #|
+-+-+-+-+
"""
YARD = {"game": "chase", "name": "yard", "map": MAP, "runner": "a1", "hound": "b1"}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (
            {"map": MAP.replace("x", "q")},
            "map line 2: character 8 is 'q', in the place of a square: '.', 'x' or '#'",
        ),
        ({"map": MAP.replace(".|.", ".D.")}, "character 5 is 'D', in the place of an edge"),
        ({"map": MAP.replace("#|", "# .|")}, "the map is ragged"),
        ({"map": MAP.replace("x", ".")}, "map: it needs one exit, and has 0"),
        ({"runner": "d2"}, "runner: 'd2' is a solid square"),
        ({"runner": "e1"}, "runner: 'e1' is off the map, which has one floor and ends at d2"),
        ({"runner": "a1@2"}, "off the map"),
        ({"hund": "a2"}, "did you mean 'hound'"),
        ({"turn_limit": 0}, "turn_limit: must be a whole number from 1 to 250"),
        ({"format": 2}, "upgrade zwar-env"),
        ({"game": "chaise"}, "did you mean 'chase'"),
    ],
)
def test_a_mistake_in_a_scenario_is_named(changes, message):
    with pytest.raises(ScenarioError, match=re.escape(message)):
        load_level(YARD | changes)


def test_options_and_names_are_checked():
    with pytest.raises(TypeError, match="no option 'xp' in chase"):
        Game(YARD, xp=3)
    with pytest.raises(ScenarioError, match="takes no options"):
        Game(load_level(YARD), turn_limit=3)
    with pytest.raises(ValueError, match="is chase already"):
        register_game("chase", "another")


@pytest.mark.parametrize(("dice", "result"), [([4], None), ([5], "infected")])
def test_fixed_dice_decide(dice, result):
    game = Game(YARD, 0, dice=dice)
    game.play("end")
    game.play("bite")
    assert (game.result, game.dice_left) == (result, 0)


def test_running_out_of_fixed_dice_changes_nothing():
    game = Game(YARD, 0, dice=[], log=True)
    game.play("end")
    before = game.__getstate__()
    with pytest.raises(RuntimeError, match="all the fixed rolls have been used"):
        game.play("bite")
    assert game.__getstate__() == before
    with pytest.raises(ValueError, match="a die must be from 1 to 6"):
        Game(YARD, dice=[7])


def test_only_a_possible_outcome_is_taken():
    game = Game(YARD, 0, explicit_chance=True)
    assert game.chance_outcomes() == {0: 0.5, 1: 0.5}
    with pytest.raises(ValueError, match="not one of the outcomes"):
        game.resolve(2)
    with pytest.raises(ValueError, match="while it waits"):
        game.resample("runner")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda state: state.update(at=[-5, 1]), "off the map"),
        (lambda state: state.update(steps=0), "the mask is not that of the position"),
        (lambda state: state["head"].update(seat=5), "the seat to act is not in the game"),
        (lambda state: state["head"].update(turn=99), "the turn is out of range"),
        (lambda state: state["head"].update(cause=2), "both over and in play"),
        (lambda state: state.update(waiting={"action": 7, "seat": 0, "given": []}), "is not legal"),
        (lambda state: state.update(waiting={"action": 1, "seat": 0, "given": []}), "waits for no chance"),
    ],
)
def test_a_damaged_state_is_refused_and_the_game_stays(damage, message):
    game = Game(YARD, 0)
    before, saved = game.__getstate__(), pickle.loads(pickle.dumps(game.__getstate__()))
    damage(saved["state"])
    with pytest.raises(ValueError, match=f"damaged: .*{message}"):
        game.__setstate__(with_checksum(saved))
    assert game.__getstate__() == before


def test_tags_are_distinct():
    assert list(tags(["sam", "sarah", "scout-2", "ann-lee", "s"]).values()) == ["Sa", "Sr", "S2", "Al", "Sb"]


def changed(game):
    state = game.snapshot()
    runner, hound = state["figures"]
    return state | {
        "figures": [runner | {"prone": True, "notes": ["2 lives"]}, hound | {"facing": "W"}],
        "marks": {"a2": "search", "c2": "smoke"},
        "edges": {"c1 W": "plain", "b2 N": "barricade", "b2 W": "wall"},
    }


def test_the_text_of_a_position():
    game = Game(YARD, 0)
    assert draw_position(game.scenario, changed(game)).splitlines() == [
        "yard, turn 1 of 12: runner to act (action)",
        "    a  b  c  d",
        "   +--+--+--+--+",
        " 1 |ru H< .  x |",
        "   +  +bb+  +--+",
        " 2 |*s|.  *m|##",
        "   +--+--+--+",
        "ru runner at a1: prone, 2 lives",
        "H< hound at b1: facing W",
        "status: steps 2",
        "cards held: director 1",
        ". yard  x exit  *s search  *m smoke  b barricade (an edge)",
    ]


@pytest.mark.parametrize(("key", "square"), [("figures", "b1"), ("marks", "c2"), ("edges", "b2")])
def test_a_picture_shows_each_key_where_it_is(key, square):
    game = Game(YARD, 0)
    scenario, state = game.scenario, game.snapshot()
    differs = (draw(scenario, state) != draw(scenario, state | {key: changed(game)[key]})).any(2)
    framing = Framing(scenario, differs.shape[::-1])
    for name, expected in ((square, True), ("d2", False)):
        area = framing.rect(scenario.site.locate(name))
        assert differs[area.top : area.bottom, area.left : area.right].any() == expected


def test_changes_stand_in_for_the_log():
    game = Game(YARD, 0)
    before = game.snapshot()
    game.play("move S")
    assert painter_of(game.level).changes(before, game.snapshot()) == ["Runner moves to a2"]
