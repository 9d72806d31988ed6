"""`zwar play`."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from zwar_env.core.errors import NoDisplayError

from ..play.keeping import Keeper
from ..play.seating import PlayOptions
from ..play.terminal import Terminal
from ..session import Session
from .flags import Command


@dataclass(frozen=True, kw_only=True)
class Play(PlayOptions, Command):
    """Play a game in a window or the terminal: any seats, against any policy or other people."""

    terminal: bool = False
    """Type moves, and open no window."""
    resume: Path | None = None
    """Go on from a saved game."""
    save: Path | None = None
    """Save the game here, after every move."""
    record: Path | None = None
    """Write a replay here on leaving."""

    def run(self) -> int:
        session = self.new_session() if self.resume is None else self.resumed_session(self.resume)
        keeper = Keeper(session, self.save, self.record)
        keeper.run(lambda: self._play(session, keeper.keep))
        return 0

    def _play(self, session: Session, keep: Callable[[], None]) -> bool:
        """Whether the player chose to leave."""
        if not self.terminal:
            try:
                from ..play.window.window import play_in_window

                play_in_window(session, keep)
                return True
            except (ImportError, NoDisplayError) as error:
                print(f"zwar: {error}; playing in the terminal", file=sys.stderr)
        return Terminal(session, self.save, keep).run()
