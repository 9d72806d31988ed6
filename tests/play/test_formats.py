"""A file of each format, which every later release must open. Never write these again."""

from pathlib import Path

from zwar_agents.session import Session
from zwar_env.replays import Replay
from zwar_env.replays.page import replay_page

FIXTURES = Path(__file__).parent / "fixtures"


def test_a_replay_of_format_1():
    replay = Replay.load(FIXTURES / "replay-1.json.gz")
    assert (replay.result, replay.events[0]) == ("heroes", "Mission: first-steps")
    assert replay.events[-1] in replay_page(replay)


def test_a_saved_game_of_format_1():
    session = Session.load(FIXTURES / "saved-game-1.json")
    assert (session.game.turn, session.humans) == (2, ["kat"])
    while session.game.turn == 2 and session.game.result is None:
        if not session.advance():
            session.play(session.hint())
    assert session.unsaved
