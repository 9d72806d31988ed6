"""Search in the style of AlphaZero, in one file: a network learns a duel from its own tree search.

Dice and the rival's hand are hidden, so each search plans in a redrawn copy of its game. Needs the `train`
extra.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
import tyro
from numpy.typing import NDArray
from torch import Tensor, nn

import zwar_env
from zwar_agents import evaluate, seed_list

Observations = dict[str, NDArray[Any]]
WIDTH = 8  # the likeliest actions of a node, which are all that a search tries


@dataclass
class Settings:
    scenario: str = "deathmatch"
    """A duel: a built-in one, or a TOML file."""
    steps: int = 200_000
    """How many decisions to train on."""
    seed: int = 0
    out: Path = Path("runs/alphazero")
    """A new folder for curve.csv and the weights."""
    episodes: int = 500
    """Reserved seeds to play at the end."""
    games: int = 256
    rollout: int = 32
    """Decisions of each game between two updates."""
    simulations: int = 16
    exploration: float = 0.5
    trace: float = 0.9
    """How far a value's target rests on what came later, and not on the search's own estimate."""
    batch: int = 512
    learning_rate: float = 1e-3


class Encoder(nn.Module):
    """Turns the entity view into the few hundred numbers that vary in this mission.

    They are the entries themselves, standardised, and a bit for each common value of an entry.
    """

    def __init__(self, sample: NDArray[np.int8], bits: int = 384) -> None:
        super().__init__()
        shares = np.stack([np.bincount(column, minlength=256) for column in sample.view(np.uint8).T]) / len(
            sample
        )
        telling = np.argsort(-shares * (1 - shares), axis=None)[:bits]
        self.tested = nn.Buffer(torch.tensor(telling // 256))
        self.values = nn.Buffer(torch.tensor((telling % 256).astype(np.int8)))
        self.varying = nn.Buffer(torch.tensor(np.flatnonzero(shares.max(axis=1) < 0.9)))
        numbers = torch.tensor(sample)[:, self.varying].float()
        self.mean, self.scale = nn.Buffer(numbers.mean(0)), nn.Buffer(0.5 / numbers.std(0))
        self.size = bits + len(self.varying)

    def forward(self, entries: Tensor) -> Tensor:
        numbers = (entries.index_select(1, self.varying) - self.mean) * self.scale
        return torch.cat([numbers, entries.index_select(1, self.tested) == self.values], dim=1)


def survey(scenario: str) -> NDArray[np.int8]:
    """Positions of all the stages of a game, from the scripted bot's play. They only choose the inputs."""
    envs = zwar_env.all_seats_vec_env(scenario, 32, view="entities")
    envs.reset(seed=0)
    return np.concatenate([envs.step(envs.bot_actions())[0]["observation"] for _ in range(300)])


