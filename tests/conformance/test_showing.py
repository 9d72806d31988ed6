"""Renderers, replays, saved games and play by a person, for every game."""

import io
import json
from itertools import islice

import numpy as np

import zwar_env
from support.subjects import finished, played
from zwar_agents.cli import run
from zwar_agents.play.window.window import GameWindow
from zwar_agents.session import Session, _is_at_hand
from zwar_env import Game
from zwar_env.render.ink import Image, pygame
from zwar_env.render.pictures import draw, picture_size
from zwar_env.replays import Replay


def test_text_and_pictures_show_a_position_and_only_the_seats_own_hand(subject):
    for number, game in enumerate(subject.positions()):
        text = game.render()
        assert game.scenario.name in text
        assert all(f"\n{row:2} " in text for row in range(1, game.scenario.height + 1))
        held = bool(game.snapshot(game.seat).get("hand"))
        assert ("\nhand: " in text, "\nhand: " in game.render(game.seat)) == (False, held)
        if number % 12 == 0:
            picture = draw(game.scenario, game.snapshot(game.seat), events=game.events)
            assert picture.shape[1::-1] == picture_size([game.scenario])
            assert not held or (picture != draw(game.scenario, game.snapshot(), events=game.events)).any()


def test_the_render_modes(subject):
    for mode, kind in (("ansi", str), ("rgb_array", np.ndarray), ("human", type(None))):
        env = zwar_env.aec_env(subject.missions[0], render_mode=mode)
        env.reset(seed=0)
        first = env.render()
        for _ in range(1 if mode == "human" else 12):
            if not any(env.terminations.values()):
                env.step(env.bot_action())
        assert isinstance(first, kind)
        assert mode == "human" or np.any(env.render() != first)
        env.close()


def test_replays_verify_and_export(subject, tmp_path):
    for mission in subject.modes:
        file, page, film = (tmp_path / f"{mission}.{suffix}" for suffix in ("json.gz", "html", "gif"))
        game = finished(Game(mission, 2, log=True, turn_limit=3))
        Replay.of(game).save(file)
        replay = Replay.load(file)
        assert (replay.verify(), replay.result, replay.events) == (None, game.result, game.events)
        assert run(f"replay {file} --html {page} --gif {film} --steps 0 1 --cell 8".split()) == 0
        assert f"a replay of {game.TITLE}" in page.read_text("utf-8")
        with Image.open(film) as image:
            assert image.size == picture_size([game.scenario], 8)


def test_a_saved_game_goes_on_alike(subject, tmp_path):
    for number, game in enumerate(subject.positions()[::6]):
        Session(game).save(tmp_path / f"{number}.json")
        resumed = Session.load(tmp_path / f"{number}.json").game
        for each in (game, resumed):
            list(islice(played(each), 15))
        assert resumed.__getstate__() == game.__getstate__()


def test_a_saved_game_whose_state_has_other_fields_is_played_again(subject, tmp_path):
    game, file = subject.positions()[-1], tmp_path / "game.json"
    Session(game).save(file)
    fields = json.loads(file.read_text("utf-8"))
    fields["game"]["state"]["since_removed"] = 0
    file.write_text(json.dumps(fields), "utf-8")
    resumed = Session.load(file).game
    assert finished(resumed).snapshot() == finished(game).snapshot()


def test_a_saved_game_may_name_a_policy_in_the_box():
    game = Game("first-steps", 0)
    assert all(_is_at_hand(name, game) for name in ("pretrained", "pretrained-agent-z", "search:50"))
    assert not _is_at_hand("pretrained-x:policy", game)


def test_a_person_plays_each_side_in_the_terminal(subject, monkeypatch, capsys, tmp_path):
    for side, mission in subject.sides.items():
        save, record = tmp_path / f"{side}.json", tmp_path / f"{side}.json.gz"
        monkeypatch.setattr("sys.stdin", io.StringIO("moves\nhint\ngoals\nend\npass\nquit\n"))
        line = f"play --terminal --scenario {mission} --side {side} --seed 0 --save {save} --record {record}"
        assert run(line.split()) == 0
        assert "hint: " in capsys.readouterr().out
        assert Replay.load(record).steps[-1].snapshot == Session.load(save).game.snapshot()


def test_a_person_plays_in_the_window(subject):
    game = Game(subject.missions[0], 0)
    table = GameWindow(Session(game, {game.seat: "human"}))
    before = game.__getstate__()

    def click(label):
        point = next(button for button in table.buttons if button.label == label).area.center
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=point, button=pygame.BUTTON_LEFT))
        table.update(0)

    click("Hint")
    move = table.hinted
    assert game.__getstate__() == before
    click(move)
    assert game.__getstate__() != before
    table.close()
