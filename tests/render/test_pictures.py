import copy
import itertools
import json

import numpy as np
import pytest
from PIL import Image

import zwar_env
from zwar_env.render.framing import Framing
from zwar_env.render.pictures import draw, picture_size, write_gif
from zwar_env.zwar.render import tokens
from zwar_env.zwar.render.board import hero_sprite
from zwar_env.zwar.render.changes import describe_changes
from zwar_env.zwar.render.text import draw_position

YARD = {
    "mode": "agent-z",
    "victory": "objectives",
    "map": """
    +-+-+-+-+-+-+
    |r rD. . . .|
    +-+-+ + + + +
    |. . . . . .|
    + + + + + + +
    |. . . . . .|
    +-+-+-+-+-+-+
    """,
    "heroes": [{"name": "jack", "at": "a3"}, {"name": "han", "at": "f1"}],
    "infected": [{"at": "d2"}],
    "objects": [{"at": "f3", "name": "fuel"}],
    "goals": [{"kind": "task", "at": "c3", "name": "pump"}],
}


def changed(snapshot, path, value):
    *parents, key = path
    snapshot = inner = copy.deepcopy(snapshot)
    for parent in parents:
        inner = inner[parent]
    inner[key] = value
    return snapshot


def in_grey(scenario, snapshot, square):
    """A square and half a square round it, at the size of the largest built-in maps."""
    picture = draw(scenario, snapshot, cell=28)
    area = Framing(scenario, picture.shape[1::-1], 28).rect(scenario.plan.square(square)).inflate(28, 28)
    return np.asarray(
        Image.fromarray(picture[area.top : area.bottom, area.left : area.right]).convert("L"), int
    )


JACK, UNIT = ("heroes", "jack"), ("infected", 0)
MEANINGS = {
    "doors": ("c1", [(("doors", "c1 W"), state) for state in ("open", "sealed", "destroyed")]),
    "rooms": ("a1", [(("active",), ["a1"]), (("searched",), ["a1"])]),
    "goals": ("c3", [(("goals", "pump"), state) for state in ("locked", "started", "done")]),
    "heroes": (
        "a3",
        [
            *[((*JACK, key), True) for key in ("prone", "dead")],
            *[((*JACK, "grapplers"), count) for count in (1, 2)],
            *[((*JACK, "alert"), side) for side in "NESW"],
            ((*JACK, "shield"), "b3"),
        ],
    ),
    "infected": (
        "d2",
        [
            *[((*UNIT, "facing"), side) for side in "NEW"],
            *[((*UNIT, "kind"), kind) for kind in ("newborn", "digger", "brute")],
            *[((*UNIT, "controller"), name) for name in ("jack", "han")],
            ((*UNIT, "prone"), True),
            ((*UNIT, "wounds"), 1),
        ],
    ),
    "things": (
        "f3",
        [(("items", 0, "card"), "pistol"), (("items",), []), ((*JACK, "charge"), "f3")],
    ),
}


@pytest.mark.parametrize(("square", "changes"), MEANINGS.values(), ids=MEANINGS)
def test_every_meaning_shows_without_colour(square, changes):
    game = zwar_env.Game(YARD, 0)
    start = game.snapshot() | {"timers": {"pump": 2}}
    greys = {"start": in_grey(game.scenario, start, square)}
    greys |= {str(change): in_grey(game.scenario, changed(start, *change), square) for change in changes}
    for one, other in itertools.combinations(greys, 2):
        assert (abs(greys[one] - greys[other]) > 40).sum() >= 12, (one, other)


@pytest.mark.parametrize("name", [*zwar_env.scenarios("z-war-one"), "generated"])
def test_a_whole_game_is_drawn_from_plain_data_at_one_size(name):
    game = zwar_env.Game(name, 1)
    snapshots = [game.snapshot()]
    for step in itertools.count():
        game.step(game.bot_action("scripted", step))
        if step % 150 == 149 or game.result:
            snapshots.append(json.loads(json.dumps(game.snapshot())))
        if game.result:
            break
    events = [event for pair in itertools.pairwise(snapshots) for event in describe_changes(*pair)]
    pictures = [draw(game.scenario, snapshot, events=events) for snapshot in snapshots]
    assert {(picture.shape[1::-1], picture.dtype.name) for picture in pictures} == {
        (picture_size([game.scenario]), "uint8")
    }
    assert (pictures[0] != pictures[-1]).any()


def test_every_square_is_found_under_its_own_pixels():
    scenario = zwar_env.Game("lockdown", 0).scenario
    framing = Framing(scenario, picture_size([scenario]))
    for square in (square for square, ground in enumerate(scenario.plan.ground) if ground):
        area = framing.rect(square)
        assert framing.board.contains(area)
        assert (
            framing.square_at(area.topleft) == framing.square_at((area.right - 1, area.bottom - 1)) == square
        )
    assert framing.square_at(framing.panel.center) is None


def test_a_hand_shows_only_to_its_seat():
    game = zwar_env.Game("hold-out", 0)
    other = game.resample("sam", 1)
    for seat, alike in ((None, True), ("sam", True), ("director", False)):
        pictures = [draw(game.scenario, each.snapshot(seat)) for each in (game, other)]
        assert np.array_equal(*pictures) == alike


