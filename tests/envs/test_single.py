import copy
import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import zwar_env
from support.environments import (
    AGENT_Z,
    COOP,
    DIRECTOR,
    SIDES,
    VIEWS,
    episode,
    result_for,
    same,
    single,
    wait_action,
)
from zwar_env.core.seeds import EVALUATION_SEEDS, TRAINING_SEEDS, evaluation_seeds


@pytest.mark.filterwarnings("error", "ignore:an action that the mask forbids")
@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("side", SIDES)
def test_gymnasium_accepts_it_and_observations_stay_in_their_space(side, view):
    check_env(single(side, view=view, on_illegal="fallback").unwrapped)
    env = single(side, view=view, validate=True)
    assert all(step[1] in env.observation_space for step in episode(env, seed=1))


@pytest.mark.parametrize("name", ["Heroes", "Director", "AgentZ", "Campaign"])
def test_every_id_plays_its_default_scenario(name):
    info = episode(gym.make(f"ZWar/{name}-v0", on_illegal="raise"), seed=0)[-1][-1]
    assert info["result"] in (-1, 0, 1)
    assert info["turn"] >= 1


def test_the_views_have_the_keys_of_their_names():
    layout = zwar_env.observation_layout(COOP)
    local, board, flat, entities = (single(view=view).reset(seed=3)[0] for view in VIEWS)
    assert set(local) == {"observation", "features", "action_mask"}
    assert set(board) == set(flat) == set(entities) == {"observation", "action_mask"}
    assert local["observation"].shape == (len(layout.planes), 13, 13)
    assert board["observation"].shape[1:] == (4, 7)
    assert (entities["observation"].dtype, entities["observation"].shape) == (
        np.int8,
        (layout.entities.size,),
    )
    scaled = local["observation"] / np.reshape(layout.plane_highs, (-1, 1, 1))
    assert np.allclose(flat["observation"], np.concatenate([scaled.ravel(), local["features"]]))


@pytest.mark.parametrize("side", SIDES)
def test_the_reward_is_the_engines_result_and_the_last_info_tells_of_it(side):
    env = single(side)
    for seed in range(15):
        steps = episode(env, seed)
        info, snapshot = steps[-1][-1], env.unwrapped.game.snapshot()
        assert sum(step[2] for step in steps) == info["result"] == result_for(snapshot, info["seat"])
        assert info["is_success"] is (info["result"] == 1)
        assert (info["turn"], info["length"]) == (snapshot["turn"], len(steps))
        assert info["cause"] in env.unwrapped.game.level.ruleset.causes
        assert not any(step[-1] for step in steps[:-1])
        assert list(np.flatnonzero(steps[-1][1]["action_mask"])) == [wait_action()]


def test_the_seed_in_the_last_info_and_the_actions_reproduce_the_game():
    env = single()
    steps = episode(env, seed=5)
    game = zwar_env.Game(COOP, seed=steps[-1][-1]["seed"])
    for action, *_ in steps:
        while game.legal_moves() == ["end"]:  # only a Game waits for this
            game.play("end")
        game.step(action)
    while game.legal_moves() == ["end"]:
        game.play("end")
    assert game.snapshot() == env.unwrapped.game.snapshot()


def test_runs_share_no_episode_and_keep_out_of_the_evaluation_range():
    env = single()
    seeds = [episode(env, run if turn == 0 else None)[-1][-1]["seed"] for run in (0, 1) for turn in range(20)]
    assert len(set(seeds)) == 40
    assert all(seed in TRAINING_SEEDS for seed in seeds)
    assert TRAINING_SEEDS.stop <= EVALUATION_SEEDS.start
    assert evaluation_seeds(3, 5).tolist() == list(EVALUATION_SEEDS[5:8])
    assert episode(env, options={"seeds": evaluation_seeds(1)})[-1][-1]["seed"] == EVALUATION_SEEDS[0]
    assert episode(env)[-1][-1]["seed"] in TRAINING_SEEDS


