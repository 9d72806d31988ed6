"""Keeping the game of `zwar play` on disk, however its process ends."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from zwar_env.core.files.documents import check_new_file, free_path, slug

from ..session import Session
from ..systems import HANG_UP
from .terminal import say

ENDINGS = (signal.SIGINT, signal.SIGTERM, HANG_UP)


class Keeper:
    """Saves whenever a person is to act, since a process that is killed gets no chance to.

    Without `save` the game goes to a spare file, which stays only if play is cut off with moves unsaved.
    """

    def __init__(self, session: Session, save: Path | None, record: Path | None) -> None:
        self.session, self.save, self.record = session, save, record
        self._stem = slug(session.game.level.name)
        self._spare: Path | None = None
        self._warned = False
        self._playing = False
        if record is not None:
            check_new_file(record)
            if save is not None and os.path.abspath(save) == os.path.abspath(record):
                raise ValueError("--save and --record must name different files")
            if not session.is_recorded:
                raise ValueError(
                    f"{session.path} does not hold the moves from the start, which --record needs"
                )
        if save is not None:
            session.save(save)  # a bad path is refused before there is anything to lose

    def run(self, play: Callable[[], bool]) -> None:
        """`play` says whether the player chose to leave."""
        chosen = False
        with ExitStack() as stack:
            for number in ENDINGS if threading.current_thread() is threading.main_thread() else ():
                if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                    stack.callback(signal.signal, number, signal.signal(number, self._interrupt))
            try:
                try:
                    self._playing = True
                    chosen = play()
                finally:  # apart, so that even a signal at this moment comes before the files are written
                    self._playing = False
            finally:
                self._leave(chosen)

    def _interrupt(self, *_: object) -> None:
        """Only once: a closing terminal may send several signals."""
        if self._playing:
            self._playing = False
            raise KeyboardInterrupt

    def keep(self) -> None:
        """A file that cannot be written is no reason to stop the game."""
        try:
            self._keep()
        except (OSError, ValueError) as error:
            if not self._warned:
                print(f"zwar: warning: the game is not being saved: {error}", file=sys.stderr)
            self._warned = True

    def _keep(self) -> Path | None:
        """The file that holds the game as it stands, if one is needed."""
        if self.save is not None and self._spare is None:
            with suppress(OSError, ValueError):  # such as when another terminal has played on in that file
                self.session.save(self.save)
                return self.save
        if self.save is None and not (self.session.unsaved and self.session.humans):
            return None
        self._spare = self._spare or free_path(f"{self._stem}-autosave", ".json")
        self.session.back_up(self._spare)
        return self._spare

    def _leave(self, chosen: bool) -> None:
        """Every file is written before a word is said, since the terminal may be gone."""
        said: list[str] = []
        with ExitStack() as stack:  # in reverse order, and each whether or not the last has failed
            stack.callback(_tell, said)
            stack.callback(self._leave_replay, said)
            stack.callback(self._leave_game, chosen or self.session.game.result is not None, said)

    def _leave_game(self, finished: bool, said: list[str]) -> None:
        kept = None if finished and self.save is None else self._keep()
        if kept is None:
            if self._spare is not None:
                self._spare.unlink(missing_ok=True)
        elif kept == self.save:
            said.append(f"Saved to {kept}.")
        else:
            why = "The game was cut off" if self.save is None else f"{self.save} could not be replaced"
            said.append(f"{why}. Go on with: zwar play --resume {kept}")

    def _leave_replay(self, said: list[str]) -> None:
        if (path := self.record) is None:
            return
        replay = self.session.replay()
        try:
            check_new_file(path)
            replay.save(path)
        except (OSError, ValueError) as error:
            said.append(f"{error}.")
            replay.save(path := free_path(f"{self._stem}-replay", ".json.gz"))
        said.append(f"The replay is in {path}.")


def _tell(lines: list[str]) -> None:
    with suppress(OSError):
        for line in lines:
            say(line)
