"""What the Gymnasium and PettingZoo environments of one game have in common."""

from typing import Any

from .rendering import Rendered
from .runner.policy import Players
from .runner.runner import Runner


class OneGame(Rendered):
    runner: Runner
    metadata: dict[str, Any]

    def sample_action(self) -> int:
        """A random legal action."""
        return self.runner.batch.actions().item()

    def bot_action(self, name: str = "scripted") -> int:
        """What a bot would do in the seat that is asked."""
        return self.runner.bot_actions(name).item()

    def counts(self) -> dict[str, int]:
        """The turn, and the events of the episode so far."""
        return self.runner.reporter.running_one(self.runner.batch)

    def set_players(self, *, teammates: Players | None = None, opponent: Players | None = None) -> None:
        """Change who plays the other seats, from the next episode on."""
        self.runner.bench.seat(self.runner.batch, teammates, opponent)

    def level_for(self, seed: int) -> Any:
        """The level of the episode with this seed."""
        return self.runner.level_for(seed)

    @property
    def game(self) -> Any:
        """A copy of the position, as a `Game`."""
        return self.runner.game(0)

    def _show(self) -> None:
        if self.renderer.mode == "human":
            self.render()

    def render(self) -> Any:
        return self.renderer.render([0], self.metadata["render_fps"])[0]

    def close(self) -> None:
        self.renderer.close()
        self.runner.batch.close()
