"""Results depend on the seeds alone, and a folder holds the games of one version of everything."""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from support.contestants import Restless
from zwar_agents import evaluate, load_results, run_suite, run_tournament, seed_list, spread_evaluation
from zwar_agents.benchmark.workers import chunks
from zwar_agents.benchmark.workers.packing import pack
from zwar_env import load_level
from zwar_env.games import locate
from zwar_env.replays import Replay

DUEL = {"scenario": "deathmatch", "side": "agent", "seeds": seed_list(6, reserved=False), "turn_limit": 3}
BOT = {
    "__init__.py": "from .policy import Mine\n",
    "policy.py": """
import random
import numpy as np
from loose import dice
from . import net
class Mine:
    view = "local"
    shared = np.random.default_rng(1)
    def __init__(self):
        self.weights, self.unseeded = np.load("weights.npy"), np.random.default_rng()
        self.drawn = np.random.random()
    def assess(self, observations):
        return np.random.random(observations["action_mask"].shape), None
    def act(self, observations, games, starts):
        from . import late
        mask = observations["action_mask"]
        each = (self.shared, self.unseeded, net.RNG, late.RNG, dice.RNG, np.random, np.random.default_rng())
        noise = sum(rng.random(mask.shape) for rng in each) + self.weights.sum() + self.drawn + net.BIAS
        noise += random.random() + net.UNSEEDED.random() + np.load("late.npy")
        return np.where(mask, noise % 1, -1).argmax(1)
""",
    "net.py": "import random, numpy as np\nRNG, UNSEEDED = np.random.default_rng(2), random.Random()\n"
    "BIAS = np.load('bias.npy')\n",
    "late.py": "import numpy as np\nRNG = np.random.RandomState(3)\n",
    "../loose/dice.py": "import numpy as np\nRNG = np.random.default_rng(4)\n",  # a package with no file
}


def forget_bot():
    for name in [name for name in sys.modules if name.partition(".")[0] in ("bot", "loose")]:
        del sys.modules[name]


@pytest.fixture
def bot(tmp_path, monkeypatch):
    """`bot:Mine` has generators and weights in every place."""
    monkeypatch.chdir(tmp_path)
    for folder in ("bot", "loose"):
        Path(folder).mkdir()
    for name, code in BOT.items():
        Path("bot", name).write_text(code)
    for name in ("weights", "bias", "late"):
        np.save(name, 0.25)
    monkeypatch.syspath_prepend(tmp_path)
    yield "bot:Mine"
    forget_bot()


