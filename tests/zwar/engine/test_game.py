"""Game's interface: names, far squares, copies and snapshots."""

import copy
import json
import pickle
import re
from pathlib import Path

import pytest

import zwar_env
from support.positions import infected, options, play, position, scenario, square
from zwar_env.core.errors import IllegalMove
from zwar_env.game.game import with_checksum
from zwar_env.zwar.game import Game
from zwar_env.zwar.text.notation import BLOCKS

DOCS = Path(__file__).parents[3] / "docs"


def test_a_move_may_be_written_in_any_case_and_spacing():
    assert infected(position("S . <", "  FIRE   C1 ", dice=[8])) == []


def test_a_two_part_move_is_one_name_or_two_ids():
    game = position("S K", "activate sam", sam={"kit": ["pistol", "bat"]})
    first, second = game.action_ids("give kat bat")
    assert game.action_name(first) == "give kat"
    game.step(first)
    assert (game.action_name(second), game.legal_moves()) == (
        "give kat bat",
        ["give kat pistol", "give kat bat"],
    )


@pytest.mark.parametrize(
    ("width", "height", "floors"), [(64, 64, 1), (40, 3, 1), (30, 64, 2), (15, 42, 3), (14, 32, 4)]
)
def test_every_far_square_is_named_in_two_ids(width, height, floors):
    rows = "\n".join(f"|{' '.join('.' * width)}|\n" + "+ " * width + "+" for _ in range(height - 1))
    border = "+-" * width + "+"
    floor = f"{border}\n{rows}\n|{' '.join('.' * width)}|\n{border}"
    cell = floor.replace("|. ", "|S|", 1).replace("+ +", "+-+", 1)  # Sam is walled in, and sees nothing
    game = position(
        [cell, *[floor] * (floors - 1)], "end", dice=[1], mode="director", spawn={"where": {"1-8": "roamer"}}
    )
    squares = {
        square(x, y, level) for level in range(floors) for y in range(height) for x in range(width)
    } - {"a1"}
    assert options(game, "place") == squares
    for chosen in (
        square(width - 1, height - 1, floors - 1),
        "b1",
        square(width // 2, height // 2, floors // 2),
    ):
        ids, other = game.action_ids(f"place {chosen}"), game.clone()
        assert len(ids) <= 2
        assert all(action in BLOCKS["square"] for action in ids)
        for action in ids:
            other.step(action)
        assert infected(other) == [chosen]


@pytest.mark.parametrize(
    "duplicate",
    [lambda game: game.clone(), copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
)
def test_a_copy_keeps_a_pending_move_and_fixed_dice_and_is_independent(duplicate):
    game = Game(scenario("> . S . <"), dice=[1, 8])
    game.play("fire a1")
    game.play("withdraw E")
    before, other = game.snapshot(), duplicate(game)
    other.play("fire e1")
    assert (infected(other), other.dice_left, other.chance_history()) == (["a1"], 0, [1, 8])
    assert (game.snapshot(), game.dice_left) == (before, 1)


def test_a_damaged_or_newer_save_is_refused():
    game = position("S . <")
    saved = game.__reduce__()[2]
    with pytest.raises(ValueError, match="needs a newer zwar-env"):
        game.__setstate__({**saved, "format": 99})
    saved["state"]["hero"][0]["at"] = saved["state"]["unit"][0]["at"]
    with pytest.raises(ValueError, match="damaged: two figures share a square"):
        game.__setstate__(with_checksum(saved))
    assert infected(game) == ["c1"]


def test_a_snapshot_is_plain_data_that_shows_the_activation():
    game = position("S . . . <", "aim e1", "move E", dice=[1])
    state = game.snapshot()
    assert json.loads(json.dumps(state)) == state
    assert state["activation"] == {"hero": "sam", "free_attack": True, "sprint": None, "aim": "e1"}
    assert play(position("S . . ."), "sprint", "move E").snapshot()["activation"]["sprint"] == 2


def test_the_text_picture():
    game = position("+-+-+-+-+\n|rDS z <|\n+-+-+-+-+", sam={"stage": 1})
    assert game.render().splitlines()[1:6] == [
        "    a  b  c  d",
        "   +--+--+--+--+",
        " 1 |? DSa z_ Z<|",
        "   +--+--+--+--+",
        "sam at b1: 4 AP, bitten at stage 1, wields pistol; kit pistol (15)",
    ]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda game: game.step(-1), IllegalMove, "outside the ids"),
        (lambda game: game.step(10**6), IllegalMove, "outside the ids"),
        (lambda game: game.step("end"), TypeError, "must be an integer"),
        (lambda game: game.step(True), TypeError, "must be an integer"),
        (lambda game: game.play(1), TypeError, r"step\(\) takes action ids"),
        (lambda game: game.play(""), IllegalMove, "no such move"),
        (lambda game: game.snapshot("sma"), ValueError, "there is no seat 'sma'"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call(position("S ."))


def test_the_manual_runs_and_names_every_key_of_a_snapshot():
    page = (DOCS / "game.md").read_text()
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.S):
        exec(example, names)
    state = position("S <").snapshot("sam")
    keys = {*state, *state["heroes"]["sam"], *state["infected"][0], *state["activation"]}
    assert [key for key in keys if f"`{key}`" not in page] == []


@pytest.mark.parametrize("scenario", ["first-steps", "hold-out", "deathmatch"])
def test_rewards_are_those_of_the_environments(scenario):
    env = zwar_env.aec_env(scenario)
    for seed in range(6):
        env.reset(seed=seed)
        game = env.runner.game(0)
        assert set(game.rewards().values()) == {0}
        while game.result is None:
            env.step(game.bot_action("scripted" if seed % 3 else "random", seed))
            game = env.runner.game(0)
        assert game.rewards() == {seat.name: env.rewards[seat.agent] for seat in game.level.seats}
