"""Self-play PPO in one file: one network learns from both seats of a duel. Needs the `train` extra."""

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
OVER, UNKNOWN = -1, -2  # in place of the step of a seat's next decision


@dataclass
class Settings:
    scenario: str = "deathmatch"
    """A duel: a built-in one, or a TOML file."""
    steps: int = 1_500_000
    """How many decisions to train on."""
    seed: int = 0
    out: Path = Path("runs/self-play")
    """A new folder for curve.csv and the weights."""
    episodes: int = 500
    """Reserved seeds to play at the end."""
    games: int = 256
    rollout: int = 64
    """Decisions of each game between two updates."""
    epochs: int = 1
    batch: int = 512
    learning_rate: float = 1e-3
    gamma: float = 0.995
    gae_lambda: float = 0.9
    clip: float = 0.2
    entropy: float = 0.01
    shaping: float = 1.0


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
    """An actor and a critic on one body. A view is from its own seat, so one network serves both."""

    view = "entities"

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
        return self.logits(units).masked_fill(~masks, -1e9).log_softmax(1), self.value(units)[:, 0]

    def read(self, observations: Observations) -> tuple[Tensor, Tensor]:
        entries, masks = (torch.from_numpy(observations[key]) for key in ("observation", "action_mask"))
        return self.encoder(entries), masks.bool()

    @torch.no_grad()
    def act(self, observations: Observations, games: Any, starts: Any) -> NDArray[np.int64]:
        """This and `view` make it a policy, which `evaluate` and `opponent=` take."""
        actions: NDArray[np.int64] = sample(self(*self.read(observations))[0]).numpy()
        return actions


def sample(log_chances: Tensor) -> Tensor:
    sums = log_chances.softmax(1).cumsum(1)
    return torch.searchsorted(sums, (1 - torch.rand(len(sums), 1)) * sums[:, -1:])[:, 0]


@torch.no_grad()
def play(envs: Any, network: Network, settings: Settings) -> dict[str, Tensor]:
    """A rollout, as columns with a row for each decision.

    Seats take turns, so a decision leads to the same seat's next one. The batch says when that has come,
    and what the seat has earned meanwhile.
    """
    steps: list[dict[str, Tensor]] = []
    shape = settings.rollout, settings.games
    rewards, following = np.zeros(shape, np.float32), np.full(shape, UNKNOWN)
    observations = envs.observe()
    for now in range(settings.rollout + 1):
        inputs, masks = network.read(observations)
        log_chances, values = network(inputs, masks)
        actions = sample(log_chances)
        steps.append(
            {"inputs": inputs, "masks": masks, "actions": actions, "values": values}
            | {"log_chances": log_chances.gather(1, actions[:, None])[:, 0]}
        )
        if now == settings.rollout:  # only its values were wanted
            break
        observations, _, ended, _, info = envs.step(actions.numpy())
        games, seats = (info["waited"] > 0).nonzero()  # the seats that are asked again, or whose game is over
        then = now + 1 - info["waited"][games, seats]
        games, seats, then = games[then >= 0], seats[then >= 0], then[then >= 0]
        rewards[then, games] = info["earned"][games, seats]
        following[then, games] = np.where(ended[games], OVER, now + 1)

    # Generalised advantages, along each seat's own decisions. The last two rows stay zero.
    estimates, advantages = np.zeros((2, settings.rollout + 3, settings.games), np.float32)
    estimates[:-2], every = torch.stack([step["values"] for step in steps]).numpy(), np.arange(settings.games)
    for now in reversed(range(settings.rollout)):
        later = following[now], every
        surprise = rewards[now] + settings.gamma * estimates[later] - estimates[now]
        advantages[now] = surprise + settings.gamma * settings.gae_lambda * advantages[later]
        advantages[now, following[now] == UNKNOWN] = 0
    decisions = {name: torch.cat([step[name] for step in steps[:-1]]) for name in steps[0]}
    decisions["advantages"] = torch.from_numpy(advantages[:-3].ravel())
    decisions["returns"] = decisions["advantages"] + decisions["values"]
    return {name: column[following.ravel() != UNKNOWN] for name, column in decisions.items()}


def learn(
    network: Network, optimiser: torch.optim.Optimizer, decisions: dict[str, Tensor], settings: Settings
) -> None:
    """PPO's clipped update."""
    for _ in range(settings.epochs):
        for rows in torch.randperm(len(decisions["actions"])).split(settings.batch):
            batch = {name: column[rows] for name, column in decisions.items()}
            log_chances, values = network(batch["inputs"], batch["masks"])
            ratios = (log_chances.gather(1, batch["actions"][:, None])[:, 0] - batch["log_chances"]).exp()
            advantages = batch["advantages"] - batch["advantages"].mean()
            advantages /= advantages.std(correction=0) + 1e-8
            clipped = ratios.clamp(1 - settings.clip, 1 + settings.clip)
            loss = -torch.minimum(ratios * advantages, clipped * advantages).mean()
            loss += settings.entropy * (log_chances.softmax(1) * log_chances).sum(1).mean()
            loss += 0.5 * (values - batch["returns"]).square().mean()
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(optimiser.param_groups[0]["params"], 1.0)
            optimiser.step()


def main(settings: Settings) -> None:
    if settings.out.exists():
        raise SystemExit(f"{settings.out} exists: choose another --out")
    torch.manual_seed(settings.seed)
    envs = zwar_env.all_seats_vec_env(
        settings.scenario,
        settings.games,
        view="entities",
        shaping=settings.shaping,
        gamma=settings.gamma,
        autoreset_mode="SameStep",
        on_illegal="raise",
    )
    envs.reset(seed=settings.seed)
    network = Network(Encoder(survey(settings.scenario)), envs.level.ruleset.actions)
    optimiser = torch.optim.Adam(network.parameters())
    duel: dict[str, Any] = {"side": "agent", "opponent": "random"}
    settings.out.mkdir(parents=True)
    curve = ["steps,win_rate"]
    rounds = max(1, settings.steps // (settings.games * settings.rollout))
    for done in range(1, rounds + 1):
        optimiser.param_groups[0]["lr"] = settings.learning_rate * (1 - (done - 1) / rounds)
        learn(network, optimiser, play(envs, network, settings), settings)
        if done % max(1, rounds // 20) == 0:
            steps = done * settings.games * settings.rollout
            progress = evaluate(network, settings.scenario, seeds=seed_list(200, reserved=False), **duel)
            curve.append(f"{steps},{progress.win_rate}")
            print(f"{steps:>10,} steps: {progress.win_rate:.0%}", flush=True)
    (settings.out / "curve.csv").write_text("\n".join(curve) + "\n", "utf-8")
    torch.save(network.state_dict(), settings.out / "weights.pt")
    print("win rate", evaluate(network, settings.scenario, seeds=seed_list(settings.episodes), **duel))


if __name__ == "__main__":
    main(tyro.cli(Settings))
