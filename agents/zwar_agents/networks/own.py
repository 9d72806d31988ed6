"""A user's own module in place of our network."""

from typing import Any, Self

from torch import nn

from zwar_env.core.ruleset import Ruleset
from zwar_env.envs.runner.policy import Observations


class OwnNetwork(nn.Module):
    settings: dict[str, Any]

    @classmethod
    def of(cls, module: nn.Module, ruleset: Ruleset, example: Observations) -> Self:
        raise NotImplementedError
