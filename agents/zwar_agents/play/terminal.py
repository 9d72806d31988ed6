"""Playing a session in a terminal, by typed moves."""

import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from zwar_env.core.files.documents import free_path, printable, slug
from zwar_env.render.legal_moves import moves_text

from ..output import Control
from ..session import Session

HELP = """\
Type a move, such as `move N`, `fire e4` or `end`, or one of:
  moves        the legal moves, with their costs and odds
  hint         what the adviser would play
  board        the board again
  goals        the mission and its goals
  log          every event so far
  save [FILE]  save the game, for `zwar play --resume FILE`
  quit         leave"""
CLEAR = Control("\x1b[2J\x1b[3J\x1b[H")
LISTED = 16  # more moves than this are left to `moves`


def say(text: str) -> None:
    """Names and events may come from a file, so they do not get to control the terminal."""
    print("\n".join(map(printable, text.splitlines())))


class Terminal:
    """`save_path` is where a bare `save` writes, and `keep` is called whenever a person is to act."""

    def __init__(self, session: Session, save_path: Path | None, keep: Callable[[], None]) -> None:
        self.keep = keep
        self.session, self.game, self.save_path = session, session.game, save_path
        self.told = max(0, len(self.game.events) - 10)
        self.watching: str | None = None  # the seat whose hand is on the screen
        self.warned = False

    def run(self) -> bool:
        """Until the game is over or the player quits; False if the input ends first."""
        if sys.stdin.isatty():
            with suppress(ImportError):
                import_module("readline")  # gives input() its history and line editing
        say(f"{self.game.briefing()}\nType `help` for the commands.\n")
        try:
            while self._catch_up() and self._take_turn():
                pass
        except EOFError:
            return False
        return True

    def _catch_up(self) -> bool:
        """Let the other seats play, and show what has happened. False once the game is over."""
        while self.session.advance():
            pass
        self.keep()
        self._change_seats()
        events = self.game.events
        say("\n".join(f"  {event}" for event in events[self.told :]))
        self.told = len(events)
        self._board()
        return self.game.result is None

    def _change_seats(self) -> None:
        """Between rivals at one keyboard, a hand is shown only once its holder says so."""
        viewer, last = self.session.viewer, self.watching
        self.watching = viewer
        holders = self.game.snapshot()["hand_sizes"]
        if last not in (None, viewer) and (holders.get(last) or holders.get(viewer)):
            if sys.stdout.isatty():
                print(CLEAR, end="")
            input(printable(f"Pass the keyboard to {viewer}, and press Enter. "))

    def _board(self) -> None:
        say(self.game.render(self.session.viewer))
        if self.game.result is None:
            moves = self.game.legal_moves()
            brief = len(moves) <= LISTED and self.game.snapshot()["decision"] != "action"
            say(self.game.question() + (f": {', '.join(moves)}" if brief else "; `moves` lists them"))

    def _take_turn(self) -> bool:
        """Read lines until one is a legal move. False to leave."""
        while True:
            line = input(printable(f"{self.game.seat}> ")).strip()
            word, _, rest = line.partition(" ")
            try:
                if word.casefold() in ("quit", "exit"):
                    if self._may_quit():
                        return False
                elif line and not self._command(word.casefold(), rest.strip()):
                    self.session.play(line)
                    self.warned = False
                    return True
            except (ValueError, OSError) as error:
                say(f"{error}\n(`moves` lists the legal moves, and `help` the commands.)")

    def _may_quit(self) -> bool:
        if self.warned or self.save_path or not self.session.unsaved:
            return True
        self.warned = True
        say("The game is not saved: `save` it, or `quit` again.")
        return False

    def _command(self, word: str, rest: str) -> bool:
        if word == "save":
            self._save(rest)
        elif word == "moves":
            say(moves_text(self.game))
        elif word == "hint":
            self._hint()
        elif word == "board":
            self._board()
        elif word == "goals":
            say(self.game.briefing())
        elif word == "log":
            say("\n".join(self.game.events))
        elif word in ("help", "?"):
            say(HELP)
        else:
            return False
        return True

    def _hint(self) -> None:
        move = self.session.hint()
        about = self.game.move_details()[move].text
        say(f"hint: {move}" + f" ({about})" * bool(about))
        if advice := self.session.assessment():
            choices = ", ".join(f"{name} {chance:.0%}" for name, chance in advice.choices.items())
            say(f"top choices: {choices}" + ("" if advice.value is None else f"; value {advice.value:+.2f}"))

    def _save(self, name: str) -> None:
        path = name or self.save_path or self.session.path or free_path(slug(self.game.level.name), ".json")
        self.session.save(path)
        say(f"Saved to {path}.")
