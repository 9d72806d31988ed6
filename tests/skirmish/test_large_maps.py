"""The largest map, where sight is traced and not looked up, and the largest forces."""

import re

import numpy as np
import pytest

from support.skirmish_positions import acting, drawn, figure, play, scenario
from zwar_env import Game, load_level
from zwar_env.core.squares import STRIDE, parse_square, square_name

SIDE = 64


def in_the_far_corner(level):
    """The mission, walled off in the south-east of a largest map."""
    source, width, height = level.chapters[0].source, level.width, level.height
    lines = drawn(SIDE, SIDE).splitlines()
    for row, line in enumerate(source["map"].strip().splitlines(), 2 * (SIDE - height)):
        lines[row] = lines[row][: 2 * (SIDE - width)] + line
    shift = (SIDE - height) * STRIDE + SIDE - width

    def moved(value):
        if isinstance(value, dict):
            return {key: moved(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(moved, value))
        if isinstance(value, str) and re.fullmatch(r"[a-z]+\d+", value):
            return square_name(parse_square(value, height) + shift, SIDE)
        return value

    return load_level(moved(source) | {"map": "\n".join(lines)})


@pytest.mark.parametrize("mission", ["skirmish-street", "skirmish-rivals"])
def test_a_mission_is_the_same_game_in_a_corner_of_the_largest_map(mission):
    small = load_level(mission)
    large = in_the_far_corner(small)
    assert (large.width, large.height) == (SIDE, SIDE)
    for seed in range(8):
        game, twin = Game(small, seed), Game(large, seed, validate=True)
        while game.result is None:
            assert game.legal_actions() == twin.legal_actions()
            assert np.array_equal(game.observe()["features"], twin.observe()["features"])
            action = game.bot_action("scripted" if seed % 4 else "random", len(game.legal_actions()))
            game.step(action)
            twin.step(action)
        assert twin.result == game.result


def test_full_forces_play_on_the_largest_map():
    band = [{"name": f"s{row}", "at": f"bl{row}", "missile": "lmg", "grenades": 1} for row in range(47, 63)]
    zombies = [f"{column}64" for column in ("bl", "bk", *"bcdefghijklmno")]
    marks = {f"{column}{row} W": "f" for column in ("c", "bh") for row in range(1, 64)}
    crowded = scenario(zombies=zombies, size=(SIDE, SIDE), marks=marks, survivors=band, entries=["a1", "bl1"])
    level = load_level(crowded, reinforcements=2)
    for seed in range(4):
        game, steps = Game(level, seed, validate=True), 0
        assert len(game.snapshot()["figures"]) == 32
        while game.result is None:
            assert np.abs(game.observe()["features"]).max() <= 1
            game.step(game.bot_action(("scripted", "random")[seed % 2], steps := steps + 1))


def test_nothing_wraps_round_the_widest_map():
    game = acting({"at": "bk1"}, ["bl1"], size=(SIDE, 2), marks={"bl1 W": "h"})
    assert "climb E" not in game.legal_moves()
    game = acting({"at": "bd1", "grenades": 1}, ["bl1", "a2"], size=(SIDE, 2), dice=[19, 2, 3, 2, 2, 2, 3])
    assert play(game, "throw bl1").snapshot()["noise"] == {"bl1": "very-loud"}
    assert (figure(game, "zombie-1"), figure(game, "zombie-2")["prone"]) == (None, False)
