"""`zwar replay`."""

import sys
from dataclasses import dataclass
from pathlib import Path

import tyro

from zwar_env.core.files.documents import check_new_file, printable, reading, user_path, write_whole
from zwar_env.replays import Replay
from zwar_env.replays.page import replay_page

from .flags import Command


@dataclass(frozen=True)
class Review(Command):
    """Check a replay against the engine, and export it as a GIF or a web page."""

    file: tyro.conf.Positional[Path]
    """A replay, from `zwar eval --record` or `zwar play --record`."""
    html: Path | None = None
    """Write one page that works offline, with a scrubber and the log."""
    open_at: int = 0
    """The step at which that page opens. --log numbers the steps."""
    show_cards: bool = False
    """Let that page's top choices name the cards that a policy held back."""
    gif: Path | None = None
    """Write an animation, with a frame for each step."""
    steps: tuple[int, int] | None = None
    """The GIF's first and last step. Default: all."""
    seconds: float = 0.4
    """How long each frame of the GIF shows."""
    cell: int | None = None
    """The side of a square in the GIF, in pixels."""
    log: bool = False
    """Print the events, each after the number of its step."""
    overwrite: bool = False
    """Let an export replace a file that exists."""

    def run(self) -> int:
        replay = Replay.load(self.file)
        exports = [path for path in (self.html, self.gif) if path is not None]
        if len({user_path(path).resolve() for path in (self.file, *exports)}) <= len(exports):
            raise ValueError("the replay and each export must be different files")
        if self.gif is None and (self.steps, self.seconds, self.cell) != (None, Review.seconds, None):
            raise ValueError("--steps, --seconds and --cell are options of --gif")
        if self.html is None and (self.open_at or self.show_cards):
            raise ValueError("--open-at and --show-cards are options of --html")
        if not 0 <= self.open_at < len(replay.steps):
            raise ValueError(f"--open-at takes a step from 0 to {len(replay.steps) - 1}")
        for path in () if self.overwrite else exports:
            check_new_file(path)
        if self.log:
            for number, step in enumerate(replay.steps):
                print(*(f"{number:4}  {event}\n" for event in step.events), sep="", end="")
        turn, moves = replay.steps[-1].snapshot["turn"], len(replay.steps) - 1
        print(f"{replay.level.name}: {moves} moves to turn {turn}; result: {replay.result or 'unfinished'}")
        if replay.start is not None:
            first = replay.steps[0].snapshot["turn"]
            print(
                f"It starts in turn {first}: the game began under other rules, and only its events are kept."
            )
        if (difference := replay.verify()) is None:
            print("verified: the engine plays the same game")
        else:
            print(printable(f"zwar: the engine first differs at {difference}"), file=sys.stderr)
        if self.gif is not None:  # first, so that a wrong option of its own leaves no page behind
            from zwar_env.render.pictures import write_gif  # needs the `render` extra
            from zwar_env.replays.frames import frames

            first, last = self.steps or (0, moves)
            if not 0 <= first <= last <= moves:
                raise ValueError(f"--steps takes a first and a last step from 0 to {moves}")
            write_gif(frames(replay, self.file, first, last, self.cell), user_path(self.gif), self.seconds)
            print(f"wrote {self.gif}")
        if self.html is not None:
            with reading(self.file):
                page = replay_page(replay, step=self.open_at, show_cards=self.show_cards).encode(
                    errors="replace"
                )
            write_whole(self.html, page)
            print(f"wrote {self.html}")
        # An export is made from the recorded positions, so it is good whatever the engine now says.
        return 0 if difference is None or exports else 1
