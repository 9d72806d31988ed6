"""A user's own module: captured, trained, stored, and played without its class."""

import copy
import json
import os
import pickle
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import zwar_agents
import zwar_env
from zwar_agents.checkpoint import load_checkpoint, load_policy, save_checkpoint
from zwar_agents.networks.weights import CheckpointError, read_weights, write_weights
from zwar_env.envs.vector import SideVectorEnv

torch = pytest.importorskip("torch")

from torch import nn  # noqa: E402

from zwar_agents.networks import graph, own  # noqa: E402
from zwar_agents.networks.kinds import inputs_for, weights_of  # noqa: E402

RULESET = zwar_env.load_level("first-steps").ruleset
ENTITIES, ACTIONS = RULESET.layout.entities, RULESET.actions


def positions(view="entities", steps=0, scenario="first-steps"):
    with closing(SideVectorEnv(7, scenario=scenario, view=view)) as env:
        seen = env.reset(seed=0)[0]
        for _ in range(steps):
            seen = env.step(env.bot_actions())[0]
        return {key: array.copy() for key, array in seen.items()}


class Mlp(nn.Module):
    """`finish` may spoil its outputs."""

    def __init__(self, finish=lambda logits, values: (logits, values), view="entities", size=ENTITIES.size):
        super().__init__()
        self.finish, self.view = finish, view
        self.body = nn.Sequential(nn.Flatten(), nn.Linear(size, 8), nn.Tanh(), nn.Dropout(0.5))
        self.logits, self.value = nn.Linear(8, ACTIONS), nn.Linear(8, 1)

    def forward(self, observations):
        units = self.body(observations["observation"].float() / 16)
        return self.finish(self.logits(units), self.value(units))


class Pointer(nn.Module):
    """Attention over the figures and directions. An action is scored from the row that it points at."""

    def __init__(self):
        super().__init__()
        slots, directions = ENTITIES.tables["slots"], ENTITIES.tables["directions"]
        self.figures = nn.Embedding(slots.columns[0].high + 1, 8, padding_idx=0)
        self.slots, self.directions = nn.Linear(slots.width, 8), nn.Linear(directions.width, 8)
        layer = nn.TransformerEncoderLayer(8, 2, 16, activation="gelu", batch_first=True)
        self.encoder = nn.TransformerEncoder(layer, 1, nn.LayerNorm(8))
        self.pool, self.query = (
            nn.MultiheadAttention(8, 2, batch_first=True),
            nn.Parameter(torch.randn(1, 1, 8)),
        )
        self.verbs, self.value = nn.Parameter(torch.randn(ACTIONS, 8)), nn.Linear(8, 1)
        first = {"slots": 1, "directions": 1 + slots.rows}
        rows = [first[row.table] + row.row if row and row.table in first else 0 for row in ENTITIES.pointers]
        self.register_buffer("rows", torch.tensor(rows), persistent=False)
        self.register_buffer("apart", torch.zeros(41, 41).fill_diagonal_(-torch.inf))

    def forward(self, observations):
        tables = ENTITIES.split(observations["observation"])
        games, figures = observations["observation"].shape[0], tables["slots"][..., 0].long()
        slots = self.figures(figures) + self.slots(tables["slots"] / 8)
        rows = torch.cat([slots, self.directions(tables["directions"] / 8)], 1)
        empty = torch.cat([figures == 0, torch.zeros(games, 9, dtype=torch.bool, device=figures.device)], 1)
        rows = self.encoder(rows, self.apart, torch.where(empty, -torch.inf, 0.0), is_causal=False)
        context, _ = self.pool(self.query.expand(games, -1, -1), rows, rows, key_padding_mask=empty)
        logits = torch.einsum("bad,ad->ba", torch.cat([context, rows], 1)[:, self.rows], self.verbs)
        return logits.masked_fill(observations["action_mask"] == 0, -torch.inf), self.value(context).squeeze()


