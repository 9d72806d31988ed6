import hashlib
import json
import tomllib

import pytest

from zwar_agents.evaluation.evaluation import evaluate
from zwar_env import ScenarioError
from zwar_env.core.squares import STRIDE
from zwar_env.zwar.generator import generate, split_of, to_toml
from zwar_env.zwar.scenario import cut_off_squares, load_scenario, unreachable_goals

SETTINGS = [
    {},
    {"size": "small", "difficulty": 0},
    {"size": "large", "difficulty": 1, "mode": "director"},
    {"size": (12, 12), "floors": 3},
    {"size": (64, 64), "floors": 2},
    {"size": (13, 41), "difficulty": "hard"},
    {"mode": "agent-z"},
    {"mode": "agent-z", "size": (12, 12), "difficulty": 0},
    {"mode": "agent-z", "size": (63, 17), "floors": 2, "difficulty": 1},
]
CHECKSUMS = [
    "25bd84ce7646",
    "6763433cee0c",
    "364c08567d13",
    "d8f9c9052f11",
    "2bc53f3c3b6e",
    "170b37b6c076",
    "c8e0d71e109b",
    "07a9dbe907bc",
    "87bc0224f992",
]


@pytest.mark.parametrize("options", SETTINGS, ids=str)
def test_levels_are_connected_and_in_their_own_split(options):
    maps = {"train": set(), "test": set()}
    for split, seen in maps.items():
        for number in range(15):
            mapping = generate(number, split=split, **options)
            scenario = load_scenario(mapping)
            assert unreachable_goals(scenario) == {}
            assert cut_off_squares(scenario) == []
            assert split_of(mapping["map"]) == split
            seen.add(str(mapping["map"]))
    assert len(maps["train"] | maps["test"]) == 30


def test_a_room_without_a_way_in_is_reported():
    closet = {"map": "+-+-+-+\n|. .Dr|\n+-+-+-+", "heroes": [{"name": "sam", "at": "a1"}]}
    assert cut_off_squares(load_scenario(closet)) == []
    assert cut_off_squares(load_scenario({**closet, "events": [{"turn": 2, "seal": "b1 E"}]})) == ["c1"]


@pytest.mark.parametrize(
    ("number", "options", "expected"),
    [
        (0, {}, "92eb329a93b2"),
        (0, {"split": "test"}, "cd21e0f346aa"),
        (2**64 - 1, {"size": "large", "difficulty": "hard", "mode": "director", "floors": 2}, "5896cbd26586"),
        (7, {"mode": "agent-z", "victory": "objectives"}, "55ce80065a76"),
        (7, {"mode": "agent-z", "victory": "escape", "size": (30, 15), "difficulty": 0.35}, "a52fb873ff6d"),
    ],
)
def test_a_level_never_changes(number, options, expected):
    text = json.dumps(generate(number, **options), sort_keys=True)
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == expected


@pytest.mark.parametrize(("options", "expected"), list(zip(SETTINGS, CHECKSUMS, strict=True)), ids=str)
def test_the_first_levels_of_both_splits_never_change(options, expected):
    assert first_levels(options) == expected


def first_levels(options):
    levels = [generate(number, split=split, **options) for split in ("train", "test") for number in range(60)]
    return hashlib.sha256("".join(map(to_toml, levels)).encode()).hexdigest()[:12]


def test_levels_use_every_kind_of_goal_and_event():
    levels = [generate(number, difficulty="hard") for number in range(80)]
    goals = [goal for level in levels for goal in level["goals"]]
    assert {goal["kind"] for goal in goals} == {"task", "search", "reach", "fetch", "kill", "survive", "exit"}
    assert {"timer", "needs", "after", "count", "infected"} <= {key for goal in goals for key in goal}
    effects = {key for level in levels for event in level.get("events", ()) for key in event}
    assert effects == {"turn", "after", "open", "seal", "unseal", "spawn", "arrive"}
    assert {"stairs" in level for level in levels} == {True, False}
    assert {generate(number, mode="agent-z")["victory"] for number in range(12)} == {
        "deathmatch",
        "objectives",
        "escape",
    }


@pytest.mark.parametrize("options", [{"floors": 2}, {"mode": "director"}, {"mode": "agent-z"}], ids=str)
def test_a_level_is_saved_as_an_ordinary_mission(options, tmp_path):
    for number in range(4):
        mapping = generate(number, **options)
        (tmp_path / "level.toml").write_text(to_toml(mapping))
        assert tomllib.loads(to_toml(mapping)) == mapping
        assert load_scenario(tmp_path / "level.toml") == load_scenario(mapping)


@pytest.mark.parametrize("victory", ["deathmatch", "objectives"])
@pytest.mark.parametrize("options", [{}, {"size": (21, 17), "floors": 2}], ids=str)
def test_a_duel_is_the_same_from_either_start(victory, options):
    for number in range(10):
        scenario = load_scenario(generate(number, mode="agent-z", victory=victory, **options))
        plan, tables = scenario.plan, scenario.tables

        def turned(square, plan=plan):
            floor, row = divmod(square // STRIDE, plan.height)
            return ((floor + 1) * plan.height - 1 - row) * STRIDE + plan.width - 1 - square % STRIDE

        for square in (square for square, kind in enumerate(plan.ground) if kind):
            sides = plan.walls[square]
            assert plan.ground[turned(square)] == plan.ground[square]
            assert plan.walls[turned(square)] == (sides << 2 | sides >> 2) & 15
        for things in (
            {(role["at"],) for role in tables.role},
            {(point,) for point in tables.spawn_point},
            {(unit["at"],) for unit in tables.placement},
            {(plan.square(item["at"]),) for item in scenario.source["items"]},
            {tuple(sorted(plan.beside(door))) for door in range(len(plan.doors))},
            set(plan.stairs),
            set(tables.places),
        ):
            assert {tuple(sorted(map(turned, squares))) for squares in things} == things


def test_difficulty_orders_the_win_rates():
    easy, hard = (
        evaluate("scripted", "generated", seeds=range(40), difficulty=difficulty, validate=True).wins
        for difficulty in ("easy", "hard")
    )
    assert 0 < hard < 20 < easy
    assert evaluate("passive", "generated", seeds=range(40), difficulty=0).wins == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": "lage"}, "did you mean 'large'"),
        ({"size": 24}, r"size: must be small, medium, large or \(width, height\)"),
        ({"size": (11, 20)}, r"size\[0\].*12"),
        ({"size": (20, 65)}, r"size\[1\].*64"),
        ({"difficulty": 2}, "a number from 0 to 1"),
        ({"difficulty": float("nan")}, "a number from 0 to 1"),
        ({"difficulty": "brutal"}, "unknown difficulty"),
        ({"split": "validation"}, "unknown split"),
        ({"mode": "versus"}, "unknown mode"),
        ({"victory": "escape"}, "only with mode"),
        ({"size": (20, 64), "floors": 3}, "floors.*2"),
        ({"level": -1}, "level: must be a whole number"),
        ({"level": 1.5}, "level: must be a whole number"),
    ],
    ids=str,
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(ScenarioError, match=message):
        generate(**options)
