"""Replay files, `zwar replay` and `zwar eval --record`."""

import gzip
import json
import os
import re
from itertools import islice
from pathlib import Path

import pytest
import tomli_w

from support.played import Opinionated, played
from support.random_games import MODES, kitchen_sink, states
from support.random_networks import saved_network
from zwar_agents import evaluate, seed_list
from zwar_env import Game
from zwar_env.replays import Replay


@pytest.fixture(scope="module")
def replay():
    return played("first-steps", 3).replay()


def edited(replay, edit, path="r.gz"):
    replay.save(path)
    fields = json.loads(gzip.decompress(Path(path).read_bytes()))
    edit(fields)
    Path(path).write_text(json.dumps(fields))
    return path


@pytest.mark.parametrize("mode", MODES)
def test_a_file_keeps_every_position_of_a_random_game(mode, tmp_path):
    game = Game(kitchen_sink(2, mode), 0, log=True)
    snapshots = [game.snapshot() for _ in islice(states(game, 0), 120)]
    Replay.of(game).save(tmp_path / "r.gz")
    loaded = Replay.load(tmp_path / "r.gz")
    assert [step.snapshot for step in loaded.steps][: len(snapshots)] == snapshots
    assert loaded.events == game.events
    assert loaded.verify() is None


def test_a_campaign_holds_every_chapter(tmp_path):
    played("campaign", 3, chapters=["first-steps"] * 2).replay().save(tmp_path / "r.gz")
    loaded = Replay.load(tmp_path / "r.gz")
    assert {step.snapshot["chapter"] for step in loaded.steps} == {1, 2}
    assert loaded.verify() is None


def test_the_command_verifies_a_replay(zwar, replay):
    replay.save("r.gz")
    status, out, _ = zwar("replay", "r.gz", "--log")
    assert status == 0
    numbered = [f"{at:4}  {event}" for at, step in enumerate(replay.steps) for event in step.events]
    assert out.splitlines()[:-2] == numbered
    assert "verified" in out


def corrected(fields):
    """As if the pistol's odds had been corrected since."""
    fields["rules_version"] = 0
    fields["level"]["chapters"][0]["equipment"] = {"pistol": {"knockdown": 8, "kill": 9}}


def test_a_replay_says_where_it_first_differs_and_still_exports(zwar, replay):
    image = pytest.importorskip("PIL.Image")
    first = next(n for n, step in enumerate(replay.steps) if re.search(r"fires at.*kill", str(step.events)))
    status, _, errors = zwar("replay", edited(replay, corrected))
    assert (status, errors.count("\n")) == (1, 1)
    assert re.search(
        rf"first differs at step {first} \(turn 1, .*infected.*The rules differ.*rules_version 0", errors
    )
    assert zwar("replay", "r.gz", "--html", "r.html", "--gif", "r.gif", "--steps", 5, 9, "--cell", 16)[0] == 0
    assert replay.events[-1] in Path("r.html").read_text(encoding="utf-8")
    with image.open("r.gif") as gif:
        assert gif.n_frames == 5


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"move": "move W"}, "'move W' is not legal"),
        ({"seat": "kat"}, "sam is to act now"),
        ({"chance": [3]}, "takes 1 dice and cards in the replay, and 0 now"),
    ],
)
def test_a_step_that_cannot_be_played_is_named(zwar, replay, change, cause):
    difference = Replay.load(edited(replay, lambda fields: fields["steps"][2].update(change))).verify()
    assert difference.startswith("step 2 ")
    assert cause in difference