class Cnn(nn.Module):
    view = "local"

    def __init__(self):
        super().__init__()
        layers = nn.LazyConv2d(4, 3, padding=1), nn.BatchNorm2d(4), nn.ReLU(inplace=True), nn.MaxPool2d(2)
        self.planes, self.heads = nn.Sequential(*layers), nn.LazyLinear(ACTIONS + 1)
        self.highs = torch.tensor(RULESET.layout.plane_highs).view(-1, 1, 1)  # no buffer

    def forward(self, observations):
        planes = self.planes(observations["observation"] / self.highs)
        out = self.heads(torch.cat([planes.view(planes.size(0), -1), observations["features"]], 1))
        return out[:, 1:], out[:, 0]


class Tied(nn.Module):
    def __init__(self):
        super().__init__()
        self.reads, self.scores = nn.Embedding(ACTIONS, 8), nn.Linear(8, ACTIONS)
        self.scores.weight = self.reads.weight
        self.frozen, self.unused = nn.Linear(8, 8).requires_grad_(False), nn.Linear(1, 1)
        self.gru, self.lstm = nn.GRUCell(8, 8), nn.LSTMCell(8, 8)

    def forward(self, observations):
        observations["action_mask"] *= 2  # which must not reach the caller's array
        units = self.frozen(observations["action_mask"].float() @ self.reads.weight) * torch.tensor(0.1)
        units[:, 0] = 1
        return self.scores(self.lstm(self.gru(units))[0]), units.mean(1)


def on_view(view):
    return Mlp(view=view, size=positions(view)["observation"][0].size)


def stored(module, folder):
    network = own.OwnNetwork.of(module, RULESET, positions(own.view_of_module(module)))
    facts = {"config": {"side": "heroes"}}
    return network, save_checkpoint(folder, weights_of(network), network.settings, RULESET, facts)


def chances_of(module, seen):
    with torch.no_grad():
        logits, values = module.eval()({key: torch.tensor(array) for key, array in seen.items()})
    return logits.masked_fill(torch.tensor(seen["action_mask"]) == 0, -torch.inf).softmax(1), values.flatten()


def assert_plays_as(policy, module):
    seen = positions(policy.view, steps=30)
    for ours, theirs in zip(policy.assess(seen), chances_of(module, seen), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-4)
    assert seen["action_mask"].max() == 1


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.mark.parametrize(
    "make", [Pointer, Cnn, Tied, lambda: on_view("flat")], ids=["pointer", "cnn", "tied", "flat"]
)
def test_a_checkpoint_plays_and_learns_as_the_module(make, tmp_path):
    module = make()
    network, file = stored(module, tmp_path)
    assert module.training
    assert {id(each) for each in network.parameters()} == {id(each) for each in module.parameters()}
    json.dumps(network.settings, allow_nan=False)
    assert_plays_as(pickle.loads(pickle.dumps(load_policy(file))), module)

    loaded, seen = load_checkpoint(file).network(), positions(network.settings["view"], steps=30)
    assert list(loaded.state_dict()) == list(network.state_dict())
    for each in (network, loaded):
        choices, values = each(inputs_for(each, seen))
        (choices.entropy() + values).sum().backward()
    for ours, theirs in zip(loaded.parameters(), module.parameters(), strict=True):
        assert ours.requires_grad == theirs.requires_grad
        torch.testing.assert_close(ours.grad, theirs.grad)


def test_a_graph_runs_on_the_device_of_its_tensors():
    """The device `meta` stands in for a GPU: it too refuses to mix with the CPU."""
    module = Pointer()
    network = own.OwnNetwork.of(module, RULESET, positions())
    assert "cpu" not in json.dumps(network.settings)
    moved = own.OwnNetwork(RULESET, "entities", network.settings["graph"]).to("meta")
    given = moved.state_dict() | {
        f"observations.{key}": one for key, one in inputs_for(moved, positions()).items()
    }
    logits, _ = graph.run_graph(network.settings["graph"], given, torch.device("meta"))
    assert (logits.device.type, logits.shape) == ("meta", (7, ACTIONS))


