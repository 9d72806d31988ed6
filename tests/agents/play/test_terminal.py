"""Sessions, `zwar play` in a terminal, and saved games."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.played import Opinionated, played
from zwar_agents.session import Session
from zwar_env import Game, IllegalMove
from zwar_env.core.files.documents import DocumentError
from zwar_env.replays import Replay

FIRST_STEPS = ("play", "--terminal", "--scenario", "first-steps", "--seed", "3")


def hinted(session):
    """Play to the end by the hints, and give the moves."""
    moves = []
    while session.game.result is None:
        if not session.advance():
            moves.append(session.hint())
            session.play(moves[-1])
    return moves


def test_a_whole_game_through_a_real_terminal_that_has_no_display(tmp_path):
    session = Session(Game("first-steps", 3, log=True))
    moves = hinted(session)
    unseen = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in unseen}
    flags = ["--terminal"] * (sys.platform != "linux")
    done = subprocess.run(
        [sys.executable, "-m", "zwar_agents", "play", *FIRST_STEPS[2:], *flags, "--record", "game.json.gz"],
        input="\n".join(moves),
        capture_output=True,
        text=True,
        cwd=tmp_path,
        env=environment | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    assert "error" not in done.stderr
    assert flags or "playing in the terminal" in done.stderr
    assert all(event in done.stdout for event in session.game.events)
    assert f"result: {session.game.result}" in done.stdout
    assert Replay.load(tmp_path / "game.json.gz").events == session.game.events


def test_help_on_a_wrong_move_and_the_commands(zwar):
    typed = [
        "activate sam",
        "fier i5",
        "move W",
        "",
        "moves",
        "hint",
        "help",
        "goals",
        "log",
        "quit",
        "quit",
        "end",
    ]
    status, out, _ = zwar(*FIRST_STEPS, typed=typed)
    assert status == 0
    assert "did you mean 'fire i5'?" in out
    assert "'move W' is not legal: " in out
    assert "2 AP; kill 62.5%, knockdown 25%, miss 12.5%" in out
    assert "hint: " in out
    assert "save [FILE]" in out
    assert "The game is not saved" in out
    assert "Kat acts" not in out


def test_a_resumed_game_goes_on_as_if_never_left(zwar):
    game = ("play", "--terminal", "--scenario", "deathmatch", "--seats", "han", "--opponent", "random")
    session = Session(Game("deathmatch", 5, log=True, turn_limit=3), {"han": "human"}, others="random")
    moves = hinted(session)
    zwar(*game, "--seed", 5, "--turn-limit", 3, typed=[*moves[:9], "save", "quit"])
    assert (
        zwar("play", "--terminal", "--resume", "deathmatch.json", "--record", "r.gz", typed=moves[9:])[0] == 0
    )
    replay = Replay.load("r.gz")
    assert replay.events == session.game.events
    assert replay.players == {"jack": "random", "han": "human"}


def test_a_hand_is_shown_only_to_its_holder(zwar):
    game = ("play", "--terminal", "--scenario", "hold-out", "--seed", 0, "--xp", 0)
    assert "hand: " not in zwar(*game)[1]
    assert "hand: " in zwar(*game, "--side", "director")[1]
    out = zwar(*game, "--hot-seat", typed=["pass", ""])[1]
    before, _, after = out.partition("Pass the keyboard to cole")
    assert "hand: " in before
    assert "cole to act" in after
    assert "hand: " not in after


@pytest.mark.parametrize("view", ["local", "board", "flat", "entities", "game"])
def test_a_policy_of_any_view_plays_and_advises(view):
    policy = Opinionated(view)
    session = Session(Game("first-steps", 0, log=True), {"sam": "human"}, others=policy, adviser=policy)
    assert (session.waiting_for_human, session.viewer, session.advance()) == (True, "sam", False)
    assert session.hint() == next(iter(session.assessment().choices)) == "activate kat"
    session.play("activate kat")
    with pytest.raises(IllegalMove, match="no person holds that seat"):
        session.play("end")
    assert session.advance()
    step = session.replay().steps[-1]
    assert (step.move, step.advice.value) == (next(iter(step.advice.choices)), 0.25)


def test_a_save_replaces_only_an_earlier_save_of_its_game(zwar):
    Path("notes.json").write_text("mine")
    played("first-steps", decisions=3).save("other.json")
    other = Path("other.json").read_bytes()
    out = zwar(
        *FIRST_STEPS, typed=["save notes.json", "save other.json", "save no/a.json", "save a.json", "save"]
    )[1]
    assert out.count("exists and is no save of this game") == 2
    assert "cannot write no/a.json" in out
    assert out.count("Saved to a.json") == 2
    assert zwar(*FIRST_STEPS, "--save", "notes.json")[0] == 1
    assert (Path("notes.json").read_text(), Path("other.json").read_bytes()) == ("mine", other)
    assert sorted(os.listdir()) == ["a.json", "notes.json", "other.json"]


def test_the_game_is_saved_when_the_input_ends(zwar):
    zwar(*FIRST_STEPS, "--save", "a.json", typed=["activate sam", "move E"])
    assert Session.load("a.json").game.snapshot()["heroes"]["sam"]["at"] == "b5"


def edited_save(path, edit):
    session = played("first-steps", decisions=30)
    session.save(path)
    fields = json.loads(Path(path).read_text())
    edit(fields)
    Path(path).write_text(json.dumps(fields))
    return session


def test_a_state_without_its_checksum_is_not_trusted(tmp_path):
    def edit(fields):
        del fields["game"]["checksum"]
        fields["game"]["state"]["frame"][1]["hero"] = -100

    session = edited_save(tmp_path / "a.json", edit)
    assert Session.load(tmp_path / "a.json").game.snapshot() == session.game.snapshot()


def test_a_save_opens_after_the_engine_has_changed_its_fields(tmp_path):
    session = edited_save(tmp_path / "a.json", lambda fields: fields["game"]["state"].pop("sightlines"))
    loaded = Session.load(tmp_path / "a.json")
    assert hinted(loaded) == hinted(session)
    assert loaded.game.events == session.game.events


def test_a_save_whose_scenario_has_no_checksum_is_played_again_on_it(tmp_path):
    def edit(fields):
        del fields["level_checksum"]
        fields["level"]["chapters"][0]["turn_limit"] = 7
        fields["game"]["state"]["turn"] = 6

    session = edited_save(tmp_path / "a.json", edit)
    loaded = Session.load(tmp_path / "a.json").game
    assert (loaded.scenario.tables.turn_limit, loaded.turn) == (7, session.game.turn)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda fields: fields.update(format=3), "needs a newer zwar-env"),
        (lambda fields: fields.pop("players"), "it lacks 'players'"),
        (lambda fields: fields["game"]["state"]["hero"][0].update(at=9999), "is damaged"),
        (lambda fields: fields["game"]["state"].update(turn="x"), "is damaged"),
        (lambda fields: fields["game"].update(dice=[9]), "a die must be from 1 to 8"),
        (lambda fields: fields["level"].update(chapters=["first-steps"]), "must be a table"),
        (lambda fields: fields["level"]["chapters"][0].update(turn_limit=7), "scenario is damaged"),
        (lambda fields: fields["players"].update(sam="played:Opinionated"), "name a player for it again"),
    ],
)
def test_a_damaged_save_gets_one_line(zwar, edit, cause):
    edited_save("a.json", edit)
    with pytest.raises(DocumentError, match=cause) as raised:
        Session.load("a.json")
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--resume", "cut.json"], "cut.json is cut off or damaged"),
        (["--resume", "replay.gz"], "is not a zwar saved game, but a replay"),
        (["--resume", "missing.json"], "cannot read missing.json"),
        (["--resume", "a.json", "--seed", "1"], "takes no options"),
        (["--seats", "cat"], "did you mean 'kat'?"),
        (["--side", "director", "--scenario", "first-steps"], "no seat on the side"),
        (["--seats", "kat", "--teammates", "scriptd"], "did you mean 'scripted'?"),
        (["--record", "a.json"], "exists already"),
    ],
)
def test_a_wrong_command_line_gets_one_line(zwar, arguments, cause):
    session = played("first-steps", decisions=3)
    session.save("a.json")
    session.replay().save("replay.gz")
    Path("cut.json").write_bytes(Path("a.json").read_bytes()[:500])
    status, _, errors = zwar("play", "--terminal", *arguments)
    assert (status, errors.count("\n")) == (1, 1)
    assert cause in errors
