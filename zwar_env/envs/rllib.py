"""The agent-environment cycle as RLlib's `MultiAgentEnv`. Needs the `ray` extra."""

from collections.abc import Mapping
from typing import Any

from ..core.errors import needing_extra
from .runner.infos import Info
from .runner.policy import Observations
from .zoo import aec_env

with needing_extra("ray", "the RLlib environment"):
    from ray.rllib.env.multi_agent_env import MultiAgentEnv


class RLlibEnv(MultiAgentEnv):
    """Only the agent that is asked gets an observation. The `env_config` holds the options of `aec_env`.

    RLlib keeps what an agent earns on others' turns until its next observation, so at the end every agent
    that has acted gets one.
    """

    def __init__(self, config: Mapping[str, Any] | None = None) -> None:
        super().__init__()
        self.env = env = aec_env(**(config or {}))
        self.possible_agents, self.agents = list(env.possible_agents), list(env.possible_agents)
        self.observation_spaces, self.action_spaces = env.observation_spaces, env.action_spaces
        self.sides = {seat.agent: seat.side for seat in env.runner.lineup.seats}
        self._acted: set[str] = set()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Observations], dict[str, Info]]:
        env = self.env
        env.reset(seed, options)
        self.agents, self._acted = list(env.agents), set()
        asked = env.agent_selection
        return {asked: env.observe(asked)}, {asked: env.infos[asked]}

    def step(
        self, action_dict: Mapping[str, Any]
    ) -> tuple[dict[str, Observations], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]:
        env = self.env
        asked = env.agent_selection
        if asked not in action_dict:
            raise ValueError(f"the actions hold none for {asked}, whose decision this is")
        env.step(action_dict[asked])
        self._acted.add(asked)
        acted = [agent for agent in self.agents if agent in self._acted]
        terminated, truncated = env.terminations[asked], env.truncations[asked]
        shown = acted if terminated or truncated else [env.agent_selection]
        return (
            {agent: env.observe(agent) for agent in shown},
            {agent: env.rewards[agent] for agent in acted},
            dict.fromkeys([*shown, "__all__"], terminated),
            dict.fromkeys([*shown, "__all__"], truncated),
            {agent: env.infos[agent] for agent in shown},
        )

    def close(self) -> None:
        self.env.close()
