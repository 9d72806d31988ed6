import json

import gymnasium as gym
import numpy as np
import pytest
from scipy.stats import binomtest

from support.environments import DIRECTOR, LastLegal
from zwar_agents import evaluate, seed_list, wilson_interval
from zwar_agents.benchmark.workers.spreading import spread_evaluation
from zwar_agents.evaluation.intervals import paired_interval
from zwar_agents.session import Session
from zwar_env import Game, load_level
from zwar_env.core.seeds import EVALUATION_SEEDS, TRAINING_SEEDS
from zwar_env.replays import Replay


class Planner:
    view = "game"

    def __init__(self):
        self.episodes = 0

    def act(self, observations, games, starts):
        self.episodes += starts.sum()
        return [game.bot_action("passive") for game in observations["game"]]


@pytest.mark.parametrize(
    ("wins", "episodes", "expected"),  # the examples of Newcombe (1998)
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))],
)
def test_wilson_interval(wins, episodes, expected):
    assert wilson_interval(wins, episodes) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("wins", "episodes", "confidence"), [(3, 8, 0.95), (17, 40, 0.9), (431, 500, 0.99)])
def test_with_enough_games_the_interval_is_scipys(wins, episodes, confidence):
    wanted = binomtest(wins, episodes).proportion_ci(confidence, "wilson")
    assert wilson_interval(wins, episodes, confidence) == pytest.approx(wanted, abs=1e-12)


def test_seed_lists_are_reserved_and_share_nothing():
    first, second, last = (set(seed_list(500, seed).tolist()) for seed in (0, 1, 2**32 - 1))
    assert len(first | second | last) == 1500
    assert all(seed in EVALUATION_SEEDS for seed in first | second | last)
    assert all(seed in TRAINING_SEEDS for seed in seed_list(500, 2**32 - 1, reserved=False).tolist())


@pytest.mark.parametrize("policy", ["scripted", "random"])
def test_each_seed_ends_as_in_a_single_environment(policy):
    seeds = seed_list(11, reserved=False)
    evaluation = evaluate(policy, "first-steps", seeds=seeds, num_envs=4)
    env = gym.make("ZWar/Heroes-v0", scenario="first-steps").unwrapped
    for row, seed in enumerate(seeds):
        env.reset(options={"seeds": [seed]})
        over = False
        while not over:
            _, reward, over, _, info = env.step(env.bot_action(policy))
        assert (reward, info["cause"]) == (evaluation.results[row], evaluation.causes[row])
        assert info["length"] == evaluation.counts["length"][row]


@pytest.mark.parametrize("side", ["heroes", "director", "agent"])
def test_the_batch_size_changes_nothing(side):
    few, many = (evaluate(side=side, seeds=range(20), num_envs=size).summary() for size in (3, 256))
    assert few == many
    assert sum(sum(causes.values()) for causes in few["causes"].values()) == 20
    assert sum(few["causes"]["win"].values()) == few["wins"]


def test_a_planner_gets_games_and_their_starts():
    planner = Planner()
    planned = evaluate(planner, "first-steps", seeds=range(7), num_envs=3)
    assert planned.summary() == evaluate("passive", "first-steps", seeds=range(7)).summary()
    assert planner.episodes == 7


def test_an_illegal_action_raises():
    class Clumsy:
        view = "flat"

        def act(self, observations, games, starts):
            return np.argmin(observations["action_mask"], 1)

    with pytest.raises(ValueError, match="not legal"):
        evaluate(Clumsy(), "first-steps", seeds=[0])


def test_the_paired_interval_is_agresti_and_mins():
    # By hand: (30 - 10) / 102 = 0.19608, and 1.96 * sqrt(41 - 400 / 102) / 102 = 0.11701.
    assert paired_interval(30, 10, 100) == pytest.approx((0.07907, 0.31309), abs=1e-4)
    scripted, passive = (evaluate(bot, "first-steps", seeds=range(40)) for bot in ("scripted", "passive"))
    gain, low, high = scripted.gain_over(passive)
    assert 0 < low < gain == scripted.win_rate < high <= 1
    assert scripted.gain_over(scripted)[1] < 0 < scripted.gain_over(scripted)[2]
    with pytest.raises(ValueError, match="same seeds"):
        scripted.gain_over(evaluate("passive", "first-steps", seeds=range(1, 41)))


def test_a_policys_delegation_holds_unless_another_is_given(tmp_path):
    ties, options = ("order", "chase", "step"), {"scenario": DIRECTOR, "side": "director", "seeds": range(5)}
    policy = LastLegal("entities")
    policy.delegate = ["step", "chase", "order"]
    own, plain = evaluate(policy, **options, record=tmp_path), evaluate(LastLegal(), **options)
    assert (own.delegate, own.summary()["delegate"], plain.delegate) == (ties, list(ties), ())
    assert own.as_dict() == evaluate(LastLegal(), **options, delegate=ties).as_dict()
    assert own.as_dict() == spread_evaluation(policy, **options, workers=1).as_dict()
    assert own.as_dict() == type(own).from_dict(own.as_dict()).as_dict()
    assert plain.as_dict() == evaluate(policy, **options, delegate=[]).as_dict()
    assert own.counts["length"].sum() < plain.counts["length"].sum()
    replay = Replay.load(tmp_path / "directed-yard-0.json.gz")
    assert replay.verify() is None
    assert replay.players["director"].endswith("LastLegal, leaving order, chase, step to scripted")


def test_an_evaluation_of_a_policy_that_is_never_asked_is_refused():
    others = [kind for kind in load_level(DIRECTOR).ruleset.decisions if kind != "role"]
    with pytest.raises(ValueError, match="leaves it no decision"):
        evaluate("random", DIRECTOR, side="director", seeds=range(3), delegate=others, turn_limit=1)


def test_a_session_asks_a_policy_nothing_that_it_delegates():
    policy = LastLegal("game")
    policy.delegate = "activate"
    session = Session(Game(DIRECTOR, 0, log=True), {"director": "scripted"}, others=policy)
    while session.advance():
        pass
    asked = {seen["game"][0].decision for seen, *_ in policy.calls}
    assert "action" in asked
    assert "activate" not in asked


def test_the_command_says_what_was_delegated(zwar):
    line = [
        "eval",
        "--side",
        "director",
        "--policy",
        "random",
        "--episodes",
        3,
        "--turn-limit",
        2,
        "--workers",
        1,
    ]
    told = json.loads(zwar(*line, "--json", "--delegate", "Step,chase", "order")[1])
    same_games = evaluate(
        "random", side="director", seeds=seed_list(3), turn_limit=2, delegate=told["delegate"]
    )
    assert (told["delegate"], told["means"]) == (["order", "chase", "step"], same_games.summary()["means"])
    assert "against scripted, leaving step to scripted" in zwar(*line, "--delegate", "step")[1]
    assert "did you mean 'step'" in zwar(*line, "--delegate", "stepp")[2]
    assert "leave out --delegate" in zwar("eval", "--suite", "director", "--delegate", "step")[2]