def test_the_mask_is_the_games_and_action_masks_agrees():
    env = single()
    observation, _ = env.reset(seed=0)
    assert same(observation["action_mask"], env.unwrapped.game.action_mask())
    assert same(observation["action_mask"], env.get_wrapper_attr("action_masks")())


def test_one_seat_sees_only_its_own_decisions():
    env = single(seats=["kat"], teammates="random")
    env.reset(seed=0)
    asked = set()
    for _ in range(200):
        asked.add(env.unwrapped.game.snapshot()["seat"])
        if env.step(env.unwrapped.sample_action())[2]:
            env.reset()
    assert asked == {"kat"}


def test_the_learners_agent_is_drawn_for_each_episode_unless_it_is_named():
    def seats(env):
        return {episode(env, seed)[-1][-1]["seat"] for seed in range(12)}

    assert seats(single("agent")) == {"jack", "han"}
    assert seats(single("agent", seats=["jack"])) == {"jack"}
    assert seats(single("agent", seats="agent_1")) == {"han"}


def test_an_episode_begins_from_any_position_and_leaves_it_alone():
    game = zwar_env.Game(COOP | {"name": "elsewhere", "turn_limit": 3}, seed=4)
    game.play(game.legal_moves()[0])
    before = game.snapshot()
    env = single()
    observation, _ = env.reset(seed=0, options={"game": game})
    assert env.unwrapped.game.snapshot() == before
    assert same(observation["action_mask"], game.action_mask())
    assert episode(env, options={"game": game})[-1][-1]["turn"] <= 4
    assert game.snapshot() == before
    with pytest.raises(ValueError, match="over"):
        env.reset(options={"game": env.unwrapped.game})
    assert episode(env)[-1][-1]["scenario"] == "yard"


def test_a_position_on_a_larger_board_needs_a_view_that_it_fits():
    game = zwar_env.Game("supply-run", seed=0)
    assert episode(single(validate=True), options={"game": game})[-1][3]
    with pytest.raises(ValueError, match="too large"):
        single(view="board").reset(options={"game": game})


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("side", SIDES)
def test_a_copy_in_mid_play_goes_on_alike(side, clone):
    def play(env, steps):
        results = []
        for _ in range(steps):
            results.append(env.step(env.unwrapped.sample_action()))
            if results[-1][2]:
                results.append(env.reset())
        return results

    env = single(side, shaping=0.5, opponent="scripted" if side == "heroes" else "random")
    env.reset(seed=2)
    play(env, 7)
    assert same(play(clone(env), 120), play(env, 120))


def test_an_illegal_action_is_replaced_flagged_and_warned_of_once():
    env = single(on_illegal="fallback")
    env.reset(seed=0)
    with pytest.warns(UserWarning, match="mask forbids") as caught:
        steps = [env.step(wait_action()) for _ in range(2)]
    assert len(caught) == 1
    assert all(step[4]["illegal_action"] for step in steps)
    assert any(env.step(wait_action())[2] for _ in range(300)), "the stand-in must make progress"


def test_an_illegal_action_can_raise_and_change_nothing():
    env = single()
    env.reset(seed=0)
    before = env.unwrapped.game.snapshot()
    with pytest.raises(zwar_env.IllegalMove, match="wait"):
        env.step(wait_action())
    assert env.unwrapped.game.snapshot() == before
    assert env.step(env.unwrapped.sample_action())[0] in env.observation_space


@pytest.mark.filterwarnings("ignore:an action that the mask forbids")
@pytest.mark.parametrize("side", SIDES)
def test_an_illegal_action_can_forfeit(side):
    env = single(side, on_illegal="forfeit")
    env.reset(seed=0)
    _, reward, terminated, _, info = env.step(wait_action())
    assert (reward, terminated, info["illegal_action"]) == (-1, True, True)


