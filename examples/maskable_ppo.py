"""Stock MaskablePPO learns a duel from the entity view, judged before and after. Needs the `train` extra."""

from dataclasses import dataclass
from typing import Any

import tyro
from sb3_contrib import MaskablePPO

import zwar_agents
import zwar_env
from zwar_agents.sb3 import EntityExtractor

GAMMA = 0.99  # enough for a duel. A heroes' mission is hundreds of decisions, and needs 0.999


@dataclass
class Player:
    """The model as a policy, which `evaluate` and `opponent=` take."""

    model: MaskablePPO
    view: str = "entities"

    def act(self, observations: Any, games: Any, starts: Any) -> Any:
        return self.model.predict(observations, action_masks=observations["action_mask"])[0]


def main(steps: int = 200_000, episodes: int = 500, opponent: str = "random", seed: int = 0) -> None:
    duel: dict[str, Any] = {"scenario": "deathmatch", "opponent": opponent}
    envs = zwar_env.sb3_vec_env(
        "ZWar/AgentZ-v0", num_envs=128, seed=seed, view="entities", shaping=1.0, gamma=GAMMA, **duel
    )
    model = MaskablePPO(
        "MultiInputPolicy",
        envs,
        policy_kwargs={"features_extractor_class": EntityExtractor, "net_arch": []},
        learning_rate=lambda left: 1e-3 * max(left, 0),  # the last rollout overshoots `steps`
        n_steps=16,
        batch_size=256,
        n_epochs=1,
        gamma=GAMMA,
        gae_lambda=0.9,
        ent_coef=0.01,
        seed=seed,
    )

    def judge(when: str) -> None:
        seeds = zwar_agents.seed_list(episodes)  # which no training game has
        result = zwar_agents.evaluate(Player(model), side="agent", seeds=seeds, **duel)
        print(f"{when}: won {result.wins} of {episodes}", flush=True)

    judge("before")
    model.learn(steps)
    judge("after")


if __name__ == "__main__":
    tyro.cli(main)
