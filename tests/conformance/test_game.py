"""`Game`, for every game."""

import copy
import json
import pickle
from itertools import islice

import pytest

from support.subjects import finished, played, same
from zwar_env import Game, IllegalMove
from zwar_env.envs.move_parser import read_move
from zwar_env.game.story import Story

STRIDE = 29  # of the illegal ids that are tried in each position, which between them cover all


def test_the_mask_is_exact(subject):
    positions = subject.positions()
    for number, game in enumerate(positions):
        before, legal = game.__getstate__(), game.legal_actions()
        assert legal == game.action_mask().nonzero()[0].tolist() != []
        for action in legal:
            game.clone().step(action)  # which validates the state that follows
        stride = min(STRIDE, len(positions))
        for action in set(range(number % stride, game.level.ruleset.actions, stride)) - set(legal):
            with pytest.raises(IllegalMove, match=f"action {action}"):
                game.step(action)
        for move in ("", "dance", "move", "move up", "fire zz99", f"{game.legal_moves()[0]} twice over"):
            with pytest.raises(IllegalMove):
                game.play(move)
        assert game.__getstate__() == before


def test_moves_have_names_of_their_own_that_lead_back_to_their_ids(subject):
    for game in subject.positions():
        moves, legal, details = game.legal_moves(), game.legal_actions(), game.move_details()
        assert len({game.action_name(action).casefold() for action in legal}) == len(legal)
        assert len(moves) >= len(legal)
        assert list(details) == moves
        assert all(0 <= odds <= 1 + 1e-9 for about in details.values() for odds in about.odds.values())
        assert game.seat in game.question()
        for move in moves[:: 1 + len(moves) // 6]:
            first, *rest = game.action_ids(move.upper())
            assert first in legal
            assert rest or game.action_name(first) == move
            assert read_move(f"Let me think.\nMove: {move}", moves) == move


def test_rewards_agree_with_the_result(subject):
    for seed, mission in enumerate(subject.modes * 2):
        game = Game(mission, seed, validate=True)
        assert set(game.rewards().values()) == {0}
        rewards, state = finished(game, seed).rewards(), game.snapshot()
        winner = "director" if game.result == "infected" else game.result
        assert rewards == {
            seat.name: 0 if winner == "draw" else 1 if seat.team == winner else -1
            for seat in game.level.seats
        }
        assert (game.seat, game.legal_moves(), state["result"]) == (None, [], game.result)
        assert state["cause"] in game.level.ruleset.causes[1:]
        assert (game.decision, game.question()) == (None, f"the game is over ({game.result})")


def test_passive_play_ends(subject):
    for mission in subject.modes:
        game = Game(mission, 0, validate=True)
        for _ in range(20_000):
            if game.result is None:
                game.step(game.bot_action("passive", 0))
        assert game.result is not None


def test_explicit_chance_replays_a_game(subject):
    for mission in subject.modes:
        game = finished(Game(mission, 5, log=True))
        again, outcomes = Game(mission, 6, explicit_chance=True, log=True), iter(game.chance_history())
        for move in [None, *game.move_history()]:
            if move is not None:
                again.play(move)
            while again.seat == "chance":
                odds = again.chance_outcomes()
                assert sum(odds.values()) == pytest.approx(1)
                assert max(odds) < game.level.ruleset.chance_outcomes
                again.resolve(next(outcomes))
        assert next(outcomes, None) is None
        assert (again.snapshot(), again.events) == (game.snapshot(), game.events)


def test_a_move_whose_telling_is_interrupted_changes_nothing(subject, monkeypatch):
    def interrupt(story, sentences, *moves):
        if told := list(sentences):
            raise KeyboardInterrupt
        return extended(story, told, *moves)

    game, extended = Game(subject.modes[0], 1, log=True), Story.extended
    monkeypatch.setattr(Story, "extended", interrupt)
    for step in range(100):
        before = game.__getstate__()
        try:
            game.step(game.bot_action("scripted", step))
        except KeyboardInterrupt:
            assert game.__getstate__() == before
            return
    pytest.fail("nothing was told")


def copies(game):
    return game.clone(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))


def test_copies_play_on_alike(subject):
    for game in subject.positions()[::3]:
        before, ends = game.__getstate__(), []
        for twin in copies(game):
            assert twin.__getstate__() == before
            list(islice(played(twin), 15))
            ends.append(twin.__getstate__())
        assert game.__getstate__() == before
        list(islice(played(game), 15))
        assert ends == [game.__getstate__()] * 3


def test_copies_wait_for_the_same_chance(subject):
    waits = 0
    for mission in subject.modes:
        game = Game(mission, 1, explicit_chance=True, log=True)
        for step in range(300):
            if game.seat == "chance":
                odds, waits = game.chance_outcomes(), waits + 1
                twins = copies(game) if waits % 30 == 1 else ()
                assert all(twin.chance_outcomes() == odds for twin in twins)
                assert all(
                    twin.question() == f"the game waits for a {game.snapshot()['decision']}" for twin in twins
                )
                for each in (game, *twins):
                    each.resolve(list(odds)[step % len(odds)])
                assert all(twin.__getstate__() == game.__getstate__() for twin in twins)
            elif game.result is None:
                game.step(game.bot_action("scripted", step))
    assert waits


def test_resampling_keeps_all_that_the_seat_knows(subject):
    for number, game in enumerate(subject.positions()):
        for seat in (seat.name for seat in game.level.seats):
            other = game.resample(seat, number)
            other.validate()
            assert other.snapshot(seat) == game.snapshot(seat)
            assert same(other.observe(seat), game.observe(seat))


def test_snapshots_are_plain_data(subject):
    for game in subject.positions():
        state = game.snapshot(game.seat)
        assert json.loads(json.dumps(state)) == state
        assert "hand" not in game.snapshot()
        assert len(state.get("hand", ())) == state["hand_sizes"].get(game.seat, 0)