def test_any_text_stays_out_of_the_board():
    odd = "a\0b\n</script> \N{SNOWMAN}" * 300
    plain, wordy = zwar_env.Game(YARD, 0), zwar_env.Game(YARD | {"description": "long " * 200}, 0)
    board = Framing(plain.scenario, picture_size([plain.scenario])).board
    pictures = (
        draw(plain.scenario, plain.snapshot()),
        draw(wordy.scenario, wordy.snapshot(), events=[odd, ""]),
    )
    assert np.array_equal(*(picture[board.top : board.bottom, : board.right] for picture in pictures))


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"cell": 0}, "cell must be"), ({"size": (300, 200)}, "too small"), ({"events": "text"}, "a list")],
)
def test_bad_options_are_named(options, cause):
    game = zwar_env.Game(YARD, 0)
    with pytest.raises((ValueError, TypeError), match=cause):
        draw(game.scenario, game.snapshot(), **options)


def test_a_snapshot_of_another_scenario_is_refused():
    with pytest.raises(ValueError, match="first-steps"):
        draw(zwar_env.Game(YARD, 0).scenario, zwar_env.Game("first-steps", 0).snapshot())


def test_a_gif_keeps_its_frames_and_times(tmp_path):
    game, path = zwar_env.Game(YARD, 0), tmp_path / "game.gif"
    frames = [draw(game.scenario, changed(game.snapshot(), (*JACK, "at"), at)) for at in ("a3", "b3")]
    write_gif(iter(frames), path, [0.2, 1.5])
    for bad, seconds, cause in (
        ([], 1, "at least one"),
        ([frames[0], frames[1][:-2]], 1, "one `size`"),
        (frames, 0, "must show for"),
        (frames, [1, 1, 1], "2 frames and 3 times"),
    ):
        with pytest.raises(ValueError, match=cause):
            write_gif(bad, path, seconds)
    with Image.open(path) as gif:
        for number, duration in enumerate((200, 1500)):
            gif.seek(number)
            assert gif.info["duration"] == duration
            assert abs(np.asarray(gif.convert("RGB"), int) - frames[number]).mean() < 3


def test_changes_are_told_in_words():
    game = zwar_env.Game("first-steps", 0)
    game.play("activate sam")
    before = game.snapshot()
    game.play(next(move for move in game.legal_moves() if move.startswith("move")))
    assert describe_changes(before, game.snapshot()) == [
        f"Sam moves to {game.snapshot()['heroes']['sam']['at']}"
    ]
    assert describe_changes(before, before) == []


def test_heroes_whose_names_begin_alike_are_told_apart():
    ratings = dict.fromkeys(("agility", "ballistic", "melee", "survival"), "red")
    keys = {"hero_cards": {"sara": {"unarmed": {"kill": 8}, "ratings": ratings}}}
    keys["heroes"] = [{"name": "sam", "at": "a1"}, {"name": "sara", "at": "b1"}]
    game = zwar_env.Game({"map": "+-+-+\n|. .|\n+-+-+", **keys}, 0)
    assert "|Sa Sr|" in game.render()
    drawn = hero_sprite(40, game.scenario, "sara", game.snapshot()["heroes"]["sara"])
    assert drawn is tokens.hero(40, "Sr", 1, False, 0, False)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({("heroes", "jack", "score"): 2, ("heroes", "jack", "role"): "west"}, "a3: role west, score 2, "),
        ({("heroes", "jack", "score"): 2, ("heroes", "jack", "status"): "dead"}, "jack: dead, score 2\n"),
        ({("heroes", "jack", "hidden"): 1, ("heroes", "jack", "marked"): 2}, " AP, hidden, marked, wields"),
        ({("heroes", "jack", "shield"): "b3"}, "meat shield at b3"),
        ({("heroes", "jack", "charge"): "b3"}, "c4 planted at b3"),
        ({("heroes", "jack", "xp"): 30, ("decision",): "perk"}, " AP, 30 XP, wields"),
        (
            {("heroes", "jack", "kit"): ["pistol"] * 2, ("heroes", "jack", "ammo"): {"pistol": 28}},
            "; kit pistol x2 (28)\n",
        ),
        ({("goals", "pump"): "started", ("timers",): {"pump": 2}}, "goals: pump (2 to go)"),
        ({("infected", 0, "wounds"): 1}, "wounds: 1 at d2"),
        ({("infected", 0, "controller"): "han"}, "direct control: d2 (han)"),
        ({("hand_sizes",): {"jack": 4, "han": 3}}, "cards held: jack 4, han 3"),
    ],
)
def test_the_text_tells_what_a_player_must_know(changes, words):
    game = zwar_env.Game(YARD, 0)
    snapshot = game.snapshot()
    assert words not in draw_position(game.scenario, snapshot)
    for path, value in changes.items():
        snapshot = changed(snapshot, path, value)
    assert words in draw_position(game.scenario, snapshot)