def test_a_board_of_another_size_is_named(tmp_path):
    policy = load_policy(stored(on_view("board"), tmp_path)[1])
    with pytest.raises(ValueError, match=r"reads an 'observation' of the shape .* this scenario's is"):
        policy.act(positions("board", scenario="supply-run"))


@pytest.mark.slow
def test_a_run_trains_the_module_and_goes_on_without_it(tiny_run, zwar):
    module = Mlp()
    first = copy.deepcopy(module)
    run = zwar_agents.train(network=module, **tiny_run)
    assert not torch.equal(module.logits.weight, first.logits.weight)
    assert_plays_as(load_policy(run), module)

    assert zwar("train", "--resume", run, "--steps", 512)[0] == 0
    resumed = load_checkpoint(run)
    assert resumed.description["steps"] == 512
    assert not np.array_equal(resumed.weights["module.logits.weight"], module.logits.weight.detach())
    again = zwar_agents.train(init=str(run), **tiny_run)
    assert load_checkpoint(again).description["network"] == resumed.description["network"]

    arguments = ["eval", "--policy", str(run), "--scenario", "first-steps", "--episodes", "2", "--json"]
    arguments += ["--turn-limit", "2", "--workers", "1"]
    paths = os.pathsep.join(str(Path(each.__file__).parents[1]) for each in (zwar_env, zwar_agents))
    fresh = subprocess.run(
        [sys.executable, "-m", "zwar_agents", *arguments],
        env=os.environ | {"PYTHONPATH": paths},
        capture_output=True,
        text=True,
    )
    assert fresh.returncode == 0, fresh.stderr
    assert json.loads(fresh.stdout)["wins"] == json.loads(zwar(*arguments)[1])["wins"]


def test_a_league_meets_copies_of_the_module(tiny_run):
    options = tiny_run | {"scenario": "deathmatch", "turn_limit": 2, "snapshots": 1, "threads": 1}
    run = zwar_agents.train(network=Mlp(), **options)
    copies = [file for file in run.rglob("policy.safetensors") if file.parent != run]
    assert {load_checkpoint(file).description["network"]["kind"] for file in copies} == {"module"}
    with closing(
        SideVectorEnv(2, scenario="deathmatch", side="agent", opponent=str(copies[0]), turn_limit=2)
    ) as env:
        env.reset(seed=0)
        assert any(np.logical_or(*env.step(env.bot_actions())[2:4]).any() for _ in range(200))


class Counting(Mlp):
    def __init__(self):
        super().__init__()
        self.register_buffer("calls", torch.zeros(()))

    def forward(self, observations):
        self.calls += 1
        return super().forward(observations)


class Reversed(torch.autograd.Function):
    @staticmethod
    def forward(context, values):
        return values.clone()

    @staticmethod
    def backward(context, gradient):
        return -gradient


def without_gradient(logits, values):
    with torch.no_grad():
        most = logits.amax(1, keepdim=True)
    return logits - most, values


REFUSED = {
    "must be an instance": lambda: Mlp,
    "view must be one of entities, local, board, flat, not 'entity'": lambda: Mlp(view="entity"),
    "no parameters": lambda: Mlp().requires_grad_(False),
    "two tensors": lambda: Mlp(lambda logits, values: logits),
    r"batch x actions, \(32, 535\), not \(32, 9\)": lambda: Mlp(
        lambda logits, values: (logits[:, :9], values)
    ),
    r"values must have the shape \(32,\)": lambda: Mlp(lambda logits, values: (logits, logits)),
    "not all finite": lambda: Mlp(lambda logits, values: (logits, values / 0)),
    "torch.where for an `if`": lambda: Mlp(
        lambda logits, values: (logits if values.sum() else -logits, values)
    ),
    r"shape\[0\] for len": lambda: Mlp(lambda logits, values: (logits, values.view(len(values)))),
    "other outputs .* batch of 32": lambda: Mlp(
        lambda one, values: (one * 2 if one.shape[0] > 9 else one, values)
    ),
    "'aten.randn_like.default' is not": lambda: Mlp(
        lambda logits, values: (torch.randn_like(logits), values)
    ),
    "other gradients": lambda: Mlp(lambda logits, values: (logits, Reversed.apply(values))),
    "no torch.no_grad": lambda: Mlp(without_gradient),
    "changes the buffer 'calls'": Counting,
}


