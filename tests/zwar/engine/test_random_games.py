"""What must hold in every position of random games, with the validator on."""

import pickle
from itertools import islice
from random import Random

import numpy as np
import pytest

from support.positions import infected, play, position
from support.random_games import MODES, kitchen_sink, random_action, states
from zwar_env import scenarios
from zwar_env.core.errors import IllegalMove
from zwar_env.zwar.game import Game
from zwar_env.zwar.text.notation import BLOCKS
from zwar_env.zwar.text.refusal_causes import Causes

SOURCES = [
    *((name, None) for name in scenarios("z-war-one")),
    *((seed, mode) for mode in MODES for seed in range(6)),
]
ENDINGS = {BLOCKS["end"][0], *BLOCKS["alert"]}


@pytest.fixture(params=SOURCES, ids=lambda source: "-".join(str(part) for part in source if part is not None))
def game(request):
    source, mode = request.param
    return Game(kitchen_sink(source, mode) if mode else source, 1, validate=True)


def test_every_id_in_the_mask_is_accepted_and_every_other_refused(game):
    rng = Random(0)
    for _ in islice(states(game, 0), 0, None, 5):
        mask, before = game.action_mask(), game._fields()
        assert np.flatnonzero(mask).tolist() == game.legal_actions() != []
        for action in game.legal_actions():
            game.clone().step(action)
        refused = np.flatnonzero(mask == 0).tolist()
        assert not any(map(game._allows, refused))
        with pytest.raises(IllegalMove):
            game.step(rng.choice(refused))
        assert game._fields() == before


@pytest.mark.parametrize("mode", MODES)
def test_each_refused_id_is_explained(mode):
    game = next(islice(states(Game(kitchen_sink(0, mode), 0), 0), 10, None))
    before = game._fields()
    for action in np.flatnonzero(game.action_mask() == 0):
        with pytest.raises(IllegalMove, match=f"action {action}: .* is not legal: "):
            game.step(action)
    assert game._fields() == before


def false_causes(game):
    """The legal moves against which a refusal would have something to say."""
    state = game.snapshot()
    moves = [
        move.casefold().partition(" ")[::2] for move in game.legal_moves() if state["decision"] == "action"
    ]
    causes = {(verb, argument): Causes(game, state).of_action(verb, argument) for verb, argument in moves}
    return {
        move: cause for move, cause in causes.items() if cause and not cause.startswith(f"{move[0]} needs")
    }


def test_no_cause_of_refusal_holds_of_a_legal_move(game):
    for _ in islice(states(game, 6), 0, 150, 10):
        assert false_causes(game) == {}


def test_every_legal_move_has_a_name_of_its_own_that_plays_it(game):
    for _ in islice(states(game, 1), 0, 150, 10):
        names = [game.action_name(action) for action in game.legal_actions()]
        assert len(set(names)) == len(names)
        assert not any(" #" in name for name in names)
        sequences = {move: game.action_ids(move) for move in game.legal_moves()}
        assert len({tuple(ids) for ids in sequences.values()}) == len(sequences)
        assert {ids[0] for ids in sequences.values()} == set(game.legal_actions())
        for move, ids in sequences.items():
            by_name, by_id = game.clone(), game.clone()
            by_name.play(move)
            for action in ids:
                by_id.step(action)
            assert (by_name.seat, by_name.legal_actions()) == (by_id.seat, by_id.legal_actions())


def test_asking_a_bot_about_a_charger_that_passes_a_prone_figure_changes_nothing():
    drawing = """
        . . . . . z z
        S . . . . z <
        . . . . . z z
    """
    game = position(drawing, "alert E", "move W", mode="director")
    assert (game.snapshot()["decision"], infected(game).count("f2")) == ("step", 1)
    game.bot_action("scripted", 0)
    game.validate()


def test_a_policy_that_avoids_end_still_ends_its_turn(game):
    rng = Random(2)
    for _ in range(600):
        if game.result is not None or game.turn > 2:
            break
        game.step(rng.choice([a for a in game.legal_actions() if a not in ENDINGS] or game.legal_actions()))
    assert game.result is not None or game.turn > 2


def test_the_dice_replayed_through_explicit_chance_give_the_same_states(game):
    replay, rng, given = Game(game.level, 1, explicit_chance=True, validate=True), Random(3), 0
    for step in range(300):
        for outcome in game.chance_history()[given:]:
            assert sum(replay.chance_outcomes().values()) == pytest.approx(1)
            replay.resolve(outcome)
            given += 1
        assert (replay.seat, replay.legal_actions()) == (game.seat, game.legal_actions())
        if step % 10 == 0 or game.result is not None:
            assert replay._fields() == game._fields()
        if game.result is not None:
            break
        action = random_action(game, rng)
        game.step(action)
        replay.step(action)
    assert given > 0


def test_a_clone_and_a_pickle_play_on_alike(game):
    for _ in states(game, 4, limit=40):
        pass
    copies = [game.clone(), pickle.loads(pickle.dumps(game))]
    for one in game, *copies:
        for _ in states(one, 5, limit=100):
            pass
    assert all(
        (one._fields(), one.chance_history()) == (game._fields(), game.chance_history()) for one in copies
    )


@pytest.mark.parametrize("mode", MODES)
def test_many_games_stay_valid_and_within_the_frame_stack(mode):
    """The validator refuses a full stack at any die or decision, and those are its deepest points."""
    deepest = 0
    for seed in range(6, 36):
        game = Game(kitchen_sink(seed, mode), seed, validate=True)
        for step, _ in enumerate(states(game, seed, limit=5000)):
            deepest = max(deepest, game._fields()["depth"] if step % 20 == 0 else 0)
        assert game.result is not None
    assert 3 < deepest < len(game._fields()["frame"]) - 4


def test_the_longest_chain_of_rules_fits_the_frame_stack():
    """A grenade sets off one charge, whose blast sets off the other, whose blast reaches a zombie."""
    agent = {"kit": ["grenade", "c4"]}
    game = position("z J H . . . .", jack=agent, han=agent, mode="agent-z", dice=[1, 8])
    play(game, "first", "use c4", "dive E", "end", "use c4", "move E")
    game.play("throw d1")
    depths = []
    while game.seat == "chance":
        depths.append(game._fields()["depth"])
        game.resolve(8)
    assert max(depths) == 8 < len(game._fields()["frame"])