def test_neither_workers_nor_recording_change_a_game(bot, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_GAMES", 3)
    game = DUEL | {"opponent": [bot, "scripted"]}
    plain = spread_evaluation(bot, **game, workers=1)
    forget_bot()
    assert spread_evaluation(bot, **game, workers=2, record="games").as_dict() == plain.as_dict()
    replays = sorted(map(Replay.load, Path("games").iterdir()), key=lambda replay: replay.seed)
    assert [replay.seed for replay in replays] == plain.seeds.tolist()
    advised = [[step for step in replay.steps if step.advice] for replay in replays]
    assert list(map(len, advised)) == plain.counts["length"].tolist()
    assert {name for replay in replays for name in replay.players.values()} == {bot, "scripted"}


def test_an_evaluation_seeds_the_global_generators_and_gives_them_back(tmp_path):
    def played(seed, **more):
        np.random.seed(seed)
        random.seed(seed)
        # With the log on, the bots' moves pass through Python between those of the opponent.
        games = evaluate(Restless(), **DUEL, opponent=[Restless(), "scripted"], **more).as_dict()
        assert np.random.random() == np.random.RandomState(seed).random()
        assert random.random() == random.Random(seed).random()
        return games

    assert played(1) == played(2) == played(3, record=tmp_path)


def test_torch_is_seeded_even_if_a_policy_imports_it_in_play(tmp_path):
    (tmp_path / "torch.py").write_text(  # a stand-in, which imports at once
        "seeds = []\nmanual_seed = seeds.append\ndef initial_seed(): return 'its own'\n"
    )
    program = (
        "from zwar_agents.evaluation.generators import generators_seeded\n"
        "with generators_seeded(7):\n    import torch\nprint(torch.seeds)"
    )
    program = f"import sys; sys.path[1:1] = {sys.path}\n{program}"
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "[7, 'its own']\n", done.stderr


def test_an_option_that_no_worker_would_get_is_refused():
    with pytest.raises(TypeError, match="max_episode_steps"):
        spread_evaluation(max_episode_steps=3)


def fingerprint(player):
    forget_bot()
    return pack(player, load_level("deathmatch"), "agent").fingerprint


@pytest.mark.parametrize(
    "file", ["weights.npy", "bias.npy", "bot/__init__.py", "bot/net.py", "loose/dice.py"]
)
def test_a_fingerprint_follows_every_file(bot, file):
    before = fingerprint(bot)
    assert fingerprint(bot) == before
    if file.endswith(".npy"):
        np.save(file, 0.5)
    else:
        Path(file).write_text(Path(file).read_text() + "# edited\n")
    assert fingerprint(bot) != before


def test_a_fingerprint_follows_an_objects_weights_and_not_its_generators():
    torch = pytest.importorskip("torch")
    policies = [Restless() for _ in range(3)]
    for policy, bias in zip(policies, (0, 0, 1), strict=True):
        policy.rng, policy.network = np.random.default_rng(), torch.nn.Linear(2, 2)
        policy.network.load_state_dict({"weight": torch.ones(2, 2), "bias": torch.full([2], bias)})
    first, same, other = map(fingerprint, policies)
    assert first == same != other


def test_a_scripts_own_policy_has_one_fingerprint_in_every_process(tmp_path):
    script = """
import enum, functools, zwar_env
from zwar_agents.benchmark.workers.packing import pack
Mood = enum.Enum("Mood", "calm keen wary bold")
@functools.cache
def liking(name):
    return LIKING * (name in {"aim", "fire", "melee"})
class Mine:
    view, moods = "local", set(Mood)
    def act(self, observations, games, starts):
        return liking("aim")
for LIKING in (1, 2):
    print(pack(Mine(), zwar_env.load_level("squad-alley"), "heroes").fingerprint)
"""
    printed = []
    for seed in "12":
        (tmp_path / "mine.py").write_text(f"{script}# call {seed}")
        settings = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": seed}
        printed.append(subprocess.check_output([sys.executable, tmp_path / "mine.py"], env=settings).split())
    assert printed[0] == printed[1]
    assert len(set(printed[0])) == 2


def test_a_resumed_run_imports_only_what_is_named_and_pools_no_versions(zwar, bot):
    shutil.copy(locate("deathmatch"), "duel.toml")
    line = f"tournament --scenario duel.toml --turn-limit 2 --episodes 2 --workers 1 --policy random {bot}"
    whole = json.loads(zwar(*line.split(), "--out", "run", "--json")[1])
    Path("run/games/00001.json.gz").unlink()

    def resumed(*more):
        forget_bot()
        return zwar("tournament", "--resume", "run", "--workers", 1, "--json", *more)

    assert f"if you trust it, add --policy {bot}" in resumed()[2]
    assert "bot" not in sys.modules
    assert "'passive' is none of them" in resumed("--policy", "passive", bot)[2]
    for file, content, message in [
        ("bot/net.py", BOT["net.py"] + "BIAS = 0\n", f"weights or attributes of {bot} have changed"),
        ("duel.toml", Path("duel.toml").read_text() + "\n", "scenario_sha256 was"),
        ("bot/late.py", BOT["late.py"] + "RNG.seed(0)\n", "late.py has changed since the first games"),
    ]:
        before = Path(file).read_text()
        Path(file).write_text(content)
        assert message in resumed("--policy", bot)[2]
        assert not Path("run/games/00001.json.gz").exists()
        Path(file).write_text(before)
    assert json.loads(resumed("--policy", bot)[1]) == whole
    status, out, err = resumed()
    assert (status, json.loads(out), err.startswith("nothing to play")) == (0, whole, True)
    assert "bot" not in sys.modules


def edit_plan(folder, change):
    document = json.loads((folder / "plan.json").read_text())
    change(document)
    (folder / "plan.json").write_text(json.dumps(document))


@pytest.fixture(scope="module")
def cut_short(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    run_tournament(["passive", "random"], episodes=1, turn_limit=1, workers=1, out=folder)
    (folder / "games" / "00001.json.gz").unlink()
    return folder


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda file: file["plan"]["options"].update(opponent="this:s"), "opponent"),
        (lambda file: file["plan"]["options"].update(policies=["this:s", "random"]), "options had"),
        (lambda file: file["plan"]["versions"].update(rules_version=0), "rules_version was 0"),
        (lambda file: file["missions"].update(deathmatch="0"), "the mission deathmatch has changed"),
        (lambda file: file["plan"].update(kind="\x1b[31m"), "no run is of the kind"),
    ],
)
def test_a_plan_that_does_not_fit_is_refused(zwar, cut_short, tmp_path, change, message):
    unfinished = shutil.copytree(cut_short, tmp_path / "run")
    edit_plan(unfinished, change)
    status, _, err = zwar("tournament", "--resume", unfinished, "--workers", 1)
    assert (status, message in err, "\x1b" in err, "this" in sys.modules) == (1, True, False, False)
    with pytest.raises(ValueError, match=r"lacks some of its games|damaged"):
        load_results(unfinished)


def test_a_finished_call_says_so_and_another_call_is_refused(tmp_path):
    call = {"baselines": ["passive"], "episodes": 1, "workers": 1, "out": tmp_path}
    first = run_suite("skirmish-heroes", **call)
    (tmp_path / "results.csv").unlink()
    with pytest.warns(UserWarning, match="nothing to play"):
        assert run_suite("skirmish-heroes", **call, resume=True).summary() == first.summary()
    assert (tmp_path / "results.csv").exists()
    with pytest.raises(ValueError, match="episodes was 1"):
        run_suite("skirmish-heroes", **call | {"episodes": 2}, resume=True)


def test_names_in_a_folder_stay_text(zwar, tmp_path, recwarn):
    folder = shutil.copytree(
        Path(__file__).parents[2] / "fixtures/format-2/results/tournament", tmp_path / "run"
    )
    for file in folder.glob("results.*"):
        file.unlink()
    plan = (folder / "plan.json").read_text()
    for name in ("deathmatch", "scripted", "jack"):
        plan = plan.replace(f'"{name}"', f'"\\u0007=\\u001b[31m{name}"')
    (folder / "plan.json").write_text(plan)
    status, out, err = zwar("tournament", "--resume", folder)
    table = (folder / "results.csv").read_text()
    assert (status, r"=\x1b[31mdeathmatch" in out, r"\x07=\x1b[31mscripted" in table) == (0, True, True)
    assert "\x1b" not in out + err + table + "".join(str(warning.message) for warning in recwarn)
