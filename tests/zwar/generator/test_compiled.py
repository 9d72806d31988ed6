"""Levels that are compiled from their blueprints, and made inside a step, are those that the loader gives."""

import pickle
from dataclasses import replace

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

from support.environments import LastLegal, rollout, same
from zwar_env import Game, ScenarioError, load_level
from zwar_env.envs.runner.level_pools import LARGEST_POOL
from zwar_env.zwar import levels
from zwar_env.zwar.generator import Recipe, generate
from zwar_env.zwar.generator.drafts import blueprint_of
from zwar_env.zwar.levels import GeneratedLevels

SHORT = {"size": "small", "turn_limit": 2}


def tables(level):
    fields = level.missions[0].describe()
    del fields["board"]["identity"]
    return fields, level.name, level.seats, level.squares, level.floors, level.height, level.width


def started(name="Heroes", scenario="generated", **options):
    env = gym.make_vec(f"ZWar/{name}-v0", 6, scenario=scenario, **SHORT | options)
    env.reset(seed=3)
    return env


@pytest.mark.parametrize(
    ("recipe", "options"),
    [
        ({}, {}),
        ({"size": (12, 12), "floors": 3, "split": "test"}, {"turn_limit": 7, "xp": 30}),
        ({"size": (64, 64), "floors": 2, "difficulty": 1}, {"directors_cut": True}),
        ({"size": (33, 13), "mode": "director", "difficulty": 0}, {"perks": {"sam": ["kip-up"]}}),
        ({"mode": "agent-z", "size": (21, 17), "floors": 2}, {"xp": 0}),
        ({"mode": "agent-z", "victory": "escape", "difficulty": "hard"}, {"role": "prey", "turn_limit": 9}),
        ({"mode": "agent-z", "victory": "objectives"}, {"role": {"han": "alpha"}, "perks": ["turbo"]}),
    ],
    ids=str,
)
def test_a_compiled_level_has_the_tables_of_its_scenario(recipe, options):
    generated = GeneratedLevels(**recipe, **options)
    for number in (*range(24), 2**64 - 1):
        level, loaded = generated[number], load_level(generate(number, **recipe), **options)
        assert tables(level) == tables(loaded)
    assert level.fields() == loaded.fields()


@pytest.mark.parametrize(
    ("name", "scenario", "options"),
    [
        ("Heroes", "generated", {"turn_limit": 4, "shaping": 1.0, "autoreset_mode": AutoresetMode.SAME_STEP}),
        ("Heroes", "generated", {"view": "board", "difficulty": "hard", "num_levels": LARGEST_POOL + 1}),
        ("Heroes", ["first-steps", "generated", "supply-run"], {"seats": "sam", "teammates": LastLegal()}),
        ("Director", "generated", {"size": (40, 14), "validate": True}),
        ("AgentZ", "generated", {"turn_limit": 4, "validate": True}),
    ],
    ids=lambda value: ",".join(value) if isinstance(value, dict | list) else value,
)
def test_a_batch_makes_the_levels_that_the_loader_would_supply(name, scenario, options, monkeypatch):
    env = started(name, scenario, num_threads=3, **options)
    with monkeypatch.context() as patch:
        patch.delattr(GeneratedLevels, "for_seed")  # so the step cannot have asked Python
        made = rollout(env, 150)
    assert sum(step[2].sum() for step in made) > 6
    monkeypatch.setattr(levels, "COPIED_OPTIONS", set())
    supplied = started(name, scenario, **options)
    assert supplied.runner.source.makers() is None
    assert same(made, rollout(supplied, 150))


def test_a_batch_names_each_games_level_from_episode_to_episode():
    env, names = started(), set()
    for _ in range(8):
        rollout(env, 25)
        for game in range(env.num_envs):
            level = env.runner.batch.level(game)
            assert level.name == f"generated-train-{env.runner.batch.episode(game)[1]}"
            assert env.game(game).level is level
            names.add(level.name)
    assert len(names) > 2 * env.num_envs


def test_a_position_from_elsewhere_replaces_a_made_level_for_one_episode():
    env = started()
    env.reset(options={"game": Game("first-steps", 0, turn_limit=1)})
    assert env.game(0).level.name == "first-steps"
    rollout(env, 60)
    assert env.game(0).level.name.startswith("generated-train-")


def test_a_pickled_batch_goes_on_alike_and_makes_its_own_levels():
    env = started(scenario=["first-steps", "generated"])
    rollout(env, 30)
    twin = pickle.loads(pickle.dumps(env))
    assert twin.runner.source.makers()[1] is not None
    assert same(rollout(twin, 150), rollout(env, 150))


def test_the_log_and_the_picture_follow_a_made_level():
    env = gym.make("ZWar/Heroes-v0", scenario="generated", log=True, render_mode="rgb_array", **SHORT)
    pictures = []
    for run in range(2):
        env.reset(seed=run)
        pictures.append(env.render())
        actions, ended = [], False
        while not ended:
            actions.append(env.unwrapped.bot_action("scripted"))
            _, _, ended, _, info = env.step(actions[-1])
        game = env.unwrapped.game
        assert game.scenario.source["map"] == generate(info["seed"], size="small")["map"]
        assert game.result is not None
        assert game.events
    assert not np.array_equal(*pictures)


def test_a_level_keeps_the_options_that_it_was_made_with():
    perks = ["kip-up"]
    level = load_level("generated", perks=perks)
    perks[0] = "turbo"
    assert level.chapters[0].source["heroes"][0]["perks"] == ["kip-up"]


def test_a_bad_option_of_missions_is_refused_before_any_level_is_played():
    with pytest.raises(ScenarioError, match="did you mean 'kip-up'"):
        started(perks=["kipup"])


@pytest.mark.parametrize(
    "wrong", [{"width": 65}, {"height": 3}, {"floors": (4,)}, {"difficulty": 900}], ids=str
)
def test_a_recipe_beyond_the_limits_is_refused(wrong):
    with pytest.raises(ValueError, match="beyond the generator's limits"):
        blueprint_of(replace(Recipe.of(), **wrong), 0)
