import csv
import json
import shutil
import warnings
from collections import Counter
from contextlib import closing

import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from support.checkpoints import described
from zwar_agents import evaluate, resume, seed_list, train
from zwar_agents.cli import parse
from zwar_agents.training.config import TrainConfig, configured
from zwar_agents.training.inputs import Inputs
from zwar_agents.training.reporting import Record
from zwar_agents.training.rollouts import Episode
from zwar_env.envs.vector import SideVectorEnv
from zwar_env.games import locate


@pytest.fixture
def mixed(tiny_run):
    return tiny_run | {"scenario": None}


@pytest.mark.parametrize(
    "text",
    [
        'mix = ["lockdown=3", "generated"]',
        'mix = ["lockdown = 75", "generated=25"]',
        "mix = {lockdown = 3, generated = 1}",
        "steps = 1M\n[mix]\nlockdown = 0.75  # most\n'generated' = 0.25",
        "[Mix]\r\nlockdown=3.0\r\ngenerated=1\r\n",
        "mix.lockdown = 6\nmix.generated = 2",
    ],
)
def test_weights_are_read_however_they_are_written(tmp_path, text):
    (file := tmp_path / "run.toml").write_bytes(text.encode())
    assert configured(file, {}).members == [("lockdown", 3), ("generated", 1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mix = ['lockdown=0']", "weight of 'lockdown' must be a number above 0"),
        ("mix = ['lockdown=1,5']", "not '1,5'"),
        ("mix = ['lockdown=-1']", "not '-1'"),
        ("mix = {lockdown = true}", "not 'True'"),
        ("mix = ['lockdown=1e9', 'detours']", "round the weights"),
        ("[mix]\nlockdown = 1\nminutes = 5", "minutes is an option.*move it above"),
        ("[mix]\nmine.toml = 1", "needs quotes"),
        ("scenario = 'detours'\nmix = ['lockdown']", "either scenario or mix"),
        ("mix = ['lockdown', 'Lockdown=2']", "two missions called 'lockdown'"),
        ("mix = ['lockdown', 'squad-alley']", "of one game"),
        ("mix = ['lockdown', 'detour']", "did you mean 'detours'"),
        ("side = 'director'\nmix = ['hold-out', 'lockdown']", "lockdown has none"),
        ("snapshots = 2\nmix = ['hold-out', 'lockdown']", "a mission of the mix has none"),
    ],
)
def test_a_wrong_mix_is_named_before_a_folder_is_made(tmp_path, text, message):
    (file := tmp_path / "run.toml").write_text(text)
    with pytest.raises(ValueError, match=message):
        train(file, out=tmp_path / "runs", num_envs=2, steps=1, threads=1, width=16)
    assert list(tmp_path.iterdir()) == [file]


def test_flags_replace_a_configs_mix_or_scenario(tmp_path):
    def members(text, *flags):
        (file := tmp_path / "run.toml").write_text(text)
        return parse("train", ["--config", str(file), *flags]).members

    assert members("mix = {lockdown = 2, detours = 1}", "--scenario", "inbound") == [("inbound", 1)]
    for text in ("scenario = 'lockdown'", "mix = ['lockdown']"):
        assert members(text, "--mix", "inbound=2", "a=b.toml") == [("inbound", 2), ("a=b.toml", 1)]
    assert configured(None, {"mix": ["deathmatch", "generated"]}).side == "agent"


@pytest.mark.parametrize(("last", "options"), [("detours", {}), ("Generated", {"size": "small", "level": 3})])
def test_episodes_are_drawn_by_the_weights_and_counted_apart(last, options):
    config = TrainConfig(mix=("first-steps=5", "lockdown=2", f"{last}=3"), turn_limit=1, **options)
    inputs, firsts = Inputs(config), {}
    with closing(SideVectorEnv(800, **inputs.env_options(config), autoreset_mode="SameStep")) as env:
        env.reset(seed=0)
        while len(firsts) < env.num_envs:
            *_, ended, _, info = env.step(env.bot_actions("passive"))
            for game in ended.nonzero()[0]:
                firsts.setdefault(
                    game, (info["final_info"]["scenario"][game], info["final_info"]["turn"][game])
                )
    assert {turn for _, turn in firsts.values()} == {1}
    record = Record(inputs.mission_names)
    record.add_episodes([Episode(name, name == "lockdown", 1, 1) for name, _ in firsts.values()])
    shares = {name: len(won) / 800 for name, won in record.by_mission.items()}
    assert shares == pytest.approx({"first-steps": 0.5, "lockdown": 0.2, last.lower(): 0.3}, abs=0.05)
    assert [Counter(won)[True] > 0 for won in record.by_mission.values()] == [False, True, False]


def test_each_mission_is_logged_apart_and_the_run_resumes_without_its_files(mixed, tmp_path, capsys):
    file = shutil.copy(locate("first-steps"), tmp_path / "hp=3.toml")
    generator = {"size": "small", "num_levels": 4}
    games = {"first-steps": {"scenario": file}, "hold-out": {"scenario": "hold-out"}}
    games["generated"] = {"scenario": "generated", **generator}
    wanted = {
        name: evaluate(**game, seeds=seed_list(6), turn_limit=2).summary() for name, game in games.items()
    }
    options = {"mix": {file: 2, "hold-out": 1, "generated": 1}, "turn_limit": 2, "opponent": "scripted"}
    with warnings.catch_warnings(action="error", category=UserWarning):
        folder = train(**mixed | {"steps": 1024, "eval_episodes": 6}, **options, **generator)
        file.unlink()
        resume(folder, steps=1152)
    results = json.loads((folder / "results.json").read_text())
    assert {name: each["scripted"] for name, each in results["missions"].items()} == wanted
    assert results["trained"]["episodes"] == 18
    table = [line.split() for line in capsys.readouterr().out.splitlines()[-4:]]
    assert [row[0] for row in table] == [*games, "all"]
    assert [row[2] for row in table[:3]] == [f"{each['win_rate']:.1%}" for each in wanted.values()]
    columns = [f"win_rate/{name}" for name in games]
    rows = list(csv.DictReader((folder / "curve.csv").read_text().splitlines()))
    assert (len(rows), list(rows[0])[4:]) == (9, columns)
    assert all(0 <= float(rows[7][column]) <= 1 for column in columns)
    assert set(columns) < set(EventAccumulator(str(folder)).Reload().Tags()["scalars"])
    assert (
        sorted(path.name for path in folder.glob("*.toml")) == [f"mission-{name}.toml" for name in games][:2]
    )
    resume(folder)
    assert capsys.readouterr().err.startswith("nothing to do")


@pytest.mark.usefixtures("no_pictures")
def test_a_league_and_mirror_games_play_a_mix(mixed):
    options = {"mix": ["hold-out", "inbound"], "turn_limit": 2, "league_episodes": 2, "steps": 512}
    folder = train(**mixed | options, snapshots=2, mirror=0.5)
    assert json.loads((folder / "league.json").read_text())["rounds"] == 2
    assert described(folder / "director")["config"]["mix"] == ["hold-out", "inbound"]
