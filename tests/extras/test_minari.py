import gymnasium as gym
import minari
import numpy as np
import pytest

from support.environments import EACH_GAME
from zwar_agents.cli import run
from zwar_agents.evaluation.evaluation import evaluate, seed_list
from zwar_agents.exporting import WAVE, export_minari
from zwar_env import IllegalMove


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    return tmp_path


class Last:
    """Plays the highest legal id, and notes the starts of episodes."""

    def __init__(self, view):
        self.view, self.starts = view, 0

    def act(self, observations, games, starts):
        self.starts += starts.sum()
        assert ("game" in observations) == (self.view == "game")
        return [np.flatnonzero(mask)[-1] for mask in observations["action_mask"]]


def endings(dataset):
    return list(dataset.storage.get_episode_metadata(range(dataset.total_episodes)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("side", "options"),
    [
        ("heroes", {"scenario": "first-steps", "shaping": 1.0}),
        ("heroes", {"scenario": "generated", "size": "small", "max_episode_steps": 20}),
        ("director", {"view": "flat", "turn_limit": 3}),
        ("director", {"view": "entities", "delegate": "step, chase, order", "turn_limit": 3}),
        ("agent", {"view": "board", "opponent": "random", "turn_limit": 3}),
        ("director", {"scenario": "plague-house", "turn_limit": 2}),
        ("heroes", {"scenario": "squad-alley"}),
        ("heroes", {"scenario": "skirmish-street", "turn_limit": 2}),
    ],
)
def test_the_recovered_environment_replays_every_episode(side, options):
    export_minari("zwar/games-v0", side=side, seeds=[5, 6, 7], **options)
    dataset = minari.load_dataset("zwar/games-v0")
    env = dataset.recover_environment(on_illegal="raise")
    assert (dataset.total_episodes, dataset.observation_space) == (3, env.observation_space)
    for episode, ending in zip(dataset, endings(dataset), strict=True):
        seen = [env.reset(options=ending["options"])[0]]
        for step, action in enumerate(episode.actions):
            observation, *outcome, info = env.step(action)
            assert outcome == [episode.rewards[step], episode.terminations[step], episode.truncations[step]]
            seen.append(observation)
        assert ending["cause"] == ("truncated" if episode.truncations[-1] else info["cause"])
        for key in env.observation_space:
            np.testing.assert_array_equal(episode.observations[key], [one[key] for one in seen], strict=True)


def test_the_command_stores_the_games_that_an_evaluation_plays(capsys):
    episodes = WAVE + 3
    assert run(f"export zwar/duels-v2 --side agent --episodes {episodes} --seed 4".split()) == 0
    assert f"{episodes} episodes" in capsys.readouterr().out
    dataset = minari.load_dataset("zwar/duels-v2")
    evaluation = evaluate(side="agent", seeds=seed_list(episodes, 4, reserved=False))
    assert [ending["options"]["seeds"][0] for ending in endings(dataset)] == list(evaluation.seeds)
    assert [episode.rewards.sum() for episode in dataset] == list(evaluation.results)
    assert [len(episode) for episode in dataset] == list(evaluation.counts["length"])
    assert dataset.storage.metadata["rules_version"] == evaluation.rules_version


@pytest.mark.parametrize("view", ["flat", "entities", "game"])
def test_a_policy_sees_its_own_view_and_the_masks_are_stored(view):
    policy = Last(view)
    dataset = export_minari("last-v0", policy, "first-steps", seeds=[1, 2], turn_limit=2)
    assert policy.starts == 2
    for episode in dataset:
        masks = episode.observations["action_mask"][:-1]
        assert list(episode.actions) == [np.flatnonzero(mask)[-1] for mask in masks]
        assert "features" in episode.observations


def test_a_policys_own_delegation_is_part_of_the_recipe():
    policy = Last("entities")
    policy.delegate = "activate"
    dataset = export_minari("last-v0", policy, "first-steps", seeds=[1], turn_limit=2)
    assert dataset.env_spec.kwargs["delegate"] == ["activate"]
    assert dataset.total_steps == evaluate(policy, "first-steps", seeds=[1], turn_limit=2).counts["length"][0]


def test_a_failed_export_leaves_nothing_and_none_is_overwritten(store):
    cheat = Last("local")
    cheat.act = lambda observations, *_: observations["action_mask"].argmin(1)
    with pytest.raises(IllegalMove):
        export_minari("games-v0", cheat, seeds=[0])
    assert not list(store.iterdir())
    steps = export_minari("games-v0", "random", seeds=[0]).total_steps
    with pytest.raises(FileExistsError, match="new version"):
        export_minari("games-v0", seeds=[1, 2])
    assert minari.load_dataset("games-v0").total_steps == steps


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("games", "zwar/scripted-v0"),
        ("../games-v0", "zwar/scripted-v0"),
        ("games-v0 --policy randm", "random"),
    ],
)
def test_a_mistake_is_named(line, message, capsys, store):
    assert run(["export", *line.split()]) == 1
    assert message in capsys.readouterr().err
    assert not list(store.iterdir())


@pytest.mark.filterwarnings("ignore:`.*` is set to None", "ignore:an action that the mask forbids")
@pytest.mark.parametrize("options", [{"turn_limit": 1}, {"max_episode_steps": 6, "info_counts": True}])
@pytest.mark.parametrize("env_id", EACH_GAME)
def test_minaris_own_collector_records_the_infos(env_id, options):
    env, lasts = minari.DataCollector(gym.make(env_id, **options), record_infos=True), []
    for _ in range(2):
        seen, _ = env.reset(options={"minari_autoseed": True})
        step = env.step(int(seen["action_mask"].argmin()))
        while not (step[2] or step[3]):
            step = env.step(env.unwrapped.bot_action())
        lasts.append(step[4])
    for episode, last in zip(env.create_dataset("mine/infos-v0"), lasts, strict=True):
        infos, steps = episode.infos, len(episode)
        assert {len(column) for column in infos.values()} == {steps + 1}
        assert infos["length"].tolist() == list(range(steps + 1))
        assert infos["cause"].tolist() == [b""] * steps + [last["cause"].encode()]
        assert infos["illegal_action"].nonzero()[0].tolist() == [1]
        assert (infos["result"][-1], infos["seed"][0]) == (episode.rewards.sum(), last["seed"])
