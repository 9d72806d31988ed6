"""Director cards are the only secret: `resample`, and what a hand may not change."""

from collections import Counter

import numpy as np
import pytest

from support.positions import play, scenario
from support.versus_positions import directed
from zwar_env.zwar.game import Game

SEATS = [
    ("hold-out", "kat", "director"),
    ("deathmatch", "jack", "han"),
    ("transfer-or-destroy", "han", "jack"),
]


def hand(game, seat):
    return game.snapshot(seat)["hand"]


def assert_looks_the_same(game, other, seat):
    assert other.seat == game.seat
    assert other.snapshot(seat) == game.snapshot(seat)
    assert other.render(seat) == game.render(seat)
    for key, value in game.observe(seat).items():
        np.testing.assert_array_equal(other.observe(seat)[key], value)


@pytest.mark.parametrize(("mission", "seat", "holder"), SEATS)
def test_resampling_keeps_all_that_the_seat_knows(mission, seat, holder):
    game, changed = Game(mission, 3, validate=True), 0
    for step in range(100):
        if game.result:
            game = Game(mission, step, validate=True)
        copy = game.resample(seat, step)
        copy.validate()
        assert_looks_the_same(game, copy, seat)
        changed += hand(copy, holder) != hand(game, holder)
        game.step(game.bot_action("random", step))
    assert changed > 50


@pytest.mark.parametrize(("mission", "seat", "holder"), SEATS)
def test_another_hand_changes_nothing_for_the_others_until_a_card_is_played(mission, seat, holder):
    game = Game(mission, 0, explicit_chance=True, role=None if holder == "director" else "west")
    rng = np.random.default_rng(0)
    other = play_chance(game, game.clone(), rng).resample(seat, 1)
    assert hand(other, holder) != hand(game, holder)
    while game.turn < 5 and game.result is None:
        assert_looks_the_same(game, other, seat)
        secret = (game.seat, game.snapshot()["decision"]) == (holder, "director-card")
        action = game.bot_action("passive" if secret else "random", int(rng.integers(1 << 30)))
        game.step(action)
        other.step(action)
        play_chance(game, other, rng)


def play_chance(game, other, rng):
    """Give both games the same dice and cards."""
    while game.seat == "chance":
        outcome = int(rng.choice(list(game.chance_outcomes())))
        game.resolve(outcome)
        other.resolve(outcome)
    return other


@pytest.mark.parametrize(("mission", "seat", "holder"), SEATS)
def test_a_resampled_game_holds_no_trace_of_the_true_hand(mission, seat, holder):
    dealt = []
    for cards in (["horde", "fever"], ["frenzy", "panic"]):
        own = ["lurkers"] * 2
        keys = {"mode": "director"} if holder == "director" else {"mode": "agent-z"}
        order = cards if holder == "director" else cards + own if holder == "jack" else own + cards
        drawing = "K . ." if holder == "director" else "J . H"
        game = Game(scenario(drawing, director_hand=2, xp=60, **keys), len(dealt), explicit_chance=True)
        dealt.append(play(game, dice=order).resample(seat, 9).__reduce__()[2])
    assert dealt[0] == dealt[1]


def test_the_other_hand_is_redrawn_from_the_cards_that_the_seat_has_not_seen():
    names = Game("hold-out", 0).scenario.plot_names
    deck = {**{name: {"copies": 0} for name in names}, "horde": {"copies": 3}, "panic": {"copies": 2}}
    mission = scenario("J . H", mode="agent-z", director_hand=2, director_cards=deck)
    game = Game(mission, 0, explicit_chance=True)
    play(game, "first", "pass", "play panic", dice=["horde", "horde", "panic", "horde", 8, 1])
    drawn = Counter(tuple(hand(game.resample("jack", seed), "han")) for seed in range(400))
    assert set(drawn) == {("horde",), ("panic",)}  # one of each is unseen
    assert 160 < drawn["horde",] < 240


def test_a_resampled_window_offers_the_new_hand():
    game = directed("S . .", hand=["horde"])
    offers = {
        (*hand(copy, "director"), *copy.legal_moves())
        for copy in (game.resample("sam", n) for n in range(200))
    }
    assert {("horde", "pass"), ("blackout", "pass", "play blackout")} <= offers


def test_the_director_keeps_their_hand_and_future_dice_are_redrawn():
    game = Game(scenario("S . . <", mode="director", director_hand=3), 5)
    game.play("pass")
    rolls = set()
    for seed in range(60):
        copy = game.resample("director", seed)
        assert hand(copy, "director") == hand(game, "director")
        copy.play("fire d1")
        rolls.add(copy.chance_history()[-1])
    assert rolls == set(range(1, 9))
