import pickle
import re
from collections import Counter
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest

from zwar_env import Game, ScenarioError, load_level
from zwar_env.envs.runner.level_pools import LARGEST_POOL, level_source

SMALL = {"size": "small"}


@pytest.mark.parametrize("scenario", ["generated", ["first-steps", "generated"]], ids=str)
@pytest.mark.parametrize(
    "options",
    [{}, {"num_levels": 5}, {"num_levels": LARGEST_POOL + 1}, {"level": 9, "split": "test"}],
    ids=str,
)
def test_a_game_reproduces_an_episode_from_its_seed(scenario, options):
    env = gym.make("ZWar/Heroes-v0", scenario=scenario, **SMALL, **options)
    compared = 0
    for run in range(8):
        env.reset(seed=run)
        name, actions, ended = env.unwrapped.game.scenario.name, [], False
        while not ended:
            actions.append(env.unwrapped.bot_action("passive"))
            _, _, ended, _, info = env.step(actions[-1])
        assert env.unwrapped.level_for(info["seed"]).name == name
        if name != "first-steps":
            game = Game("generated", seed=info["seed"], **SMALL, **options)
            for action in actions:
                game.step(action)
            assert game.snapshot() == env.unwrapped.game.snapshot()
            compared += 1
    assert compared


def test_a_pool_is_the_first_levels_and_an_endless_set_follows_the_seed():
    pool = level_source("generated", num_levels=3, split="test", **SMALL)
    assert not pool.endless
    assert [level.name for level in pool.pool] == [f"generated-test-{number}" for number in range(3)]
    endless = pickle.loads(pickle.dumps(level_source("generated", **SMALL)))
    assert endless.level_for(41).chapters == load_level("generated", level=41, **SMALL).chapters


def test_members_of_a_mix_have_equal_shares():
    mix = ["first-steps", "generated"]
    names = Counter(level.name for level in level_source(mix, num_levels=6, **SMALL).pool)
    assert names["first-steps"] == names.total() // 2 == 6
    endless = level_source(mix, **SMALL)
    assert 35 < sum(endless.level_for(seed).name == "first-steps" for seed in range(100)) < 65


@pytest.mark.parametrize("levels", [{}, {"num_levels": 1}], ids=str)
def test_the_board_view_has_room_for_every_level_of_both_splits(levels):
    options = {"scenario": "generated", "view": "board", "difficulty": "hard", **SMALL}
    train, test = (
        gym.make_vec("ZWar/Heroes-v0", 8, split=split, **options, **levels) for split in ("train", "test")
    )
    tallest = gym.make("ZWar/Heroes-v0", floors=2, **options)
    assert train.single_observation_space == test.single_observation_space == tallest.observation_space
    assert train.reset(seed=0)[0] in train.observation_space


@pytest.mark.parametrize(
    ("name", "other", "mode"), [("Director", "hold-out", "director"), ("AgentZ", "deathmatch", "agent-z")]
)
def test_an_environment_picks_the_mode_even_in_a_mix(name, other, mode):
    env = gym.make_vec(f"ZWar/{name}-v0", 8, scenario=[other, "generated"], validate=True, **SMALL)
    env.reset(seed=0)
    ended = np.zeros(8, bool)
    while not ended.all():
        ended |= env.step(env.sample_actions())[2]
    assert {env.level_for(seed).chapters[0].mode for seed in range(8)} == {mode}


def test_the_options_of_missions_apply_to_generated_ones():
    game = Game("generated", 0, perks=["kip-up"], turn_limit=5, directors_cut=True)
    assert (game.scenario.mode, game.scenario.tables.turn_limit) == ("director", 5)
    assert game.snapshot()["heroes"]["sam"]["perks"] == ["kip-up"]
    chase = load_level("generated", mode="agent-z", victory="escape", role="prey")
    assert chase.chapters[0].source["first_role"] == "prey"


@pytest.mark.parametrize(
    ("scenario", "options", "error", "message"),
    [
        ("supply-run", {"num_levels": 4}, ScenarioError, 'num_levels is an option of scenario="generated"'),
        ("generated", {"num_levels": 0}, ScenarioError, "num_levels"),
        ("generated", {"num_levels": 2, "level": 1}, ScenarioError, "not both"),
        ("generated", {"dificulty": 1}, TypeError, "did you mean 'difficulty'"),
        ("generated", {"seed": 1}, TypeError, "no option 'seed'"),
        ("generated", {"tries": 2}, ScenarioError, 'tries is an option of scenario="campaign"'),
        ("generated", {"mode": "agent-z", "role": "prey"}, ScenarioError, "give `victory` too"),
        ("generatd", {}, ScenarioError, "did you mean 'generated'"),
        ("campain", {}, ScenarioError, "did you mean 'campaign'"),
    ],
    ids=str,
)
def test_a_misplaced_option_is_named(scenario, options, error, message):
    with pytest.raises(error, match=message):
        level_source(scenario, **options)


@pytest.mark.parametrize(("page", "name"), [("generated.md", "game"), ("campaign.md", "short")])
def test_the_examples_of_the_docs_run(page, name):
    text = (Path(__file__).parents[3] / "docs" / page).read_text(encoding="utf-8")
    names = {}
    exec("".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), names)
    assert name in names
