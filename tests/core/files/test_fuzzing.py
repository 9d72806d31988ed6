"""Any file or move is read, or refused in words. FUZZ=20 tries 20 times as many, on fresh seeds."""
# ruff: noqa: PT017 - either outcome is right

import contextlib
import copy
import gzip
import io
import json
import os
import tomllib
import warnings
from functools import cache

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.subjects import played
from zwar_agents.cli import run
from zwar_agents.training.config import TrainConfig, read_config
from zwar_env import Game, IllegalMove, ScenarioError, load_level
from zwar_env.games import level_from

SCALE = int(os.environ.get("FUZZ", "1"))
ODD = [None, True, False, -1, 0, 1, 2, 9, 255, 256, 2**31, 2**64, 10**400, 2.5, float("nan"), float("inf")]
ODD += ["", " ", "a1", "bl64", "a1@9", "a1 N", "N", "\0", "\ud800", "{0}", "\u0130", "9" * 5000, [], [[]], {}]
MARKS = " \t\n\r\0.#|-+@=,\"'[]{}rRxXDdWc019\u00e9\u00df\u00b2\u0301\ufeff"


def fuzzed(examples):
    return settings(
        max_examples=examples * SCALE,
        derandomize=SCALE == 1,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from slots(value[key])


def mistyped(text, rng):
    place = rng.randrange(len(text) + 1)
    return text[:place] + rng.choice(["", *MARKS]) + text[place + rng.choice([0, 1, 1, 1, 7]) :]


def damaged(document, rng):
    """A copy with a value or two dropped, mistyped, repeated or replaced."""
    document = copy.deepcopy(document)
    for _ in range(rng.choice([1, 1, 2])):
        places = list(slots(document))
        (holder, key), (other, name) = rng.choice(places), rng.choice(places)
        value, how = holder[key], rng.randrange(6)
        if how == 0:
            del holder[key]
        elif how == 1 and isinstance(holder, dict):
            holder[str(name)] = copy.deepcopy(other[name])
        elif how == 2:
            holder[key] = copy.deepcopy(other[name])
        elif how == 3 and isinstance(value, str | int | list):
            holder[key] = mistyped(value, rng) if isinstance(value, str) else value * rng.choice([2, 3, 40])
        else:
            holder[key] = copy.deepcopy(rng.choice(ODD))
    return document


RANDOMS = st.randoms(use_true_random=True)  # seeded by Hypothesis, and even over a document's values


def plays(level):
    game = Game(level, 0, validate=True, log=True)
    for _ in zip(range(12), played(game), strict=False):
        pass
    assert game.render()


@fuzzed(150)
@given(rng=RANDOMS)
def test_a_damaged_scenario_plays_or_is_refused(fixtures, game, rng):
    source = damaged(tomllib.loads((fixtures / f"{game}.toml").read_text(encoding="utf-8")), rng)
    try:
        level = load_level(source)
    except ScenarioError:
        return
    plays(level_from(json.loads(json.dumps(level.fields(), allow_nan=False))))


@fuzzed(80)
@given(rng=RANDOMS, noise=st.just(b"") | st.binary(max_size=3))
def test_a_mistyped_scenario_file_plays_or_is_named(fixtures, game, tmp_path, rng, noise):
    content = mistyped((fixtures / f"{game}.toml").read_text(encoding="utf-8"), rng).encode()
    place = rng.randrange(len(content))
    (path := tmp_path / "mine.toml").write_bytes(content[:place] + noise + content[place:])
    try:
        level = load_level(path)
    except ScenarioError as error:
        assert str(error).startswith(f"{path}: ")
    else:
        plays(level)


@fuzzed(150)
@given(rng=RANDOMS)
def test_a_damaged_config_is_read_or_named(fixtures, tmp_path, rng):
    keys = tomllib.loads((fixtures / "config.toml").read_text(encoding="utf-8"))
    keys[rng.choice(list(TrainConfig().as_dict()))] = rng.choice(ODD[1:])
    text = "".join(f"{key} = {json.dumps(value).lower()}\n" for key, value in keys.items())
    (path := tmp_path / "run.toml").write_bytes(
        (mistyped(text, rng) if rng.random() < 0.3 else text).encode()
    )
    try:
        options = read_config(path)
    except ValueError as error:
        assert str(error).startswith(f"{path}: ")
    else:
        try:
            config = TrainConfig(**options)
        except ValueError as error:  # options that fit together only with a flag
            assert any(name in str(error) for name in options)
        else:
            assert TrainConfig(**json.loads(json.dumps(config.as_dict()))) == config


@cache
def positions(path):
    games = [game.clone() for _, game in zip(range(150), played(Game(path, 1, validate=True)), strict=False)]
    return games, sorted({word for game in games for move in game.legal_moves() for word in move.split()})


@fuzzed(100)
@given(rng=RANDOMS, text=st.text(max_size=12))
def test_any_text_is_a_legal_move_or_changes_nothing(fixtures, game, rng, text):
    games, words = positions(fixtures / f"{game}.toml")
    position = rng.choice(games).clone()
    legal, before = position.legal_moves(), position.__getstate__()
    parts = [*words, text, *(odd for odd in ODD if isinstance(odd, str)), "a1#0", "#1", "a1#\u00b2"]
    verb = rng.choice([rng.choice(legal).split()[0], rng.choice(words)])
    for move in (
        text,
        mistyped(rng.choice(legal), rng),
        " ".join([verb, *rng.choices(parts, k=rng.randrange(4))]),
    ):
        try:
            ids = position.action_ids(move)
        except IllegalMove as error:
            assert 0 < len(str(error)) < 1000
        else:
            # The first half of a two-part move is a move too.
            assert any(ids in (known, known[:1]) for known in position._moves().values())
    assert position.__getstate__() == before


def command(*arguments):
    """A traceback is any exception that leaves `run`. What it catches must be about the file."""
    errors = io.StringIO()
    with (
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(errors),
        warnings.catch_warnings(action="ignore"),
    ):
        status = run([str(argument) for argument in arguments])
    return status, errors.getvalue()


@cache
def document(path):
    content = path.read_bytes()
    return json.loads(gzip.decompress(content) if path.suffix == ".gz" else content)


@fuzzed(40)
@given(rng=RANDOMS)
def test_a_damaged_replay_is_exported_or_named(fixtures, game, tmp_path, rng):
    whole = document(fixtures / f"{game}-replay.json.gz")
    (path := tmp_path / "replay.json").write_text(
        json.dumps(damaged(whole | {"steps": whole["steps"][:12]}, rng))
    )
    status, errors = command("replay", path, "--log", "--html", tmp_path / "page.html", "--overwrite")
    assert status == 0 or str(path) in errors, errors


@fuzzed(20)
@given(rng=RANDOMS)
def test_a_damaged_saved_game_goes_on_or_is_named(fixtures, game, tmp_path, monkeypatch, rng):
    whole = document(fixtures / f"{game}-saved-game.json")
    state = whole["game"]["state"]  # so large that the other fields would hardly ever be hit
    broken = damaged(
        whole if rng.random() < 0.3 else whole | {"game": whole["game"] | {"state": "kept"}}, rng
    )
    if isinstance(broken.get("game"), dict) and broken["game"].get("state") == "kept":
        broken["game"]["state"] = state
    if isinstance(broken.get("game"), dict) and broken["game"].get("state") == state:
        broken.pop("level_checksum", None)  # so that the other fields' own checks are reached
    (path := tmp_path / "saved.json").write_text(json.dumps(broken))
    monkeypatch.chdir(tmp_path)  # a game that is cut off is saved in the working folder
    monkeypatch.setattr("sys.stdin", io.StringIO("moves\nhint\nend\nlog\n"))
    status, errors = command("play", "--terminal", "--resume", path)
    assert status == 0 or str(path) in errors or "no bot or policy" in errors, errors
