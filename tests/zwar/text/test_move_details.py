"""A move's cost, square and odds."""

from collections import Counter
from functools import partial
from itertools import islice

import pytest

from support.positions import position
from support.random_games import MODES, kitchen_sink, states
from support.versus_positions import duel
from zwar_env import Game


def endings(game, chance=1.0):
    """Every way in which the dice can fall before the next decision."""
    if game.seat != "chance":
        yield game.snapshot(), chance
    for outcome, probability in game.chance_outcomes().items():
        branch = game.clone()
        branch.resolve(outcome)
        yield from endings(branch, chance * probability)


def rolled(game, moves, verdict):
    for move in moves:
        game.play(move)
    found = Counter()
    for state, chance in endings(game):
        found[verdict(state)] += chance
    return dict(found)


def possible(odds):
    return {name: chance for name, chance in odds.items() if chance}


def fate(was_prone, state):
    unit = (state["infected"] or [None])[0]
    if unit is None or unit["wounds"]:
        return "wound" if unit else "kill"
    return "knockdown" if unit["prone"] and not was_prone else "miss"


@pytest.mark.parametrize("kind", ["zombie", "brute"])
@pytest.mark.parametrize("facing", "<>z")
@pytest.mark.parametrize("weapon", ["pistol", "rifle", "katana", "grenade"])
def test_the_odds_of_an_attack_are_those_of_its_dice(weapon, facing, kind):
    game = position(f"S {facing} .", sam={"kit": [weapon]}, kinds={"b1": kind})
    attacks = {move: about for move, about in game.move_details().items() if "kill" in about.odds}
    assert attacks
    for move, about in attacks.items():
        assert possible(about.odds) == pytest.approx(
            rolled(game.clone(), [move], partial(fate, facing == "z"))
        ), move


def test_the_odds_against_an_agent():
    game = duel("J . . H")
    assert game.move_details()["fire d1"].odds == {
        "kill": 0,
        "wound": 3 / 8,
        "knockdown": 2 / 8,
        "miss": 3 / 8,
    }


@pytest.mark.parametrize("moves", [["move E", "pass"], ["dive E"], ["sprint", "move E"]])
def test_the_risk_of_a_step_is_that_of_its_grab_tests(moves):
    game = position(". v . .\nS . . .\n. ^ . .")
    if moves[0] == "sprint":
        game.play(moves[0])
        moves = moves[1:]
    risk = game.move_details()[moves[0]].odds["grabbed"]
    assert risk == rolled(game, moves, lambda state: state["heroes"]["sam"]["grapplers"])[1] > 0.5


def test_costs_squares_and_words():
    details = position("S . . <\nK . . .", "activate sam", sam={"kit": ["pistol", "bat"]}).move_details()
    expected = {
        "move E": (1, "b1"),
        "dive E": (1, "c1"),
        "withdraw SE": (1, "b2"),
        "sprint": (2, None),
        "alert E": (2, None),
        "aim d1": (2, "d1"),
        "give kat bat": (0, "a2"),
        "equip bat": (0, None),
        "end": (0, None),
    }
    assert {move: (details[move].cost, details[move].square) for move in expected} == expected
    assert details["aim d1"].text == "2 AP; kill 62.5%, knockdown 25%, miss 12.5%"
    assert position("S . . <", "move E").move_details()["fire d1"].text.startswith("free; ")


@pytest.mark.parametrize("mode", MODES)
def test_every_legal_move_has_details_and_asking_changes_nothing(mode):
    for game in islice(states(Game(kitchen_sink(1, mode), 0), 0), 0, None, 2):
        before, details = game._fields(), game.move_details()
        assert list(details) == game.legal_moves()
        assert game._fields() == before
        for move, about in details.items():
            assert 0 <= about.cost <= 4 or (move, about.text) == ("use redline", "gains 2 AP")
            assert about.square is None or game.scenario.plan.square(about.square) >= 0
            assert "kill" not in about.odds or sum(about.odds.values()) == pytest.approx(1)


def test_the_briefing_says_when_a_goal_opens_and_is_done():
    goals = dict(line.split(": ", 1) for line in Game("break-and-enter", 0).briefing().splitlines()[1:])
    assert goals["goal guard-room"].endswith("; it is done 1 end phase later")
    assert goals["goal serum"] == "pick up the serum, after guard-room"
