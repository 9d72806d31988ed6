"""What every environment has, whether of one game or of a batch."""

from ..core.rules import Level
from .rendering import Renderer
from .runner.policy import Players
from .runner.runner import Runner
from .runner.weights import Weights


class BaseEnv:
    runner: Runner
    renderer: Renderer

    @property
    def level(self) -> Level:
        """The compiled scenario. Of a mix, or of generated levels, it is the first."""
        return self.runner.source.pool[0]

    def level_for(self, seed: int) -> Level:
        """The level of the episode with this seed."""
        return self.runner.level_for(seed)

    def set_players(
        self,
        *,
        teammates: Players | None = None,
        opponent: Players | None = None,
        teammate_weights: Weights = None,
        opponent_weights: Weights = None,
    ) -> None:
        """Change who plays the other seats, or how often, from each game's next episode on.

        Weights alone are for the list as it stands. A list alone is drawn from evenly.
        """
        self.runner.bench.seat(self.runner.batch, teammates, opponent, teammate_weights, opponent_weights)

    @property
    def render_mode(self) -> str | None:
        """It may be changed at any time."""
        return self.renderer.mode

    @render_mode.setter
    def render_mode(self, mode: str | None) -> None:
        old, self.renderer = self.renderer, Renderer(self.runner, mode)
        old.close()
