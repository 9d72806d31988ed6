from itertools import pairwise

import gymnasium as gym
import pytest

from zwar_agents.evaluation.evaluation import evaluate
from zwar_env import Game, load_level
from zwar_env.zwar.levels import CHAPTER_XP, CHAPTERS, TRIES
from zwar_env.zwar.scenario import cut_off_squares, load_scenario

LOOT = {"tobacco": 4, "tinned-food": 3, "batteries": 2, "whisky": 5}


@pytest.mark.parametrize(("number", "name"), list(enumerate(CHAPTERS)))
def test_a_chapter_is_full_size_with_the_xp_of_those_before(number, name):
    scenario = load_scenario(name)
    assert sum(map(bool, scenario.plan.ground)) >= 400
    assert cut_off_squares(scenario) == []
    heroes = Game(name, 0).snapshot()["heroes"]
    assert {name: hero["xp"] for name, hero in heroes.items()} == dict.fromkeys(
        ("cole", "kat", "sam", "victor"), CHAPTER_XP * number
    )


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_is_won_by_skill_alone(name):
    assert 0 < evaluate("scripted", name, seeds=range(30), validate=True).wins < 30
    assert evaluate("random", name, seeds=range(30)).wins == 0
    assert evaluate("passive", name, seeds=range(30)).wins == 0


def test_the_horde_is_the_hardest():
    wins = {name: evaluate("scripted", name, seeds=range(120)).wins for name in CHAPTERS}
    assert min(wins, key=wins.get) == "the-horde"


def test_escorts_do_not_shut_out_the_hero_with_the_fuel():
    corridor = {
        "map": "+-+-+-+-+-+-+-+\n|. . . . . . .|\n+-+-+-+-+-+-+-+",
        "turn_limit": 8,
        "heroes": [{"name": "sam", "at": "b1"}, {"name": "kat", "at": "d1"}],
        "objects": [{"at": "c1", "name": "fuel"}],
        "goals": [{"kind": "task", "at": "g1", "needs": "fuel"}],
    }
    game = Game(corridor, 0)
    for move in ("activate sam", "move E", "end", "end"):
        game.play(move)
    while not game.result:
        game.step(game.bot_action(seed=0))
    assert game.result == "heroes"


def chapter_starts(env, seed):
    """The position as each try begins and ends, and the episode's rewards and last info."""
    env.reset(seed=seed)
    core = env.unwrapped
    tries, rewards, ended = [], [], False
    while not ended:
        now = core.game.snapshot()
        if not tries or (now["chapter"], now["try"]) != (tries[-1][0]["chapter"], tries[-1][0]["try"]):
            tries.append([now, now])
        tries[-1][1] = now
        _, reward, ended, _, info = env.step(core.bot_action())
        rewards.append(reward)
    return tries, rewards, info


def test_the_campaign_carries_xp_and_perks():
    env = gym.make("ZWar/Campaign-v0", validate=True)
    tries, rewards, info = next(
        run for seed in range(20) if (run := chapter_starts(env, seed))[0][-1][0]["chapter"] >= 5
    )
    assert all(hero["xp"] == 0 for hero in tries[0][0]["heroes"].values())
    for (_, before), (after, _) in pairwise(tries):
        won = after["chapter"] > before["chapter"]
        assert (after["chapter"], after["try"]) == (
            (before["chapter"] + 1, 1) if won else (before["chapter"], before["try"] + 1)
        )
        for name, hero in after["heroes"].items():
            old = before["heroes"][name]
            loot = sum(LOOT[card] for card in old["loot"])
            assert hero["perks"] == old["perks"]
            assert hero["xp"] == old["xp"] + won * (CHAPTER_XP + loot)
    assert any(hero["perks"] for hero in tries[-1][0]["heroes"].values())
    assert not any(rewards[:-1])
    assert rewards[-1] == info["result"]


def test_the_campaign_is_lost_when_the_tries_run_out():
    assert [chapter.name for chapter in load_level("campaign").chapters] == list(CHAPTERS)
    for options, tries in (({}, TRIES), ({"tries": 1}, 1)):
        lost = evaluate("passive", "campaign", seeds=range(3), **options)
        assert lost.results.tolist() == [-1] * 3
        assert lost.counts["restarts"].tolist() == [tries - 1] * 3
