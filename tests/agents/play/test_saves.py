"""No game is lost: not to another save, a closed terminal, or a correction of the rules."""

import json
import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support.played import played
from zwar_agents.session import Session
from zwar_env import Game
from zwar_env.core.checksums import checksum
from zwar_env.core.files.documents import DocumentError
from zwar_env.core.files.migration import with_zeros
from zwar_env.envs.runner.runner import Runner
from zwar_env.envs.vector import AllSeatsVectorEnv
from zwar_env.game.game import with_checksum
from zwar_env.replays import Replay
from zwar_env.replays.page import replay_page
from zwar_env.zwar.log.narrator import Narrator

pytestmark = pytest.mark.filterwarnings("ignore:.*under rules_version")

PLAY = ("play", "--terminal", "--scenario", "first-steps", "--seed", "1")
RESUME = ("play", "--terminal", "--resume")
OPENING = ["activate sam", "move E"]
every_game = pytest.mark.parametrize(
    "mission", ["deathmatch", "plague-cabin", "squad-alley", "skirmish-street"]
)


def moves_in(path):
    return Session.load(path).game.move_history()


def rewrite(path, edit):
    fields = json.loads(Path(path).read_text())
    edit(fields["game"])
    Path(path).write_text(json.dumps(fields))


def test_a_save_replaces_neither_a_later_position_nor_another_line(zwar):
    zwar(*PLAY, "--save", "day1.json", typed=OPENING)
    zwar(*RESUME, "day1.json", "--save", "day2.json", typed=["end"])
    status, _, errors = zwar(*RESUME, "day1.json", "--save", "day2.json", typed=["quit"])
    assert status == 1
    assert "day2.json holds a later position of this game" in errors
    out = zwar(*RESUME, "day1.json", typed=["move W", "move E", "save day2.json", "save day1.json"])[1]
    assert "day2.json holds another line of play" in out
    assert moves_in("day2.json") == [*OPENING, "end"]
    assert moves_in("day1.json") == [*OPENING, "move W", "move E"]


def test_files_that_are_taken_during_play_stay_and_nothing_is_lost(zwar, monkeypatch):
    def typed():
        yield "activate sam"
        other = Session.load("a.json")
        other.play("end")
        other.save("a.json")
        Path("r.gz").write_text("mine")
        yield from ("move E", "quit")

    lines = typed()
    monkeypatch.setattr("builtins.input", lambda _: next(lines))
    out = zwar(*PLAY, "--save", "a.json", "--record", "r.gz")[1]
    assert "a.json could not be replaced. Go on with: zwar play --resume first-steps-autosave.json" in out
    assert (moves_in("a.json"), Path("r.gz").read_text()) == (["activate sam", "end"], "mine")
    assert moves_in("first-steps-autosave.json") == OPENING
    assert [step.move for step in Replay.load("first-steps-replay.json.gz").steps] == [None, *OPENING]


def test_a_game_with_no_file_is_kept_unless_the_player_leaves_it(zwar):
    zwar(*PLAY)
    zwar(*PLAY, typed=[*OPENING, "quit", "quit"])
    assert os.listdir() == []
    assert "zwar play --resume first-steps-autosave.json" in zwar(*PLAY, typed=OPENING)[1]
    zwar(*PLAY, typed=[*OPENING, "end", "save mine.json"])
    assert sorted(os.listdir()) == ["first-steps-autosave.json", "mine.json"]
    assert moves_in("first-steps-autosave.json") == OPENING


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a terminal and signals")
@pytest.mark.parametrize("ending", ["hang-up", "SIGTERM", "SIGKILL", "broken pipe"])
def test_the_game_outlives_its_process(tmp_path, ending):
    ours, theirs = os.openpty()
    code = "import os, zwar_agents.cli as c; os.close(os.open(os.ttyname(0), os.O_RDWR)); c.main()"
    with subprocess.Popen(
        [sys.executable, "-u", "-c", code, *PLAY, "--save", "s.json", "--record", "r.gz"],
        stdin=theirs,
        stdout=subprocess.PIPE,
        stderr=theirs,
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        start_new_session=True,  # and so the terminal that it opens is its own
    ) as process:
        os.close(theirs)
        os.write(ours, "".join(f"{move}\n" for move in OPENING).encode())
        seen = b""
        while seen.count(b"sam> ") <= len(OPENING):
            seen += (more := process.stdout.read1())
            assert more
        if ending == "hang-up":
            os.close(ours)
        elif ending == "broken pipe":
            process.stdout.close()
            os.write(ours, b"board\n")
        else:
            process.send_signal(getattr(signal, ending))
        process.wait(60)
    if ending != "hang-up":
        os.close(ours)
    assert moves_in(tmp_path / "s.json") == OPENING
    assert ending == "SIGKILL" or len(Replay.load(tmp_path / "r.gz").steps) == 1 + len(OPENING)


def test_a_move_that_is_interrupted_is_not_half_saved(zwar, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Narrator, "_tell_chance", interrupt)
        assert zwar(*PLAY, "--save", "a.json", typed=["activate sam", "aim i5"])[0] == 130
    assert moves_in("a.json") == ["activate sam"]


@every_game
@pytest.mark.parametrize("cut", [slice(3, 4), slice(20, None)])
def test_moves_that_do_not_lead_to_the_position_are_refused(tmp_path, mission, cut):
    played(mission, decisions=40).save(path := tmp_path / "a.json")
    rewrite(path, lambda game: game["log"]["moves"].__delitem__(cut))
    with pytest.raises(DocumentError, match="its moves and dice do not lead to its position"):
        Session.load(path)


