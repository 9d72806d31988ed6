"""Files of each format version, which every later release must open.

Never write them again. A new version of a format, and each release, gets a folder in tests/fixtures.
"""

import gzip
import json
import pickle
import shutil

import pytest

from support.checkpoints import described
from support.subjects import finished
from zwar_agents import load_suite, resume, resume_seeds, run_suite
from zwar_agents.checkpoint import load_policy
from zwar_agents.session import Session
from zwar_agents.training.config import TrainConfig, read_config
from zwar_env import Game
from zwar_env.replays import Replay
from zwar_env.replays.page import replay_page

# A later release may correct a rule, and then warns.
pytestmark = pytest.mark.filterwarnings("ignore:.*under rules_version")

SCENARIOS = {
    "z-war-one": ("generator", 9, 4, 2, ["sam", "kat"]),
    "squad": ("yard", 7, 3, 1, ["reyes", "zo\u00e9"]),
    "plague": ("hut", 9, 4, 1, ["ada", "zo\u00e9", "director"]),
    "skirmish": ("corner", 8, 3, 1, ["survivors", "director"]),
}
RESULTS = {"z-war-one": "heroes", "squad": "heroes", "plague": "infected", "skirmish": "infected"}
PEOPLE = {"z-war-one": "kat", "squad": "reyes", "plague": "ada", "skirmish": "survivors"}


def test_a_scenario(fixtures, game):
    played = Game(fixtures / f"{game}.toml", 0, validate=True)
    mission, seats = played.scenario, [seat.name for seat in played.level.seats]
    assert (mission.name, mission.width, mission.height, mission.floors, seats) == SCENARIOS[game]
    assert finished(played).result in ("heroes", "infected")


def test_a_replay(fixtures, game):
    replay = Replay.load(fixtures / f"{game}-replay.json.gz")
    assert (replay.level.ruleset.name, replay.result) == (game, RESULTS[game])
    assert replay.events[-1] in replay_page(replay)
    if replay.rules_version == replay.level.ruleset.rules_version:
        assert replay.verify() is None


def test_a_saved_game(fixtures, game, tmp_path):
    session = Session.load(fixtures / f"{game}-saved-game.json")
    assert (session.game.turn, session.humans) == (2, [PEOPLE[game]])
    log = json.loads((fixtures / f"{game}-saved-game.json").read_text())["game"]["log"]
    assert (session.game.events, session.game.move_history()) == (log["events"], log["moves"])
    while session.game.turn == 2 and session.game.result is None:
        if not session.advance():
            session.play(session.hint())
    assert session.unsaved
    session.save(tmp_path / "again.json")
    replay = Session.load(tmp_path / "again.json").replay()
    assert (replay.steps[-1].snapshot, replay.verify()) == (session.game.snapshot(), None)


def test_a_game_that_began_under_other_rules(fixtures):
    folder = fixtures.parent / "format-2"
    game = Session.load(folder / "z-war-one-saved-game.json").game
    replay = Replay.load(folder / "z-war-one-replay.json.gz")
    assert (replay.steps[0].snapshot["turn"], len(replay.steps), replay.events) == (2, 5, game.events)
    assert [step.move for step in replay.steps[1:]] == game.move_history()[-4:]
    assert replay.steps[-1].snapshot["heroes"]["kat"]["at"] == game.snapshot()["heroes"]["kat"]["at"]
    assert replay.start is not None


@pytest.mark.parametrize(
    ("file", "kind", "mission", "action", "chance", "value"),
    [
        ("network", "Network", "z-war-one", 137, 0.11967, -0.03747),
        ("row-network", "RowNetwork", "squad", 3, 0.56250, -0.23794),
    ],
)
def test_a_checkpoint(fixtures, file, kind, mission, action, chance, value):
    policy = load_policy(fixtures / f"{file}.safetensors")
    seen = Game(fixtures / f"{mission}.toml", 0).observe()
    chances, values = policy.assess({key: array[None] for key, array in seen.items()})
    assert (type(policy.network).__name__, chances.argmax()) == (kind, action)
    assert (chances.max(), values[0]) == pytest.approx((chance, value), abs=1e-4)


