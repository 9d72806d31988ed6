"""`delegate` on each interface. tests/conformance/test_delegation.py has what holds for every game."""

import numpy as np
import pytest

import zwar_env
from support.environments import DIRECTOR, LastLegal, batch, episode, same, single
from zwar_env.game.delegation import read_kinds

TIES = ("order", "chase", "step")
RULESET = zwar_env.load_level(DIRECTOR).ruleset


@pytest.mark.parametrize(
    "typed",
    [
        ["step", "chase", "order"],
        "step,chase,order",
        " Step, CHASE order,",
        {"step chase", "order"},
        np.array(TIES),
    ],
)
def test_kinds_are_read_as_people_type_them(typed):
    assert read_kinds(typed, RULESET) == TIES


def test_one_kind_none_and_no_kind_at_all():
    assert (
        read_kinds("Director card", RULESET) == read_kinds(["director_card"], RULESET) == ("director-card",)
    )
    assert read_kinds(None, RULESET) == read_kinds("", RULESET) == ()
    for wrong in (True, [1], b"step"):
        with pytest.raises(TypeError, match="delegate must be a kind of decision"):
            single("director", delegate=wrong)


def test_the_bot_plays_what_it_would_advise_and_its_steps_are_not_counted():
    for seed in range(4):
        env, plain = single("director", delegate=TIES, shaping=1.0), single("director", shaping=1.0)
        steps = episode(env, options={"seeds": [seed]})
        plain.reset(options={"seeds": [seed]})
        game, ties = plain.unwrapped, 0
        while game.game.decision in TIES:
            plain.step(game.bot_action())
        for action, observation, reward, *_ in steps:
            seen, earned, *_, info = plain.step(action)
            while game.game.decision in TIES:
                seen, more, *_, info = plain.step(game.bot_action())
                earned, ties = earned + more, ties + 1
            assert same(seen, observation)
            assert earned == pytest.approx(reward, abs=1e-5)
        assert steps[-1][-1]["length"] == len(steps) <= info["length"] - ties
        assert ties


def test_gamma_applies_once_for_each_of_the_callers_steps():
    gamma, sums = 0.9, set()
    env = single("director", delegate=TIES, shaping=1.0, gamma=gamma)
    for seed in range(4):  # each plays the same episode another way
        env.reset(options={"seeds": [5]})
        env.action_space.seed(seed)
        rewards, info = [], {}
        while not info:
            _, reward, *_, info = env.step(
                env.action_space.sample(env.unwrapped.action_masks().astype(np.int8))
            )
            rewards.append(reward)
        rewards[-1] -= info["result"]
        sums.add(sum(reward * gamma**step for step, reward in enumerate(rewards)))
    assert max(sums) - min(sums) < 1e-5  # minus the first potential


@pytest.mark.parametrize("make", [zwar_env.aec_env, zwar_env.parallel_env])
def test_pettingzoo_delegates_for_every_seat(make):
    env = make(DIRECTOR, delegate=["activate", *TIES])
    env.reset(seed=0)
    seats = set()
    while env.game.result is None:
        assert env.game.decision not in ("activate", *TIES)
        seats.add(env.game.seat)
        env.step(env.sample_action() if make is zwar_env.aec_env else {env.to_act: env.sample_action()})
    assert seats == {"sam", "kat", "director"}


def test_sb3_delegates():
    env = zwar_env.sb3_vec_env("ZWar/Director-v0", 4, seed=0, scenario=DIRECTOR, delegate=TIES)
    env.reset()
    for _ in range(30):
        assert not any(game.decision in TIES for game in env.get_attr("game"))
        env.step(env.sample_actions())


def test_a_written_move_ends_where_its_second_half_is_delegated():
    armed = DIRECTOR | {"heroes": [{"name": "sam", "at": "a3"}, {"name": "kat", "at": "b3"}]}
    env = zwar_env.TextWrapper(single(scenario=armed, delegate="card", log=True))
    halves = 0
    _, info = env.reset(seed=0)
    for _ in range(12):
        game, before = env.unwrapped.game, env.unwrapped.runner.batch.facts_so_far(0)[0]
        move = max(info["legal_moves"], key=lambda move: len(game.action_ids(move)))
        halves += len(game.action_ids(move)) > 1
        _, _, over, _, info = env.step(move)
        assert env.unwrapped.runner.batch.facts_so_far(0)[0] == before + 1
        if over:
            break
    assert halves


def test_a_caller_with_no_decision_left_is_told_after_one_games_episodes():
    others = [kind for kind in RULESET.decisions if kind != "role"]
    env = batch("director", 64, scenario=DIRECTOR | {"turn_limit": 1}, delegate=others)
    with pytest.raises(ValueError, match=r"1000 episodes in a row .* delegate \(activate, .* no decision"):
        env.reset(seed=0)
    assert sum(env.runner.batch.episode(game)[0] for game in range(64)) < 1500


def test_a_rare_decision_is_found_in_every_game_as_in_a_single_one():
    options = {"delegate": [kind for kind in RULESET.decisions if kind != "victim"]}
    options["scenario"] = DIRECTOR | {"turn_limit": 1, "director_hand": 1}
    env = batch("director", 6, **options)
    env.reset(seed=list(range(6)))
    assert max(env.runner.batch.episode(game)[0] for game in range(6)) > 5
    for seed in range(6):
        (one := single("director", **options)).reset(seed=seed)
        assert one.unwrapped.game.snapshot() == env.game(seed).snapshot()
        assert env.game(seed).decision == "victim"


def test_a_policys_attribute_is_checked_if_it_is_text():
    policy = LastLegal()
    policy.delegate = "stepp"
    with pytest.raises(ValueError, match=r"a policy's delegate: .* did you mean 'step'"):
        single("against-director", opponent=policy)
    policy.delegate = LastLegal()  # as in a wrapper
    assert same(*(episode(single("against-director", opponent=one), seed=0) for one in (policy, LastLegal())))
