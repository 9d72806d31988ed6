from types import SimpleNamespace

import numpy as np
import pytest

import zwar_env
from support.environments import VIEWS, LastLegal, batch, episode, rollout, row, same, single, wait_action
from zwar_env.game import players as policies


def test_a_policy_is_called_once_for_all_the_games_that_wait_on_it():
    together, alone = LastLegal(), [LastLegal() for _ in range(10)]
    env = batch("director", 10, opponent=together)
    env.reset(seed=list(range(10)))
    for seed, policy in enumerate(alone):
        single("director", opponent=policy).reset(seed=seed)
    assert len(together.calls) == max(len(policy.calls) for policy in alone)
    for game, policy in enumerate(alone):
        seen = [row(call[0], call[1] == game) for call in together.calls if game in call[1]]
        assert same(seen, [call[0] for call in policy.calls])


def test_a_policy_plays_what_a_caller_in_its_seat_would():
    policy = LastLegal()
    env = single("agent", seats=["jack"], opponent=policy)
    steps = episode(env, options={"seeds": [9]})
    table = zwar_env.aec_env(env.unwrapped.game.level)
    table.reset(options={"seeds": [9]})
    actions, calls = iter(step[0] for step in steps), iter(policy.calls)
    while not any(table.terminations.values()):
        if table.agent_selection == "agent_0":
            table.step(next(actions))
        else:
            observation = table.observe("agent_1")
            assert same(observation, row(next(calls)[0], 0))
            table.step(np.flatnonzero(observation["action_mask"])[-1])
    assert table.game.snapshot() == env.unwrapped.game.snapshot()


def test_starts_marks_a_policys_first_decision_of_each_episode():
    policy = LastLegal()
    env = single("director", opponent=policy)
    for seed in range(4):
        policy.calls.clear()
        episode(env, options={"seeds": [seed]})
        assert [call[2].item() for call in policy.calls] == [True] + [False] * (len(policy.calls) - 1)
        assert len(policy.calls) > 1


@pytest.mark.parametrize("view", VIEWS)
def test_a_policy_gets_its_own_view(view):
    policy = LastLegal(view)
    episode(single(seats=["kat"], teammates=policy, view="flat"), seed=0)
    space = single(view=view).observation_space
    assert policy.calls
    assert all(row(call[0], 0) in space for call in policy.calls)


def test_a_planner_gets_games_with_the_dice_redrawn():
    policy = LastLegal("game")
    env = single("agent", seats=["jack"], opponent=policy)
    assert same(episode(env, seed=0), episode(single("agent", seats=["jack"], opponent=LastLegal()), seed=0))
    for observations, *_ in policy.calls:
        game = observations["game"][0]
        assert game.snapshot()["seat"] == "han"
        assert same(game.action_mask(), observations["action_mask"][0])


def test_each_episode_draws_one_of_a_list_of_opponents():
    policy = LastLegal()
    env = single("director", opponent=["passive", policy])
    drawn = set()
    for seed in range(16):
        policy.calls.clear()
        opponent = episode(env, options={"seeds": [seed]})[-1][-1]["opponent"]
        assert bool(policy.calls) == (opponent == 1)
        drawn.add(opponent)
    assert drawn == {0, 1}


def test_new_players_take_over_at_the_next_episode():
    old, new = LastLegal(), LastLegal()
    env = batch("agent", 4, opponent=old)
    env.reset(seed=0)
    env.set_players(opponent=new)
    rollout(env, 300)
    assert new.calls[0][2].all()
    old.calls.clear()
    rollout(env, 30)
    assert not old.calls


def test_a_policy_that_fails_leaves_a_batch_that_asks_for_a_reset():
    class Faulty(LastLegal):
        answer = None

        def act(self, observations, games, starts):
            return super().act(observations, games, starts) if self.answer is None else self.answer(games)

    policy = Faulty()
    env = batch("agent", opponent=policy)
    faults = [
        (zwar_env.IllegalMove, lambda games: np.full(len(games), wait_action())),
        (ValueError, lambda games: np.zeros(len(games) + 1, int)),
        (RuntimeError, lambda games: env.step([0] * 8)),
        (RuntimeError, lambda games: env.close()),
    ]
    for error, answer in faults:
        policy.answer = None
        env.reset(seed=0)
        policy.answer = answer
        with pytest.raises(error):
            rollout(env, 50)
        with pytest.raises(RuntimeError, match="reset every game"):
            env.step([0] * 8)


def test_other_names_go_to_the_resolvers(monkeypatch, tmp_path):
    asked, policy = [], LastLegal()

    def resolver(name, *, level, side):
        asked.append((name, level.name, side))
        return policy if name.endswith(".ours") else None

    monkeypatch.setattr(policies, "_resolvers", [])
    monkeypatch.setattr(policies, "entry_points", lambda group: [SimpleNamespace(load=lambda: resolver)])
    episode(single("director", opponent=tmp_path / "model.ours"), seed=0)
    assert asked == [(str(tmp_path / "model.ours"), "directed-yard", "heroes")]
    assert policy.calls
    with pytest.raises(ValueError, match="no bot or policy is called 'nobody'"):
        single(opponent="nobody")
    zwar_env.register_policy_resolver(lambda name, level, side: policy)
    assert episode(single("agent", opponent="nobody"), seed=0)[-1][3]