@pytest.mark.parametrize("action", [-1, 10**6, 10**30, 1.0, float("nan"), "end", None, [1, 2]])
def test_what_is_no_action_always_raises(action):
    env = single(on_illegal="fallback").unwrapped
    env.reset(seed=0)
    with pytest.raises((TypeError, ValueError), match="an action must"):
        env.step(action)


def test_a_step_needs_a_running_episode():
    env = single().unwrapped
    with pytest.raises(ResetNeeded):
        env.step(0)
    episode(env, seed=0)
    with pytest.raises(ResetNeeded, match="over"):
        env.step(0)
    env.close()
    env.close()
    for call in (env.reset, env.action_masks, lambda: env.step(0), lambda: env.game):
        with pytest.raises(RuntimeError, match="closed"):
            call()


@pytest.mark.parametrize(
    ("side", "options", "message"),
    [
        ("heroes", {"view": "lokal"}, "view must be"),
        ("heroes", {"seats": ["kta"]}, "did you mean 'kat'"),
        ("heroes", {"seats": []}, "at least one"),
        ("heroes", {"teammates": "scirpted"}, "did you mean 'scripted'"),
        ("heroes", {"opponent": []}, "not be empty"),
        ("heroes", {"opponent": 3}, "`view` and `act`"),
        ("heroes", {"on_illegal": "ignore"}, "on_illegal must be"),
        ("heroes", {"gamma": 2}, "gamma"),
        ("heroes", {"num_threads": 0}, "num_threads"),
        ("heroes", {"shapping": 1}, "shapping"),
        ("heroes", {"scenario": AGENT_Z}, "no seat on the side 'heroes'"),
        ("director", {"scenario": COOP}, "no seat on the side 'director'"),
        ("director", {"scenario": DIRECTOR, "seats": ["sam"]}, "cannot take the seat 'sam'"),
        ("agent", {"seats": ["jack", "han"]}, "rivals"),
    ],
)
def test_a_wrong_option_is_named(side, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        single(side, **options)


def test_counts_can_come_with_every_step():
    steps = episode(single(info_counts=True), seed=0)
    turns = [step[-1]["turn"] for step in steps]
    assert turns == sorted(turns)
    assert turns[0] == 1 < turns[-1]


def test_the_picture_is_the_learners():
    env = single("director", render_mode="ansi")
    env.reset(seed=0)
    assert env.render() == env.unwrapped.game.render("director")


def test_the_environments_import_no_torch_and_no_agents():
    code = (
        "import sys, gymnasium, zwar_env; gymnasium.make('ZWar/Heroes-v0').reset();"
        "zwar_env.aec_env().reset();"
        "assert not {'torch', 'zwar_agents', 'stable_baselines3'} & set(sys.modules);"
        "sys.modules['stable_baselines3'] = None; zwar_env.sb3_vec_env()"
    )
    root = Path(zwar_env.__file__).parents[1]
    run = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True)
    assert '`train` extra: in the clone, pip install ".[train]"' in run.stderr.splitlines()[-1]


def test_an_unbuilt_clone_says_so(tmp_path):
    (tmp_path / "zwar_env" / "core").mkdir(parents=True)
    (tmp_path / "zwar_env" / "core" / "__init__.py").touch()
    (tmp_path / "zwar_env" / "__init__.py").write_text(Path(zwar_env.__file__).read_text())
    run = subprocess.run(
        [sys.executable, "-c", "import zwar_env"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "has not been compiled" in run.stderr


def test_the_environments_need_no_package_of_any_extra():
    """Gymnasium itself imports some of these, in modules that only its own extras are meant for."""
    absent = ["array_api_compat", "PIL", "pygame", "torch", "matplotlib", "moviepy", "filelock", "jax"]
    program = (
        f"import sys; sys.modules.update(dict.fromkeys({absent})); import gymnasium as gym, zwar_env;"
        "gym.make('ZWar/Heroes-v0').reset(); gym.make_vec('ZWar/AgentZ-v0', opponent='pretrained').reset();"
        "zwar_env.aec_env().reset()"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
