"""Positions that need different play, and differ in little, look different."""

import pytest

import zwar_env
from support.positions import play, position
from support.versus_positions import duel

LAYOUT = zwar_env.observation_layout()
LANE = "J . . . H . ."


def feature(game, name):
    return game.observe()["features"][LAYOUT.features.index(name)]


def test_an_agent_sees_the_odds_of_the_shot_to_react_to():
    assert feature(duel(LANE, "fire e1"), "game.pending_chance") == 3 / 8
    assert feature(duel(LANE, "aim e1", "fire e1", dice=[1]), "game.pending_chance") == 5 / 8


def test_a_watcher_sees_the_odds_of_the_shot_to_answer():
    assert feature(duel(LANE, "alert E", "aim a1"), "game.pending_chance") == 5 / 8


@pytest.mark.parametrize(("square", "column"), [("d1", 5), ("e1", 6), ("f1", 7)])
def test_an_agent_sees_where_a_grenade_will_land(square, column):
    planes = duel(LANE, f"throw {square}", jack={"kit": ["grenade"]}).observe()["observation"]
    assert [part.tolist() for part in planes[LAYOUT.planes.index("choice")].nonzero()] == [[6], [column]]


def test_gunfire_on_the_seats_own_square_is_not_silence():
    assert feature(duel(LANE), "game.noise_dx") == 0
    assert feature(duel(LANE, "aim e1", dice=[1]), "game.noise_dx") == 1 / 16


def test_a_hero_sees_which_of_two_pistols_is_aimed():
    game = position("S . . <", "pair magnum", sam={"kit": ["pistol", "magnum"]})
    aims = [play(game.clone(), *moves, dice=[1]) for moves in (["aim d1"], ["offhand", "aim d1"])]
    start, _, width = LAYOUT.blocks["slots"]
    column = next(at for at in range(start, start + width) if LAYOUT.features[at].endswith("aimed_at"))
    assert [aim.observe()["features"][column] for aim in aims] == [1, 0.5]


def test_a_hero_who_picks_a_grappler_sees_where_it_is_swept():
    game = position(". S .\n. ^ .", "end", dice=[8, 8], kinds={"b2": "digger"}, sam={"grapplers": 1})
    planes = play(game, "sweep E").observe()["observation"]
    assert [part.tolist() for part in planes[LAYOUT.planes.index("choice")].nonzero()] == [[6], [7]]
