"""The event log in the environments, and the text wrapper."""

import pickle

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import zwar_env
from support.played import Opinionated
from zwar_env import Game, IllegalMove, TextWrapper
from zwar_env.envs.move_parser import read_move
from zwar_env.replays import Replay

SIDES = [
    ("ZWar/Heroes-v0", {"scenario": "first-steps", "seats": ["kat"], "teammates": ["random", "scripted"]}),
    ("ZWar/Director-v0", {"opponent": "random"}),
    ("ZWar/AgentZ-v0", {"opponent": ["scripted", Opinionated()]}),
    ("ZWar/Heroes-v0", {"scenario": "generated", "size": "small"}),
]


@pytest.mark.parametrize("mode", gym.vector.AutoresetMode)
@pytest.mark.parametrize(("name", "options"), SIDES)
def test_a_batch_plays_the_same_games_with_the_log_which_follows_them(name, options, mode):
    options = options | {"autoreset_mode": mode, "max_episode_steps": 11}
    plain, logged = (gym.make_vec(name, 2, log=log, **options) for log in (False, True))
    plain.reset(seed=1)
    logged.reset(seed=1)
    for step in range(30):
        actions = plain.sample_actions()
        ended = np.logical_or(*plain.step(actions)[2:4])
        logged.step(actions)
        if ended.any() and mode == gym.vector.AutoresetMode.DISABLED:
            plain.reset(options={"reset_mask": ended})
            logged.reset(options={"reset_mask": ended})
        if step == 15:
            logged = pickle.loads(pickle.dumps(logged))
        for index in range(2):
            assert logged.game(index).snapshot() == plain.game(index).snapshot()
            assert logged.runner.batch.position(index).snapshot() == plain.game(index).snapshot()
    assert Replay.of(logged.game(0)).verify() is None


def test_without_the_log_a_copy_refuses_to_give_its_dice():
    env = gym.make("ZWar/AgentZ-v0")
    env.reset(seed=0)
    for game in (env.unwrapped.game, pickle.loads(pickle.dumps(env.unwrapped.game.clone()))):
        with pytest.raises(RuntimeError, match="log=True"):
            game.chance_history()


@pytest.mark.filterwarnings("ignore:an action that the mask forbids")
@pytest.mark.parametrize(("on_illegal", "told"), [("fallback", "Sam acts"), ("forfeit", "Sam forfeits")])
def test_the_log_follows_an_illegal_action(on_illegal, told):
    env = gym.make("ZWar/Heroes-v0", scenario="first-steps", log=True, on_illegal=on_illegal).unwrapped
    env.reset(seed=0)
    env.step(0)
    assert env.game.events[2].startswith(told)
    assert env.game.snapshot() == env.runner.batch.position(0).snapshot()


def test_the_log_goes_on_from_a_given_position():
    game = Game("first-steps", 0, dice=[], log=True)
    game.play("activate sam")
    env = zwar_env.aec_env(scenario="first-steps", log=True).unwrapped
    env.reset(options={"game": game})
    env.step(game.action_ids("aim i5")[0])
    assert env.game.events[:3] == game.events
    assert env.game.events[3].startswith("Sam aims at i5: ")
    assert env.game.snapshot() == env.runner.batch.position(0).snapshot()


LEGAL = ["move N", "move NE", "fire e4", "fire e4#2", "end", "give kat medpack", "use medpack", "place c4@2"]


@pytest.mark.parametrize(
    ("reply", "move"),
    [
        ("  MOVE   ne\n", "move NE"),
        ("I think I should `fire e4`.", "fire e4"),
        ("Best to fire at e4!", "fire e4"),
        ("Let's move north-east, away from it", "move NE"),
        ("fire e4#2", "fire e4#2"),
        ("place c4@2.", "place c4@2"),
        ("I could move N or fire e4.\n**Move:** end", "end"),
        ("Move: end\nOn reflection no.\nFinal answer: 'use medpack'", "use medpack"),
        ("move N? No: <move>give kat medpack</move>", "give kat medpack"),
        ("I will fire e44", "fire e44"),
        ("My friend's weekend ended", None),
        ("", None),
    ],
)
def test_a_move_is_found_in_prose(reply, move):
    assert read_move(reply, LEGAL) == move


@pytest.mark.parametrize("reply", ["move N or move NE", "I will fire e9 to end this"])
def test_a_reply_with_two_moves_is_not_guessed_at(reply):
    with pytest.raises(IllegalMove, match="several moves"):
        read_move(reply, LEGAL)


def text_env(name="ZWar/Heroes-v0", scenario="first-steps", **options):
    return TextWrapper(gym.make(name, scenario=scenario, log=True, on_illegal="raise"), **options)


@pytest.mark.filterwarnings("ignore:.*different from the unwrapped")
def test_the_text_wrapper_passes_gymnasiums_checks():
    check_env(text_env(), skip_render_check=True)


def test_a_whole_game_in_text():
    env = text_env()
    text, info = env.reset(seed=2)
    assert "goal store-room: `search` the room" in text
    assert "zombie at i5 (facing W)" in text
    over, story = False, ""
    while not over:
        assert text in env.observation_space
        assert all(move in text for move in info["legal_moves"])
        game = env.unwrapped.game
        bot = game.bot_action(seed=0)
        move = next(move for move in info["legal_moves"] if game.action_ids(move)[0] == bot)
        text, reward, over, _, info = env.step(f"There is much to weigh.\nMove: {move}")
        assert "invalid_move" not in info
        story += text
    assert reward == info["result"] != 0
    assert all(event in story for event in env.unwrapped.game.events[2:])


def test_a_wrong_reply_is_explained_and_changes_nothing_until_patience_ends():
    env = text_env(patience=3)
    env.reset(seed=0)
    env.step("activate sam")
    before = env.unwrapped.game.snapshot()
    text, reward, _, _, info = env.step("I would like to move W now")
    assert text.startswith("Nothing was played: 'move w' is not legal: ")
    assert (reward, info["invalid_move"] in text) == (0, True)
    text = env.step("fïre i5")[0]
    assert "did you mean 'fire i5'?" in text
    assert text in env.observation_space
    assert env.unwrapped.game.snapshot() == before
    assert env.step("")[0].startswith("Too many wrong replies, so `end` was played")
    assert env.unwrapped.seat == "kat"


def test_the_text_shows_only_the_seats_own_hand():
    director = text_env("ZWar/Director-v0", "hold-out")
    assert "\nhand: " in director.reset(seed=0)[0]
    heroes = text_env(scenario="hold-out")
    text = heroes.reset(seed=0)[0]
    assert not any(card in text for card in heroes.unwrapped.game.snapshot("director")["hand"])


def test_the_text_wrapper_asks_for_the_log():
    with pytest.raises(ValueError, match="log=True"):
        TextWrapper(gym.make("ZWar/Heroes-v0"))