def test_a_save_with_fewer_moves_and_no_checksum_is_the_game_as_it_was(tmp_path):
    def undo(game):
        del game["log"]["moves"][20:], game["checksum"]

    played("first-steps", decisions=60).save(path := tmp_path / "a.json")
    rewrite(path, undo)
    session = Session.load(path)
    assert session.game.__getstate__() == played("first-steps", decisions=20).game.__getstate__()
    session.save(path)


def of_other_rules(game):
    """As if the rules had been corrected since, so that the moves lead elsewhere."""
    game["rules_version"] -= 1
    del game["log"]["moves"][3]


@every_game
def test_a_game_of_other_rules_goes_on_from_its_position(tmp_path, mission):
    twin = played(mission, decisions=30)
    twin.save(path := tmp_path / "a.json")
    rewrite(path, of_other_rules)
    with pytest.warns(UserWarning, match="saved under rules_version"):
        session = Session.load(path)
    first, told = twin.game.snapshot(), twin.game.events
    for _ in range(3):
        assert (session.game.snapshot(), session.game.events) == (twin.game.snapshot(), twin.game.events)
        for _ in range(5):
            assert session.advance()
            twin.advance()
        session.save(path)
        session = Session.load(path)
    session.replay().save(tmp_path / "r.gz")
    replay = Replay.load(tmp_path / "r.gz")
    assert (replay.steps[0].snapshot, replay.steps[0].events) == (first, told)
    assert [step.move for step in replay.steps[1:]] == twin.game.move_history()[30:]
    assert (replay.events, replay.verify()) == (twin.game.events, None)
    assert replay_page(replay)
    rewrite(path, lambda game: game["log"]["moves"].pop())
    with pytest.raises(DocumentError, match="do not lead to its position"):
        Session.load(path)


def test_a_game_whose_moves_play_alike_under_these_rules_keeps_its_whole_replay(tmp_path):
    (twin := played("first-steps", decisions=30)).save(path := tmp_path / "a.json")
    rewrite(path, lambda game: game.update(rules_version=0))
    assert Session.load(path).replay().steps == twin.replay().steps


def test_a_replay_from_a_takeover_says_so_and_hides_the_dice_to_come(zwar):
    played("first-steps", seed=987654321, decisions=30).save("a.json")
    rewrite("a.json", of_other_rules)
    assert zwar(*RESUME, "a.json", "--hot-seat", "--record", "r.gz")[0] == 0
    status, out, _ = zwar("replay", "r.gz")
    assert (status, "the game began under other rules" in out) == (0, True)
    assert Replay.load("r.gz").start["seed"] == 0


def test_fields_that_are_lacking_become_zeros():
    model = {"a": 5, "rows": [{"b": 1, "c": [2, 3]}] * 2, "part": {"d": 1.5, "e": [4]}}
    filled = {"a": 7, "rows": [{"b": 9, "c": [0, 0]}, {"b": 0, "c": [0, 0]}], "part": {"d": 0, "e": [0]}}
    assert with_zeros({"a": 7, "rows": [{"b": 9}]}, model) == filled


@every_game
def test_a_pickle_of_other_rules_gets_the_fields_and_the_mask_of_these(monkeypatch, mission):
    def as_then(game):
        saved = whole(game)
        head = saved["state"].get("head", saved["state"])
        assert head.pop("cause") == 0
        head["legal"][0] |= 1 << 17 | 2
        return with_checksum(saved | {"rules_version": 0})

    env, whole = AllSeatsVectorEnv(2, mission), Game.__getstate__
    env.reset(seed=0)
    with monkeypatch.context() as patch:
        patch.setattr(Game, "__getstate__", as_then)
        old_game, old_batch = pickle.dumps(env.game(1)), pickle.dumps(env)
    assert (
        pickle.loads(old_game)._fields() == pickle.loads(old_batch).game(1)._fields() == env.game(1)._fields()
    )
    with pytest.raises(ValueError, match="the mask is not that of the position"):
        env.game(1).__setstate__(
            as_then(env.game(1)) | {"rules_version": env.game(1).level.ruleset.rules_version}
        )


def test_a_batch_played_by_a_policy_that_it_lacks_is_refused():
    env = AllSeatsVectorEnv(1, "first-steps")
    env.reset(seed=0)
    state = env.runner.__getstate__()
    progress = state["saved"]["games"][0][0]
    progress["driver"][1] = -9
    state["saved"]["checksum"] = checksum([None, [(progress, False)]])
    with pytest.raises(ValueError, match="a policy that it lacks"):
        Runner.__new__(Runner).__setstate__(state)


def test_names_from_files_reach_the_terminal_as_text(zwar):
    escape = "\x1b[31m\x9b"
    source = Game("first-steps").scenario.source | {"name": f"a{escape}", "description": f"b{escape}"}
    session = played(source, decisions=2)
    session.save("a.json")
    rewrite("a.json", lambda game: game["log"]["events"].append(f"c{escape}"))
    replay = session.replay()
    replay.steps[1].events.append(f"d{escape}")
    replay.steps[1].snapshot[f"e{escape}"] = 1
    replay.save("r.gz")
    typed = ["goals", "log", "moves", "board", f"f{escape}", "save"]
    said = zwar(*RESUME, "a.json", "--hot-seat", typed=typed)[1:] + zwar("replay", "r.gz", "--log")[1:]
    assert all(rf"{letter}\x1b[31m" in "".join(said) for letter in "abcd")
    assert not set("\x1b\x9b") & set("".join(said))


def test_a_move_that_waits_for_its_dice_is_restored_under_other_rules():
    game = Game("skirmish-street", 0, explicit_chance=True)
    early = game.__getstate__()
    game.resolve(1)
    game.__setstate__(early | {"rules_version": 0})
    assert game.__getstate__() == early
