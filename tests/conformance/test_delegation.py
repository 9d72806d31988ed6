"""`delegate`, for every game: the side's bot takes some kinds of the caller's decisions."""

import pickle
from collections import Counter
from contextlib import closing
from functools import cache
from pathlib import Path

import gymnasium as gym
import pytest

import zwar_env
from support.environments import LastLegal, rollout, same
from zwar_env.envs.registry import BUILT_IN, env_id_for

GAMES = 3


def batch(side, mission, **options):
    options |= {"scenario": mission, "side": side, "on_illegal": "raise", "validate": True}
    env = gym.make_vec(env_id_for(mission, side), GAMES, shaping=1.0, max_episode_steps=25, **options)
    env.reset(seed=0)
    return env


def kinds_met(env, steps):
    met = Counter()
    for _ in range(steps):
        met.update(filter(None, (env.game(game).decision for game in range(GAMES))))
        env.step(env.sample_actions())
    return met


@cache
def delegable(side, mission):
    """All that the side meets but its commonest kind, or None if that is all."""
    return [kind for kind, _ in kinds_met(batch(side, mission), 60).most_common()[1:]] or None


def test_the_caller_is_asked_no_delegated_kind(subject):
    for side, mission in subject.sides.items():
        met = kinds_met(batch(side, mission, delegate=(kinds := delegable(side, mission))), 60)
        assert met
        assert met.keys().isdisjoint(kinds or ())


def test_the_log_threads_advice_and_a_pickle_change_no_game(subject):
    for side, mission in subject.sides.items():
        options = {"delegate": delegable(side, mission)}
        plain, logged = batch(side, mission, **options), batch(side, mission, log=True, **options)
        with closing(batch(side, mission, num_threads=2, **options)) as advised:
            for step in range(40):
                advised.bot_actions("random")
                if step == 10:
                    plain, logged = pickle.loads(pickle.dumps((plain, logged)))
                expected = plain.step(actions := plain.sample_actions())
                assert same(expected, logged.step(actions))
                assert same(expected, advised.step(actions))
                assert logged.game(0).snapshot() == plain.game(0).snapshot()


def test_a_policy_is_asked_none_of_its_own_delegated_kinds(subject):
    for side, mission in subject.sides.items():
        seats = zwar_env.load_level(mission).seats
        others = [seat.name for seat in seats if seat.team != next(s for s in seats if s.side == side).team]
        if not others:
            continue
        policy, logged = LastLegal("game"), LastLegal("game")
        policy.delegate = logged.delegate = kinds = delegable(side, mission)
        envs = [
            zwar_env.all_seats_vec_env(mission, GAMES, seats=others, opponent=player, log=player is logged)
            for player in (policy, logged)
        ]
        for env in envs:
            env.reset(seed=0)
        assert same(*(rollout(env, 60) for env in envs))
        asked = {game.decision for seen, *_ in policy.calls for game in seen["game"]}
        assert asked
        assert asked.isdisjoint(kinds or ())
        assert same([call[1:] for call in policy.calls], [call[1:] for call in logged.calls])


def test_a_start_plays_on_through_a_delegated_decision(subject):
    kinds = subject.positions()[0].level.ruleset.decisions
    for game in subject.positions()[::3] if len(kinds) > 1 else ():
        env = zwar_env.aec_env(game.level, delegate=game.decision, log=True)
        env.reset(seed=0, options={"game": game})
        assert env.game.decision != game.decision
        assert env.game.snapshot() == env.runner.batch.position(0).snapshot()


def test_mistakes_are_named(subject):
    mission = subject.missions[0]
    kinds = zwar_env.load_level(mission).ruleset.decisions
    with pytest.raises(ValueError, match=f"did you mean '{kinds[0]}'. Its kinds are {', '.join(kinds)}$"):
        zwar_env.aec_env(mission, delegate=kinds[0] + "s")
    with pytest.raises(ValueError, match="leaves the learner none"):
        zwar_env.aec_env(mission, delegate=kinds)


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_docs_list_every_kind(name):
    kinds = zwar_env.load_level(zwar_env.scenarios(name)[0]).ruleset.decisions
    page = (Path(__file__).parents[2] / "docs/environments.md").read_text("utf-8")
    assert f"| {', '.join(f'`{kind}`' for kind in kinds)} |" in page
