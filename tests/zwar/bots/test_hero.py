import gymnasium as gym
import pytest

import zwar_env
from support.positions import position
from support.random_games import kitchen_sink


def wins(bot, scenario, episodes=128):
    envs = gym.make_vec("ZWar/Heroes-v0", num_envs=64, scenario=scenario, on_illegal="raise", validate=True)
    envs.reset(options={"seeds": list(range(episodes))})
    total = 0
    while not envs.finished.all():
        total += (envs.step(envs.bot_actions(bot))[1] > 0).sum()
    return total / episodes


def choice(game):
    return game.action_name(game.bot_action("scripted"))


@pytest.mark.parametrize("scenario", ["first-steps", "supply-run"])
def test_the_scripted_heroes_mostly_win_and_the_others_do_not(scenario):
    assert wins("scripted", scenario) > 0.5
    assert wins("random", scenario) == wins("passive", scenario) == 0


def test_every_bot_plays_only_legal_moves_in_odd_scenarios():
    for seed in range(12):
        for bot in ("random", "passive", "scripted"):
            game = zwar_env.Game(kitchen_sink(seed, "coop"), seed, validate=True)
            while game.result is None:
                game.step(game.bot_action(bot, seed))
            assert game.turn >= 1


def test_passive_ends_and_passes():
    game = position("S . . <")
    assert game.action_name(game.bot_action("passive")) == "end"


def test_a_grappler_comes_before_a_zombie_further_off():
    assert choice(position("K S . . <", "activate kat", sam={"grapplers": 1})) == "execute b1"


def test_a_badly_bitten_hero_uses_a_med_pack():
    assert choice(position("S .", sam={"kit": ["medpack"], "stage": 3})) == "use medpack"


def test_a_hero_with_nothing_to_do_watches_the_infected():
    game = position("S . . . . . . . . . . . . <", sam={"kit": ["shotgun"]})
    assert choice(game) == "alert E"