class Network(nn.Module):
    """A prior over the actions, and the value for the seat to act."""

    def __init__(self, encoder: Encoder, actions: int, width: int = 128) -> None:
        super().__init__()
        self.encoder = encoder
        self.body = nn.Sequential(
            nn.Linear(encoder.size, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU()
        )
        self.logits, self.value = nn.Linear(width, actions), nn.Linear(width, 1)

    def forward(self, inputs: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
        """The logarithm of each action's probability, and the value. An illegal action has no probability."""
        units = self.body(inputs)
        return self.logits(units).masked_fill(~masks, -1e9).log_softmax(1), self.value(units)[:, 0].tanh()

    def read(self, observations: Observations) -> tuple[Tensor, Tensor]:
        entries, masks = (torch.from_numpy(observations[key]) for key in ("observation", "action_mask"))
        return self.encoder(entries), masks.bool()


@torch.no_grad()
def search(
    network: Network,
    positions: zwar_env.Positions,
    roots: NDArray[np.int64],
    settings: Settings,
    noise: float = 0,
) -> tuple[NDArray[np.int64], NDArray[Any], NDArray[Any]]:
    """PUCT in a tree for each root, all in step.

    Returns each root's actions, their shares of visits, and value.
    """
    trees, size = np.arange(len(roots)), settings.simulations + 1
    nodes, seats = np.zeros((2, len(roots), size), np.int64)
    actions, children = np.zeros((2, len(roots), size, WIDTH), np.int64)  # a child of 0 is not there yet
    priors, visits, totals = np.zeros((3, len(roots), size, WIDTH))
    estimates = np.zeros((len(roots), size))
    reached = positions.step(roots, None, seeds=torch.randint(2**62, (len(roots),)).numpy())
    path: list[tuple[Any, Any, Any]] = []
    for new in range(size):
        # Expand the leaves, and back their values up. All values are for seat 0.
        log_chances, values = network(*network.read(reached.observations))
        chances, actions[:, new] = (part.numpy() for part in log_chances.softmax(1).topk(WIDTH))
        if new == 0:
            chances += (
                noise * (chances > 0) * torch.rand(chances.shape).numpy() / (chances > 0).sum(1)[:, None]
            )
        nodes[:, new], seats[:, new], priors[:, new] = reached.nodes, reached.to_act, chances
        estimates[:, new] = np.where(
            reached.to_act < 0, reached.rewards[:, 0], values.numpy() * (1 - 2 * reached.to_act)
        )
        for tree, node, edge in path:
            visits[tree, node, edge] += 1
            totals[tree, node, edge] += estimates[tree, new]
        if new == settings.simulations:
            break

        # Walk down to an edge with no child, or to a game that is over.
        tree, node, path = trees, np.zeros(len(roots), np.int64), []
        parents, moves = np.zeros((2, len(roots)), np.int64)
        while len(tree):
            tried = visits[tree, node]
            means = (totals[tree, node] + estimates[tree, node, None]) / (tried + 1)
            bonus = (
                settings.exploration * priors[tree, node] * np.sqrt(tried.sum(1) + 1)[:, None] / (tried + 1)
            )
            scores = means * (1 - 2 * seats[tree, node, None]) + bonus
            edge = np.where(priors[tree, node] > 0, scores, -np.inf).argmax(1)
            path.append((tree, node, edge))
            parents[tree], moves[tree] = nodes[tree, node], actions[tree, node, edge]
            child = children[tree, node, edge]
            children[tree, node, edge] = np.where(child, child, new + 1)
            onward = (child > 0) & (seats[tree, child] >= 0)
            tree, node = tree[onward], child[onward]
        reached = positions.step(parents, moves)
    value = totals[:, 0].sum(1) / settings.simulations * (1 - 2 * seats[:, 0])
    return actions[:, 0], visits[:, 0] / settings.simulations, value


@dataclass
class Planner:
    """The search as a policy.

    With the view "game", it is given copies in which all that is hidden is redrawn.
    """

    network: Network
    settings: Settings
    view = "game"

    def act(self, observations: Observations, games: Any, starts: Any) -> NDArray[np.int64]:
        positions, rows = zwar_env.Positions(observations["game"]), np.arange(len(games))
        actions, shares, _ = search(self.network, positions, rows, self.settings)
        best: NDArray[np.int64] = actions[rows, shares.argmax(1)]
        return best


def play(envs: Any, network: Network, settings: Settings) -> dict[str, Tensor]:
    """Self-play, as columns with a row for each decision."""
    steps, rows = [], np.arange(settings.games)
    for _ in range(settings.rollout):
        positions = zwar_env.Positions(envs.game(row) for row in rows)
        actions, shares, value = search(network, positions, rows, settings, noise=0.5)
        (inputs, masks), sign = network.read(envs.observe()), 1 - 2 * envs.to_act
        chosen = torch.multinomial(torch.from_numpy(shares), 1)[:, 0].numpy()
        _, rewards, ended, _, _ = envs.step(actions[rows, chosen])
        arrays = {"actions": actions, "shares": shares, "values": value * sign, "sign": sign}
        arrays |= {"results": rewards[:, 0], "ended": ended}
        steps.append(
            {"inputs": inputs, "masks": masks} | {name: torch.from_numpy(one) for name, one in arrays.items()}
        )
    later = steps[-1]["values"]
    for step in reversed(steps):
        later = step["values"].lerp(
            torch.where(step["ended"], step["results"], later).double(), settings.trace
        )
        step["targets"] = later * step["sign"]
    return {name: torch.cat([step[name] for step in steps]) for name in steps[0]}


def learn(
    network: Network, optimiser: torch.optim.Optimizer, decisions: dict[str, Tensor], settings: Settings
) -> None:
    """The prior learns the search's visits, and the value learns what came of the position."""
    for rows in torch.randperm(len(decisions["actions"])).split(settings.batch):
        batch = {name: column[rows] for name, column in decisions.items()}
        log_chances, values = network(batch["inputs"], batch["masks"])
        loss = -(batch["shares"] * log_chances.gather(1, batch["actions"])).sum(1).mean()
        loss += 4 * (values - batch["targets"]).square().mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()


def main(settings: Settings) -> None:
    if settings.out.exists():
        raise SystemExit(f"{settings.out} exists: choose another --out")
    torch.manual_seed(settings.seed)
    envs = zwar_env.all_seats_vec_env(
        settings.scenario, settings.games, view="entities", autoreset_mode="SameStep"
    )
    envs.reset(seed=settings.seed)
    network = Network(Encoder(survey(settings.scenario)), envs.level.ruleset.actions)
    optimiser, planner = torch.optim.Adam(network.parameters()), Planner(network, settings)
    duel: dict[str, Any] = {"side": "agent", "opponent": "random"}
    settings.out.mkdir(parents=True)
    curve = ["steps,win_rate"]
    rounds = max(1, settings.steps // (settings.games * settings.rollout))
    for done in range(1, rounds + 1):
        optimiser.param_groups[0]["lr"] = settings.learning_rate * (1 - (done - 1) / rounds)
        learn(network, optimiser, play(envs, network, settings), settings)
        if done % max(1, rounds // 10) == 0:
            steps = done * settings.games * settings.rollout
            progress = evaluate(planner, settings.scenario, seeds=seed_list(200, reserved=False), **duel)
            curve.append(f"{steps},{progress.win_rate}")
            print(f"{steps:>10,} steps: {progress.win_rate:.0%}", flush=True)
    (settings.out / "curve.csv").write_text("\n".join(curve) + "\n", "utf-8")
    torch.save(network.state_dict(), settings.out / "weights.pt")
    print("win rate", evaluate(planner, settings.scenario, seeds=seed_list(settings.episodes), **duel))


if __name__ == "__main__":
    main(tyro.cli(Settings))
