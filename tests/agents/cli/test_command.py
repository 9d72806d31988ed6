import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import get_type_hints

import pytest

from zwar_agents import evaluate, seed_list
from zwar_agents.cli import COMMANDS, parse
from zwar_agents.training.config import TrainConfig, read_config
from zwar_env import __version__, scenarios

ROOT = Path(__file__).parents[3]
FIRST_LEGAL = """
class FirstLegal:
    view = "local"
    def act(self, observations, games, starts):
        return observations["action_mask"].argmax(1)
instance = FirstLegal()
number = 3
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "my_policies.py").write_text(FIRST_LEGAL)
    (tmp_path / "bad.toml").write_text('map = "+-+\\n|?|\\n+-+"')
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path


def test_eval_prints_one_json_object(zwar):
    status, out, _ = zwar("eval", "--scenario", "first-steps", "--episodes", 30, "--seed", 4, "--json")
    assert status == 0
    assert (
        json.loads(out).items()
        >= evaluate("scripted", "first-steps", seeds=seed_list(30, 4)).summary().items()
    )


def test_eval_says_who_played(zwar):
    line = ["eval", "--scenario", "first-steps", "--episodes", 2, "--seats", "sam", "--teammates", "random"]
    assert zwar(*line)[1].startswith("scripted as heroes in first-steps, with random\n")
    assert zwar(*line[:5], "--directors-cut")[1].startswith(
        "scripted as heroes in first-steps, against scripted\n"
    )
    said = json.loads(zwar(*line, "--seed", 3, "--json")[1])
    assert [said[key] for key in ("seats", "teammates", "opponent", "options", "seed_list")] == [
        ["sam"],
        ["random"],
        ["scripted"],
        {},
        3,
    ]
    assert said["versions"] == {"zwar_env": __version__, "game": "z-war-one", "rules_version": 2}


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--turn-limit 2 --xp 50", {"turn_limit": 2, "xp": 50}),
        ("--perks kat=kip-up kat=dodgy", {"perks": {"kat": ["kip-up", "dodgy"]}}),
        ("--seats kat --teammates passive", {"seats": ["kat"], "teammates": "passive"}),
        (
            "--side director --scenario supply-run --directors-cut --opponent random",
            {"side": "director", "scenario": "supply-run", "directors_cut": True, "opponent": "random"},
        ),
        (
            "--side agent --scenario hunter-and-prey --role prey",
            {"side": "agent", "scenario": "hunter-and-prey", "role": "prey"},
        ),
        (
            "--side agent --scenario generated --victory escape --set turn_limit=3",
            {"side": "agent", "scenario": "generated", "victory": "escape", "turn_limit": 3},
        ),
        (
            "--scenario generated --split test --num-levels 2 --size 14x12 --difficulty 0.1",
            {"scenario": "generated", "split": "test", "num_levels": 2, "size": (14, 12), "difficulty": 0.1},
        ),
    ],
)
def test_options_reach_the_game(zwar, flags, options):
    printed = json.loads(zwar("eval", "--episodes", 6, "--json", *flags.split())[1])
    assert printed.items() >= evaluate(seeds=seed_list(6), **options).summary().items()


@pytest.mark.parametrize("name", ["my_policies:FirstLegal", "my_policies:instance"])
def test_a_policy_from_a_module_takes_either_side(zwar, folder, name):
    _, out, _ = zwar(
        "eval", "--side", "agent", "--policy", name, "--opponent", name, "--episodes", 4, "--json"
    )
    assert json.loads(out)["means"]["rounds"] == 0


def test_scenarios_lists_every_mission(zwar):
    assert [line.split()[0] for line in zwar("scenarios")[1].splitlines()] == [
        *scenarios(),
        "campaign",
        "generated",
    ]


def test_the_side_is_by_default_one_that_the_scenario_has(zwar):
    status, out, _ = zwar(
        "eval", "--scenario", "deathmatch", "--episodes", 2, "--set", "turn-limit=2", "--json"
    )
    assert (status, json.loads(out)["side"], json.loads(out)["options"]["turn_limit"]) == (0, "agent", 2)


def test_check_goes_on_after_a_bad_file(zwar, folder):
    status, out, err = zwar("check", "bad.toml", "first-steps")
    assert (status, out.startswith("first-steps: ok"), err.startswith("zwar: bad.toml: map")) == (
        1,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("evl", "did you mean 'eval'"),
        ("check", "name a scenario file"),
        ("eval --scenario suply-run", "did you mean 'supply-run'"),
        ("eval --scenario deathmatch --side heroes", "no seat on the side 'heroes'"),
        ("eval --policy scriptd", "did you mean 'scripted'"),
        ("eval --policy runs/gone", "no checkpoint at runs/gone"),
        ("eval --policy bad.toml", "not written by `zwar train`"),
        ("eval --policy absent:thing", "cannot import"),
        ("eval --policy my_policies:instanse", "did you mean 'instance'"),
        ("eval --policy my_policies:number", "is not a policy"),
        ("eval --set xp", "is not KEY=VALUE"),
        ("eval --set view=board", "there is no option 'view'"),
        ("eval --set xp=3 --xp 4", "xp is given as an option of its own too"),
        ("eval --episodes 0", "episodes must lie between 1"),
        ("eval --episods 5", "did you mean '--episodes'"),
        ("train --num_env=5", "did you mean '--num-envs'"),
        ("replay --htm page.html game.json", "did you mean '--html'"),
        ("tournament --opponent random", "there is no option --opponent"),
        ("train --gamma nan", "gamma must be from 0 to 1, not nan"),
        ("train --num-envs 0", "num_envs must be at least 1, not 0"),
        ("train --lr 0.1", "did you mean '--learning-rate'"),
        ("train --steps 1.5", "steps must be a whole number"),
        ("train --steps 1e999999999", "steps must be a whole number"),
        ("eval --set opponent=random", "use --opponent"),
        ("eval --seed -1", "seed must lie between 0"),
        ("eval --perks kip-up kat=dodgy", "names no hero"),
        ("train --config absent.toml", "absent.toml: cannot be read"),
        ("train --minutes nan", "minutes must be above 0"),
        ("train --imitation 2", "imitation must be from 0 to 1"),
        ("train --name a/b", "plain folder name"),
        ("train --device abacus", "the device 'abacus' cannot be used"),
        ("train --imitation 1 --teacher scriptd", "did you mean 'scripted'"),
        ("train --out bad.toml", "cannot make a run folder"),
    ],
)
def test_a_mistake_gets_its_cause_and_no_run_folder(zwar, folder, line, message):
    status, out, err = zwar(*line.split())
    assert (status in (1, 2), out) == (True, "")
    assert message in err
    assert not (folder / "runs").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_flags_override_a_config(folder, encoding):
    text = (
        'steps = 2e6\r\nseed = 3\r\nnum-envs = 8\r\nminutes = 2\r\nopponent = "random"\r\ndifficulty = 1\r\n'
    )
    (folder / "run.toml").write_bytes(text.encode(encoding))
    wanted = TrainConfig(steps=2_000_000, seed=0, num_envs=8, minutes=2, opponent=("random",), difficulty=1)
    assert parse("train", ["--seed", "0", "--config", "run.toml"]).as_dict() == wanted.as_dict()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lerning_rate = 0.1", "did you mean 'learning_rate'"),
        ("[ppo]\ngamma = 1", "no .tables."),
        ("n_steps = 8\nn-steps = 9", "n_steps is set twice"),
        ("steps = 1.5", "steps must be a whole number"),
        ("seed = true", "seed must be a whole number"),
        ('side = "zombies"', "side must be one of 'heroes'"),
        ("opponent = [1]", "a list of names"),
        ("gamma = 1.5", "gamma must be from 0 to 1"),
        ("", "sets no option"),
        ("gamma = 0,99", "gamma must be a number"),
        ("Stpes = 5", "did you mean 'steps'"),
        ("steps = 100.000", "steps must be a whole number"),
        ("minutes = 10m", "minutes must be a number"),
        ("planes = maybe", "planes must be true or false"),
        ('side = "heroes', "not valid TOML"),
    ],
)
def test_a_mistake_in_a_config_is_named(folder, text, message):
    (folder / "run.toml").write_text(text)
    with pytest.raises(ValueError, match=rf"run\.toml: .*{message}"):
        read_config("run.toml")


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        *(("steps", text, 10**6) for text in ("1e6", "1E+6", "1M", "1m", "1_000_000", "1,000,000", "0.001G")),
        ("steps", "None", None),
        ("Num_Envs", "2.5k", 2500),
        ("LEARNING-RATE", "1E-3", 0.001),
        ("side", "Heroes", "heroes"),
        ("scenario", "First_Steps", "first-steps"),
        ("opponent", "Scripted_Rush", ("scripted-rush",)),
        ("opponent", "Search:2k", ("search:2000",)),
        ("opponent", "My_Bot", ("My_Bot",)),
        ("teammates", "Mine:Policy", ("Mine:Policy",)),
        ("seats", "Hero_0", ("hero_0",)),
        ("seats", "SAM", ("sam",)),
        ("init", "Pretrained", "pretrained"),
        ("teacher", "PASSIVE", "passive"),
        ("device", "CUDA:1", "cuda:1"),
        ("size", "20X30", "20x30"),
        ("difficulty", "0.25", 0.25),
        ("name", "1.10", "1.10"),
        ("out", "My/Runs", "My/Runs"),
    ],
)
def test_a_flag_and_its_key_read_alike(folder, key, typed, value):
    wanted = TrainConfig(**{key.lower().replace("-", "_"): value}).as_dict()
    assert parse("train", [f"--{key}", typed]).as_dict() == wanted
    for line in (f"{key} = {typed}  # bare", f'{key} = "{typed}"'):
        (folder / "run.toml").write_text(line)
        assert parse("train", ["--config", "run.toml"]).as_dict() == wanted


def test_every_count_of_every_command_takes_a_suffix():
    for name, command in COMMANDS.items():
        positional = ["x"] * (name in ("replay", "export"))
        for option, hint in get_type_hints(command).items():
            if hint in (int, int | None):
                assert getattr(parse(name, [*positional, f"--{option}", "1k"]), option) == 1000
    assert parse("replay", ["x", "--steps", "1e1", "1k"]).steps == (10, 1000)
    settings = parse("eval", ["--scenario", "generated", "--set", "Num-Levels=1k", "directors_cut=True"])
    assert settings.env_options().items() >= {"num_levels": 1000, "directors_cut": True}.items()


def test_names_take_any_case_in_every_command_but_an_entrants_stays():
    duel = parse("Tournament", ["--policy", "RANDOM", "Mine=Passive,Scripted", "--anchor", "Random"])
    assert (duel.policy, duel.anchor) == (("random", "Mine=passive,scripted"), "random")
    assert parse("tournament", ["--policy", "Random=random", "--anchor", "Random"]).anchor == "Random"
    assert parse("export", ["zwar/Mine-v0", "--view", "Board"]).view == "board"
    assert parse("export", ["zwar/Mine-v0", "--view", "entities"]).view == "entities"
    assert parse("play", ["--opponent", "Human", "--No-Terminal"]).opponent == ("human",)


def test_options_need_to_fit_only_once_flags_and_config_are_joined(folder):
    (folder / "run.toml").write_text("gamma = 1\nrival_init = 'pretrained'\nplanes = True")
    command = parse("train", ["--config", "run.toml", "--delegate", "Step", "--snapshots", "2"])
    config = TrainConfig(**command.as_dict())
    assert (config.delegate, config.snapshots, config.planes) == (("step",), 2, True)
    assert not parse("train", ["--config", "run.toml", "--snapshots", "2", "--no-planes"]).planes


def test_a_flag_overrides_a_config_even_with_the_default(folder):
    (folder / "run.toml").write_text("steps = 5\nopponent = random\ndevice = cuda\nwidth = 8")
    flags = ["--steps", "None", "--opponent", "scripted", "--device", "cpu"]
    assert parse("train", ["--config", "run.toml", *flags]).as_dict() == TrainConfig(width=8).as_dict()


def test_a_config_that_a_program_makes_has_its_ranges_checked():
    with pytest.raises(ValueError, match="width must be from 1 to 16384, not 0"):
        TrainConfig(width=0)


def test_the_help_has_each_command_and_each_flags_text_and_default(zwar):
    assert all(name in zwar("help")[1] for name in COMMANDS)
    status, out, _ = zwar("train", "--no-such-flag", "-h")
    assert status == 0
    assert re.search(r"--num-envs INT +Games played at once\. \(default: 512\)", out)


def test_only_training_needs_torch():
    program = """
import sys
class Absent:
    def find_spec(name, *_):
        if name in ("torch", "stable_baselines3", "sb3_contrib", "safetensors", "matplotlib", "tensorboard"):
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Absent)
from zwar_agents.cli import run
print([run(line.split()) for line in ("eval --episodes 2", "scenarios", "check supply-run", "train")])
"""
    paths = os.pathsep.join([str(ROOT), str(ROOT / "agents")])
    done = subprocess.run(
        [sys.executable, "-c", program],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONPATH": paths},
    )
    assert done.stdout.endswith("[0, 0, 0, 1]\n")
    assert "`train` extra" in done.stderr
