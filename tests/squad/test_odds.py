"""Every roll of a move, enumerated, against odds worked out from the rulebook."""

from collections import Counter
from fractions import Fraction

import pytest

from support.squad_positions import character, play, position, rest, zombies


def odds(game, read):
    if game.seat != "chance":
        return {read(game): Fraction(1)}
    found = Counter()
    for outcome, share in game.chance_outcomes().items():
        after = game.clone()
        after.resolve(outcome)
        for result, rest_of_it in odds(after, read).items():
            found[result] += Fraction(share).limit_denominator(100) * rest_of_it
    return dict(found)


def fate(game):
    for zombie in game.snapshot()["zombies"]:
        return "stun" if zombie["stunned"] else "hit" if zombie["hits"] else "miss"
    return "kill"


@pytest.mark.parametrize("hit", range(1, 13))
def test_one_die_at_each_hit_number(hit):
    game = position("A . z", "stay", explicit=True, ann={"kit": ["rifle"]}, weapons={"rifle": {"hit": hit}})
    faces = Counter("kill" if die >= hit + 3 else "stun" if die >= hit else "miss" for die in range(1, 13))
    assert odds(play(game, "fire c1"), fate) == {
        result: Fraction(count, 12) for result, count in faces.items()
    }


@pytest.mark.parametrize(
    ("picture", "move", "expected"),
    [
        (
            "A . . . z",
            "fire e1",
            {"kill": 1 - Fraction(6, 12) ** 2, "stun": Fraction(27, 144), "miss": Fraction(3, 12) ** 2},
        ),
        (
            "A z",
            "melee b1",
            {"kill": 1 - Fraction(8, 12) ** 2, "stun": Fraction(39, 144), "miss": Fraction(5, 12) ** 2},
        ),
        ("A . T", "fire c1", {"stun": 1 - Fraction(2, 12) ** 2, "miss": Fraction(2, 12) ** 2}),
        (
            "A . L",
            "fire c1",
            {
                "kill": Fraction(49, 144),
                "stun": Fraction(63, 144),
                "hit": Fraction(28, 144),
                "miss": Fraction(4, 144),
            },
        ),
    ],
)
def test_two_dice_and_the_odds_that_a_move_states(picture, move, expected):
    game = position(picture, "stay", explicit=True)
    stated = game.move_details()[move].odds
    assert odds(play(game, move), fate) == expected
    assert {result: stated[result] for result in expected} == pytest.approx(expected)


def test_friendly_fire_and_ammo_odds():
    game = position("A B z", "activate ann", "stay", explicit=True)
    stated = game.move_details()["fire c1"].odds
    found = odds(
        play(game, "fire c1"), lambda end: (3 - character(end)["ammo"], character(end, "bob")["wounds"])
    )
    ways = {(0, 0): 100, (1, 0): 20, (0, 1): 20, (1, 1): 2, (2, 0): 1, (0, 2): 1}
    assert found == {result: Fraction(count, 144) for result, count in ways.items()}
    assert stated["ammo loss"] == stated["friendly fire"] == 23 / 144


def test_spread_fire_odds():
    game = position("A . z z", "stay", "spread c1", explicit=True)
    game.resolve(12)  # the second die then goes to d1, at 3
    assert odds(game, fate) == {"kill": Fraction(7, 12), "stun": Fraction(3, 12), "miss": Fraction(2, 12)}


def test_lock_odds():
    game = position("A z", "stay", "break", explicit=True, ann={"locked": True})
    assert odds(game, lambda end: character(end)["locked"]) == {True: Fraction(6, 12), False: Fraction(6, 12)}


def test_initiative_odds():
    # The zombies win by rolling at least 5 more: 7 + 6 + ... + 1 ways.
    found = odds(rest(position("A", explicit=True)), lambda end: end.decision)
    assert found == {"order": Fraction(116, 144), "declare": Fraction(28, 144)}


def test_throw_and_deviation_odds():
    picture = "\n".join(f"{'A' if row == 2 else '.'}|. . . . ." for row in range(5))
    game = position(picture, "stay", "throw E", "target d3", explicit=True, ann={"kit": ["grenade"]})
    strays = ["d2", "e2", "e3", "e4", "d4", "c4", "c3", "c2", "d1", "f3", "d5", "b3"]
    expected = {"d3": Fraction(6, 12)} | dict.fromkeys(
        strays, Fraction(6, 12) / 12
    )  # range 3, and 4 for no LOF
    assert odds(game, lambda end: end.events[-1].split()[-1]) == expected


def test_blast_odds():
    game = position("A|. . . z", "stay", "throw E", "target b1", explicit=True, ann={"kit": ["grenade"]})
    game.resolve(12)  # on target, and the zombie is at range 4
    assert odds(game, fate) == {"kill": Fraction(4, 12), "stun": Fraction(3, 12), "miss": Fraction(5, 12)}


def test_spawn_odds():
    game = rest(
        position("A|. . .", explicit=True, turn_limit=1, spawn={"points": ["b1", "c1", "d1"], "count": 1})
    )
    assert odds(game, lambda end: next(iter(zombies(end)))) == dict.fromkeys(
        ["b1", "c1", "d1"], Fraction(1, 3)
    )
