"""The window of `zwar play`, driven by posted mouse events."""

import io

import numpy as np
import pygame
import pytest

from support.environments import AGENT_Z, COOP, DIRECTOR
from zwar_agents.cli import run
from zwar_agents.play.window.window import PACE, GameWindow, play_in_window
from zwar_agents.session import Session
from zwar_env import Game
from zwar_env.replays import Replay
from zwar_env.zwar.engine.actions import DECISION_NAMES
from zwar_env.zwar.render.painter import QUESTIONS


@pytest.fixture
def sit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tables = []

    def sit(scenario, *humans, **options):
        game = Game(scenario, 0, log=True, **options)
        tables.append(GameWindow(Session(game, dict.fromkeys(humans, "human") or None)))
        pygame.event.clear()
        return tables[-1]

    yield sit
    for table in tables:
        table.close()


def post_click(point):
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=point, button=pygame.BUTTON_LEFT))


def click_square(table, square):
    post_click(table.framing.rect(table.session.game.scenario.plan.square(square)).center)
    table.update(0)


def in_view(table):
    return {button.label: button for button in table.buttons}


def press(table, label):
    post_click(in_view(table)[label].area.center)
    return table.update(0)


def pixels(table):
    return pygame.surfarray.array3d(table.window.get_surface())


def test_a_square_shows_its_moves_with_cost_and_odds_and_a_click_plays_one(sit):
    table = sit(COOP)
    game = table.session.game
    click_square(table, "b2")
    press(table, "activate kat")
    assert "aim f2" not in in_view(table)
    click_square(table, "f2")
    details = game.move_details()["aim f2"]
    assert in_view(table)["aim f2"].note == details.text
    assert f"{details.cost} AP; kill" in details.text
    press(table, "aim f2")
    assert game.move_history()[-1] == "aim f2"


def test_a_second_click_plays_a_squares_only_move_and_other_clicks_play_nothing(sit):
    table = sit(COOP)
    for square in ("g4", "g4", "a3", "b2"):
        click_square(table, square)
    post_click((5, 5))
    click_square(table, "a3")
    assert table.session.game.move_history() == []
    click_square(table, "a3")
    assert table.session.game.move_history() == ["activate sam"]


@pytest.mark.parametrize(("scenario", "seats"), [(COOP, ()), (DIRECTOR, ("director",)), (AGENT_Z, ())])
def test_a_whole_game_is_played_from_hints(sit, scenario, seats):
    table = sit(scenario, *seats, turn_limit=2)
    session = table.session
    while session.game.result is None:
        if not session.waiting_for_human:
            press(table, "Skip ahead")
            continue
        if not table.covered:
            press(table, "Hint")
        (starred,) = (button for button in table.buttons if button.starred)
        press(table, starred.label)
    assert len(session.game.move_history()) > 10
    assert not press(table, "Quit")


def test_every_legal_move_has_a_button_inside_the_smallest_window(sit):
    table = sit("deathmatch", xp=9999, role="west")
    table.window.size = table.window.minimum_size
    pygame.event.post(pygame.Event(pygame.WINDOWSIZECHANGED))
    table.update(0)
    if table.covered:
        press(table, table.buttons[-1].label)
    seen = set()
    for _ in range(3):
        seen |= in_view(table).keys()
        areas = [button.area for button in table.buttons]
        assert all(table.window.get_surface().get_rect().contains(area) for area in areas)
        assert all(len(area.collidelistall(areas)) == 1 for area in areas)
        press(table, "More…")
    assert seen >= set(table.session.game.legal_moves())


def test_opponents_move_at_a_pace(sit):
    table = sit(DIRECTOR, "director")
    game = table.session.game
    while table.session.waiting_for_human:
        press(table, "pass")
    played = len(game.move_history())
    table.update(PACE - 1)
    assert len(game.move_history()) == played
    table.update(PACE)
    table.update(PACE + 1)
    assert len(game.move_history()) == played + 1


def test_a_shared_screen_hides_a_hand_until_its_holder_asks(sit):
    table = sit(AGENT_Z)
    session, seat = table.session, table.session.game.seat
    other = sit(AGENT_Z)
    other.session.game = session.game.resample("han" if seat == "jack" else "jack", 1)
    other.session.game.start_log()
    session.game = session.game.resample(seat, 1)
    session.game.start_log()
    views = []
    for each in (table, other):
        post_click((5, 5))
        each.update(0)
        covered = pixels(each)
        press(each, f"Show {seat.capitalize()}'s hand")
        views.append((covered, pixels(each)))
    assert np.array_equal(views[0][0], views[1][0])
    assert not np.array_equal(views[0][1], views[1][1])
    while session.game.seat == seat:
        press(table, "Hint")
        press(table, table.hinted)
    assert table.covered
    assert table.viewer is None


def test_saving_spares_other_files_and_closing_asks_first(sit, tmp_path):
    (tmp_path / "yard-1.json").write_text("mine")
    table = sit(COOP)
    press(table, "Hint")
    press(table, table.hinted)
    pygame.event.post(pygame.Event(pygame.QUIT))
    assert table.update(0)
    assert press(table, "Keep playing")
    pygame.event.post(pygame.Event(pygame.QUIT))
    table.update(0)
    assert not press(table, "Save and quit")
    assert (tmp_path / "yard-1.json").read_text() == "mine"
    assert Session.load("yard-2.json").game.snapshot() == table.session.game.snapshot()


def test_a_failed_save_is_shown_and_the_game_goes_on(sit, tmp_path):
    table = sit(COOP)
    (tmp_path / "taken").write_text("")
    table.session.path = tmp_path / "taken" / "game.json"
    assert press(table, "Save")
    assert table.message.startswith("Not saved")


def test_the_loop_ends_when_the_window_is_closed():
    session = Session(Game(COOP, 0))
    pygame.display.init()
    pygame.event.post(pygame.Event(pygame.QUIT))
    play_in_window(session)
    assert not pygame.event.peek(pygame.QUIT)


def test_the_game_is_saved_while_the_window_is_open_and_recorded_when_it_closes(tmp_path, monkeypatch):
    def play_and_close(table, now):
        table._play("activate sam")
        assert Session.load("a.json").game.move_history() == ["activate sam"]
        pygame.event.post(pygame.Event(pygame.QUIT))
        return update(table, now)

    update = GameWindow.update
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(GameWindow, "update", play_and_close)
    monkeypatch.setattr(
        "zwar_agents.play.window.window.open_window", lambda _, size: pygame.Window(size=size)
    )
    pygame.display.init()
    assert run(["play", "--scenario", "first-steps", "--save", "a.json", "--record", "r.gz"]) == 0
    assert Replay.load("r.gz").steps[-1].move == "activate sam"


def test_every_decision_has_a_question():
    assert tuple(QUESTIONS) == DECISION_NAMES


def test_without_a_display_the_command_plays_in_the_terminal(monkeypatch, capsys):
    pygame.display.init()
    monkeypatch.delenv("SDL_VIDEODRIVER")  # as if SDL had chosen its unseen driver by itself
    monkeypatch.setenv("XDG_RUNTIME_DIR", "nowhere")  # so that SDL is asked
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert run(["play", "--scenario", "first-steps"]) == 0
    assert "no display to open a window on; playing in the terminal" in capsys.readouterr().err