def test_a_checkpoint_of_format_2(fixtures):
    policy = load_policy(fixtures.with_name("format-2") / "network.safetensors")
    seen = Game(fixtures / "squad.toml", 0).observe(view="entities")
    chances, values = policy.assess({key: array[None] for key, array in seen.items()})
    assert (chances.argmax(), chances.max(), values[0]) == pytest.approx((4, 0.52114, 1.05767), abs=1e-4)


def test_a_config(fixtures):
    config = TrainConfig(**read_config(fixtures / "config.toml"))
    assert (config.scenario, config.steps, config.n_steps, config.imitation) == ("squad-alley", 256, 8, 0.25)


def test_a_run_to_resume(fixtures, tmp_path):
    folder = resume(shutil.copytree(fixtures / "run", tmp_path / "run"), steps=384)
    assert described(folder)["steps"] == 384
    assert [row.split(",")[0] for row in (folder / "curve.csv").read_text().split()[1:]] == [
        "128",
        "256",
        "384",
    ]


def test_a_run_of_format_2_needs_none_of_its_originals(fixtures, tmp_path):
    folder = resume(shutil.copytree(fixtures.with_name("format-2") / "run", tmp_path / "run"), steps=256)
    description = described(folder)
    assert (description["steps"], description["players"][0]["name"]) == (256, "runs/rival")
    assert Game(folder / "mission.toml", 0).scenario.turn_limit == 3


def test_a_run_of_format_3_goes_on_with_its_mix(fixtures, tmp_path):
    folder = resume(shutil.copytree(fixtures.with_name("format-3") / "run", tmp_path / "run"), steps=4)
    header, *rows = (folder / "curve.csv").read_text(encoding="utf-8").splitlines()
    assert (header.count("win_rate/"), [row.split(",")[0] for row in rows]) == (2, ["2", "4"])
    assert described(folder)["config"]["mix"] == ["squad.toml=2", "squad-alley=1"]
    assert Game(folder / "mission-squad-alley.toml", 0).scenario.turn_limit == 3


@pytest.fixture
def second(fixtures):
    return fixtures.with_name("release-0.2.0")


def test_a_saved_game_and_replay_of_the_second_release(second, game):
    played = Session.load(second / f"{game}-saved-game.json").game
    replay = Replay.load(second / f"{game}-replay.json.gz")
    assert played.events == replay.events[: len(played.events)]
    assert replay.events[-1] in replay_page(replay)
    if replay.rules_version == replay.level.ruleset.rules_version:
        assert replay.verify() is None
    assert finished(played).result is not None


def test_a_saved_game_keeps_each_seats_counts(second):
    game = Session.load(second / "z-war-one-saved-game.json").game
    assert [game.counts(hero)["rounds"] for hero in ("sam", "kat")] == [0, 2]


def test_a_config_with_rewards(second):
    config = TrainConfig(**read_config(second / "config.toml"))
    assert (config.steps, config.bounties) == (1000, {"heroes": {"kills": 0.1}})


def test_a_suite_of_ones_own(second):
    alone, held = load_suite(second / "suite.toml").tasks
    assert (alone.seats, alone.seed_list, held.name, held.seed_list) == (("sam",), 1000, "hold-out", 7)
    assert (held.opponent, held.options) == (("passive", "pretrained-v1"), {"turn_limit": 3})


def test_a_method_to_resume(second, tmp_path):
    folder = resume_seeds(shutil.copytree(second / "method", tmp_path / "method"), steps=64)
    assert described(folder / "seed-4")["steps"] == 64
    assert len(run_suite("squad-heroes", {"method": folder}, episodes=1, workers=1).runs["method"]) == 1


def test_a_pickled_game_level_and_scenario(fixtures, game):
    kept = pickle.loads(gzip.decompress((fixtures / "pickles" / f"{game}.pickle.gz").read_bytes()))
    played, then = kept["game"], kept["snapshot"]
    assert _like(played.snapshot(), then) == then
    assert played.events == kept["events"]
    assert kept["level"].name == kept["scenario"].name == then["scenario"]
    assert finished(played).result is not None


def _like(now, then):
    """Without the keys that a snapshot has gained."""
    if isinstance(then, dict):
        return {key: _like(now[key], value) for key, value in then.items()}
    return [_like(*pair) for pair in zip(now, then, strict=True)] if isinstance(then, list) else now