def test_an_export_replaces_nothing_unasked(zwar, replay):
    replay.save("r.gz")
    Path("r.html").write_text("mine")
    assert "exists already" in zwar("replay", "r.gz", "--html", "r.html")[2]
    assert "different files" in zwar("replay", "r.gz", "--html", "./r.gz", "--overwrite")[2]
    assert Path("r.html").read_text() == "mine"
    assert zwar("replay", "r.gz", "--html", "r.html", "--overwrite")[0] == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda whole: whole[: len(whole) // 2], "cut off"),
        (lambda whole: whole[:-3], "cut off"),
        (lambda whole: gzip.decompress(whole)[:999], "cut off"),
        (lambda whole: whole[:99] + b"x" * 9 + whole[108:], "damaged"),
        (lambda _: b"", "not a zwar replay"),
        (lambda _: b"GIF89a\xff\xfe", "not a zwar replay"),
        (lambda _: b"[" * 100_000, "not a zwar replay"),
        (lambda _: gzip.compress(b'{"steps": []}'), "not a zwar replay"),
        (lambda _: b'{"zwar": "saved game", "format": 1}', "but a saved game"),
        (lambda _: b'{"zwar": "replay", "format": 3}', "needs a newer zwar-env"),
        (lambda _: b'{"zwar": "replay", "format": 1}', "it lacks 'level'"),
    ],
)
def test_a_cut_off_or_foreign_file_gets_one_line(zwar, replay, content, cause):
    replay.save("r.gz")
    Path("r.gz").write_bytes(content(Path("r.gz").read_bytes()))
    status, out, errors = zwar("replay", "r.gz")
    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert cause in errors


@pytest.mark.parametrize("key", ["seat", "move", "chance", "events", "changes", "advice"])
@pytest.mark.parametrize("value", [7, [[["turn", 0], 1]], {"a": None}])
def test_a_wrong_field_gets_one_line(zwar, replay, key, value):
    status, _, errors = zwar("replay", edited(replay, lambda fields: fields["steps"][2].update({key: value})))
    assert (status, errors.count("\n")) == (1, 1)


@pytest.mark.parametrize(
    ("policy", "options"),
    [
        ("random", {"scenario": "first-steps", "seats": ["kat"], "teammates": "random", "turn_limit": 5}),
        (Opinionated(), {"side": "agent", "opponent": ("random", "scripted"), "turn_limit": 3}),
    ],
)
def test_an_evaluation_records_exactly_its_games(tmp_path, policy, options):
    options = options | {"seeds": seed_list(5, reserved=False), "num_envs": 2}
    plain = evaluate(policy, **options)
    assert evaluate(policy, record=tmp_path, **options).summary() == plain.summary()
    replays = sorted(map(Replay.load, tmp_path.iterdir()), key=lambda replay: replay.seed)
    assert [replay.seed for replay in replays] == plain.seeds.tolist()
    for row, replay in enumerate(replays):
        last = replay.steps[-1].snapshot
        assert replay.verify() is None
        assert last["cause"] == plain.causes[row]
        assert all(count == plain.counts[name][row] for name, count in last["counts"].items())
        advised = [step for step in replay.steps if step.advice]
        assert len(advised) == (0 if policy == "random" else plain.counts["length"][row])
        for step in advised:
            assert step.move == next(iter(step.advice.choices))
            assert replay.players[step.seat] == "support.played:Opinionated"


@pytest.mark.parametrize(("name", "stem"), [("</script><b>", "script-b"), ("../../up", "up"), ("..", "game")])
def test_a_missions_name_stays_inside_the_folder(zwar, replay, name, stem):
    Path("m.toml").write_text(
        tomli_w.dumps(replay.level.chapters[0].source | {"name": name, "turn_limit": 1})
    )
    command = ("eval", "--scenario", "m.toml", "--episodes", 1, "--tuning", "--record", "a/b")
    assert zwar(*command)[0] == 0
    assert [str(path) for path in Path().rglob("*.gz")] == [os.path.join("a", "b", f"{stem}-0.json.gz")]
    assert Replay.load(f"a/b/{stem}-0.json.gz").level.name == name
    assert "exists already" in zwar(*command)[2]


def test_a_checkpoint_supplies_its_top_choices_and_value(tmp_path):
    policy = saved_network(tmp_path, "heroes")
    evaluate(policy, "first-steps", seeds=[0], turn_limit=1, record=tmp_path)
    advised = [step for step in Replay.load(tmp_path / "first-steps-0.json.gz").steps if step.advice]
    assert sum(advised[0].advice.choices.values()) == pytest.approx(1, abs=1e-3)
    for step in advised:
        assert isinstance(step.advice.value, float)
        assert step.advice.choices.get(step.move, 0) == pytest.approx(max(step.advice.choices.values()))
