"""What the Gymnasium and PettingZoo environments of one game have in common."""

from typing import Any

from ..game.game import Game
from .base import BaseEnv
from .runner.policy import Player


class OneGame(BaseEnv):
    metadata: dict[str, Any]

    def sample_action(self) -> int:
        """A random legal action."""
        return self.runner.batch.actions().item()

    def bot_action(self, name: Player = "scripted") -> int:
        """What a bot, or any player, would do in the seat that is asked."""
        return self.runner.bot_actions(name).item()

    def counts(self, seat: str | None = None) -> dict[str, int]:
        """The turn, and the events of the episode so far; or the events of one seat or agent."""
        if seat is not None:
            game = self.runner.batch.position(0)
            return dict(game.counts({one.agent: one.name for one in game.level.seats}.get(seat, seat)))
        return {name: count.item() for name, count in self.runner.reporter.running(self.runner.batch).items()}

    @property
    def game(self) -> Game:
        """A copy of the position."""
        return self.runner.game(0)

    def _show(self) -> None:
        if self.renderer.mode == "human":
            self.render()

    def render(self) -> Any:
        return self.renderer.render([0], self.metadata["render_fps"])[0]

    def close(self) -> None:
        self.renderer.close()
        self.runner.batch.close()