@pytest.mark.parametrize("message", REFUSED)
def test_an_unfit_module_is_refused_before_a_folder_is_made(message, tiny_run):
    with pytest.raises((ValueError, TypeError), match=message):
        zwar_agents.train(network=REFUSED[message](), **tiny_run)
    assert not any(Path(tiny_run["out"]).iterdir())


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    return read_weights(stored(Mlp(), tmp_path_factory.mktemp("sound"))[1], 2)


def rewritten(sound, folder, part, entry, seal=own.sealed):
    weights, description = copy.deepcopy(sound)
    description["network"]["graph"][part].append(entry)
    description["network"]["graph"] = seal(description["network"]["graph"])
    write_weights(folder / "policy.safetensors", weights, description)
    return folder / "policy.safetensors"


BIAS = {"value": "module.value.bias"}
UNSAFE = [
    *("aten.from_file.default", "aten.save.default", "aten._print.default", "aten.as_strided.default"),
    *(
        "aten._unsafe_index.Tensor",
        "aten.empty.memory_format",
        "aten.set_.source_Tensor",
        "aten.add.__class__",
    ),
    *("aten.__class__.default", "aten.name.x", "prims.add.default", "python.attrgetter", "os.getcwd"),
]


@pytest.mark.parametrize(
    ("part", "entry", "message"),
    [
        *(("steps", ["x", name, [], {}], f"the operator '{name}' is not among") for name in UNSAFE),
        ("steps", ["x", "aten.relu.default", [{"value": "later"}], {}], "unknown argument"),
        ("steps", ["x", "aten.relu.default", [], {"self": {"torch": "torch.load"}}], "unknown argument"),
        ("steps", ["x", "aten.relu.default"], "malformed step"),
        ("outputs", {"value": "nothing"}, "unknown argument"),
        ("tensors", "x", "malformed tensor"),
        ("tensors", ["x", "buffer", "torch.qint8", [1]], "cannot hold"),
        ("tensors", ["forward", "buffer", "torch.int8", [1]], "forward"),
        ("tensors", ["x", "buffer", "torch.int8", [-1]], "negative"),
        ("tensors", ["x", "buffer", "torch.int8", [1]], "Missing key"),
    ],
)
def test_a_forged_graph_runs_nothing(sound, part, entry, message, tmp_path, monkeypatch):
    ran = []
    monkeypatch.setattr(own, "run_graph", lambda *arguments: ran.append(arguments))
    with pytest.raises(CheckpointError, match=f"is damaged.*{message}"):
        load_policy(rewritten(sound, tmp_path, part, entry))
    assert not ran


@pytest.mark.parametrize(
    ("part", "entry", "seal", "message"),
    [
        ("steps", ["x", "aten.relu.default", [BIAS], {}], dict, "differs from its checksum"),
        ("steps", ["x", "aten.select.int", [BIAS, 0, 9], {}], own.sealed, "does not run.*out of range"),
        ("steps", ["x", "python.mod", [1, 0], {}], own.sealed, "does not run"),
        ("outputs", BIAS, own.sealed, "two tensors"),
    ],
)
def test_a_damaged_graph_fails_as_it_is_loaded(sound, part, entry, seal, message, tmp_path):
    with pytest.raises(CheckpointError, match=message):
        load_policy(rewritten(sound, tmp_path, part, entry, seal))


def test_every_listed_operator_is_one_of_torch():
    assert [name for name in graph.OPERATORS if not hasattr(torch.ops.aten, name)] == []
