"""A state that is forged with its checksum is refused, or plays on safely. `make soak` forges many more."""

from collections import Counter

import pytest

from forgery import forgeries
from zwar_env import Game
from zwar_env.game.game import with_checksum
from zwar_env.games import HEADLINE


def test_a_forgery_is_refused_or_plays_on(game):
    outcomes = Counter(forgeries(game, range(180 if game == HEADLINE else 45), games=9))
    assert outcomes["pickles", False] > outcomes["pickles", True] > 0


def aiming():
    """A hero's shot waits for its die, under the turn, the hero move, the activation and the attack."""
    game = Game("first-steps", 0, explicit_chance=True)
    for move in ("activate sam", "aim i5"):
        game.play(move)
    return game


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda state: state["frame"][4].update(hero=-100), "a field out of range"),
        (lambda state: state["frame"][4].update(count=2), "cannot go on"),
        (lambda state: state["frame"][4].update(hero=1), "cannot go on"),
        (lambda state: state["frame"][3].update(step=0), "does not wait for what follows"),
        (lambda state: state["frame"][9].update(step=3), "left something behind"),
        (lambda state: state.update(depth=15, frame=state["frame"][:4] + state["frame"][3:4] * 12), "behind"),
        (lambda state: state.update(decision=4), "does not wait for what follows"),
        (lambda state: state["shot"].update(card=[90, 0, 0]), "cannot go on"),
        (lambda state: state.update(offhand=1), "no second pistol"),
        (lambda state: state.update(simultaneous=1), "deaths wait"),
        (lambda state: state["effect"].__setitem__(3, 255), "stronger than its card"),
        (lambda state: state.update(turn="x"), "integer"),
    ],
)
def test_a_forged_rule_in_progress_is_named(edit, cause):
    game = aiming()
    before, saved = game.__getstate__(), game.__getstate__()
    edit(saved["state"])
    with pytest.raises(ValueError, match=f"the saved game is damaged: .*{cause}"):
        game.__setstate__(with_checksum(saved | {"rules_version": 0}))
    assert game.__getstate__() == before


def test_no_card_leaves_more_roamers_than_the_view_can_show():
    game = Game("hold-out", 0)
    while game.decision != "director-card":
        game.step(game.bot_action())
    saved = game.__getstate__()
    saved["state"]["frame"][saved["state"]["depth"] - 1]["count"] = 9
    with pytest.raises(ValueError, match="a field out of range"):
        game.__setstate__(with_checksum(saved))


@pytest.mark.parametrize(
    ("mission", "edit"),
    [
        ("plague-house", lambda state: state.update(to_place=27)),
        ("squad-alley", lambda state: state.update(spread_dice=7)),
        ("squad-alley", lambda state: state.update(spread_modifier=-9)),
        ("skirmish-street", lambda state: state["now"].update(turned=5)),
        ("skirmish-street", lambda state: state["figure"][0].update(grenades=10)),
        ("skirmish-street", lambda state: state["figure"][0].update(armour=21)),
        ("skirmish-street", lambda state: state["figure"][0].update(points=-1)),
    ],
)
def test_a_count_beyond_its_column_is_refused(mission, edit):
    game = Game(mission, 0)
    saved = game.__getstate__()
    edit(saved["state"])
    with pytest.raises(ValueError, match=r"out of range|too many"):
        game.__setstate__(with_checksum(saved))


def test_a_forged_mask_is_refused_or_under_other_rules_made_again():
    game = Game("first-steps", 0)
    legal, saved = game.legal_moves(), game.__getstate__()
    saved["state"]["legal"][3] = 2**64 - 1
    with pytest.raises(ValueError, match="the mask is not that of the position"):
        game.__setstate__(with_checksum(saved))
    game.__setstate__(with_checksum(saved | {"rules_version": 0}))
    assert game.legal_moves() == legal
