"""A session in a window: what is shown, and what a click does."""

import itertools
import re
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from zwar_agents.session import Session
from zwar_env import IllegalMove
from zwar_env.core.squares import parse_square, square_name
from zwar_env.game.game import MoveDetails
from zwar_env.render.framing import Framing
from zwar_env.render.ink import BACKGROUND, BLUE, GOLD, INK, WHITE, Rect, Surface, pygame, write
from zwar_env.render.painter import painter_of
from zwar_env.render.pictures import paint, picture_size
from zwar_env.render.screen import open_window

from .widgets import GAP, HEIGHT, Button, frame_menu, in_menu, in_rows

BAR = 3 * (HEIGHT + GAP) + 12
SMALLEST = (960, 660)
PACE = 350  # milliseconds for which each of an opponent's moves shows
FRAMES_A_SECOND = 40


class GameWindow:
    """Call `update` until it returns False. `keep` is called whenever a person is to act."""

    def __init__(self, session: Session, keep: Callable[[], None] = lambda: None) -> None:
        self.session, self._keep, self.painter = session, keep, painter_of(session.game.level)
        width, height = picture_size(session.game.level.chapters)
        self.window = open_window(session.game.TITLE, (width, height + BAR))
        self.window.minimum_size = SMALLEST
        self.framing: Framing  # of the last picture
        self.buttons: list[Button] = []  # all that are in view
        self.moves: dict[str, MoveDetails] = {}  # of the person to act
        self.selected: str | None = None
        self.hinted: str | None = None
        self.message = ""
        self.holder: str | None = None  # the seat whose person has the screen
        self._pages = {"bar": 0, "menu": 0}
        self._mouse = (-1, -1)
        self._due: int | None = None  # the time of the opponents' next move
        self._open, self._leaving, self._hurried = True, False, False
        self._begin_decision()
        self._paint()

    @property
    def covered(self) -> bool:
        """Whether the seat to act has a hand that another person at the screen must not see."""
        session, seat = self.session, self.session.game.seat
        return (
            session.waiting_for_human
            and len(session.humans) > 1
            and seat != self.holder
            and bool(self._public["hand_sizes"].get(seat))
        )

    @property
    def viewer(self) -> str | None:
        """The seat whose hand is shown. People who share the screen see theirs only while they decide."""
        if len(self.session.humans) < 2:
            return self.session.viewer
        return self.session.viewer if self.session.waiting_for_human and not self.covered else None

    def update(self, now: int) -> bool:
        """Answer the user, and let an opponent move if one is due at `now`, in milliseconds."""
        stale = False
        for event in pygame.event.get():
            self._handle(event)
            stale = True
            if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
                self._paint()  # the next click must not find this one's buttons
        if self._watching and not self._leaving:
            self._due = now + PACE if self._due is None else self._due
            if self._hurried or now >= self._due:
                self.session.advance()
                self._begin_decision()
                stale = True
        if stale:
            self._paint()
        return self._open

    def close(self) -> None:
        self.window.destroy()

    @property
    def _watching(self) -> bool:
        return self.session.game.result is None and not self.session.waiting_for_human

    def _begin_decision(self) -> None:
        session = self.session
        self._public = session.game.snapshot()
        self.selected = self.hinted = self._due = None
        self.message = ""
        self._pages = dict.fromkeys(self._pages, 0)
        self.moves = {}
        if not self._watching:
            self._keep()
        if session.waiting_for_human:
            self._hurried = False
            if not self.covered:
                self.holder, self.moves = session.game.seat, session.game.move_details()

    def _handle(self, event: pygame.Event) -> None:
        if event.type == pygame.QUIT:
            self._leaving = self.session.unsaved and self.session.game.result is None and not self._leaving
            self._open = self._leaving
        elif event.type == pygame.MOUSEMOTION:
            self._mouse = event.pos
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._click(event.pos)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.selected, self._leaving = None, False

    def _click(self, point: tuple[int, int]) -> None:
        if button := next((each for each in self.buttons if each.area.collidepoint(point)), None):
            button.press()
            return
        square = self.framing.square_at(point)
        name = None if square is None else square_name(square, self.framing.shape.height)
        moves = self._moves_at(name) if name and not self._leaving else []
        if name == self.selected and len(moves) == 1:
            self._play(moves[0])
            return
        self.selected, self._pages["menu"] = name if moves else None, 0
        self.message = (
            f"No move is about {name}. Choose a marked square." if name and self.moves and not moves else ""
        )

    def _moves_at(self, square: str | None) -> list[str]:
        return [move for move, details in self.moves.items() if details.square == square]

    def _play(self, move: str) -> None:
        self.session.play(move)
        self._begin_decision()

    def _hint(self) -> None:
        try:
            self.hinted = self.session.hint()
        except IllegalMove as error:
            self.message = f"No hint: {error}"
            return
        self.selected, self.message = self.moves[self.hinted].square, f"Hint: {self.hinted}"
        self._pages = dict.fromkeys(self._pages, 0)

    def _save(self) -> None:
        stem = re.sub(r"\W+", "-", self.session.game.level.name)[:40].strip("-") or "game"
        names = (Path(f"{stem}-{number}.json") for number in itertools.count(1))
        try:
            path = self.session.path or next(name for name in names if not name.exists())
            self.session.save(path)
        except (OSError, ValueError) as error:
            self.message = f"Not saved: {error}"
            return
        self.message, self._open = f"Saved as {path}", not self._leaving

    def _uncover(self) -> None:
        self.holder = self.session.game.seat
        self._begin_decision()

    def _turn_page(self, which: str) -> None:
        self._pages[which] += 1

    def _move_buttons(self, square: str | None) -> list[Button]:
        return [
            Button(move, partial(self._play, move), self.moves[move].text, move == self.hinted)
            for move in self._moves_at(square)
        ]

    def _bar(self) -> tuple[str, list[Button]]:
        """What is asked, and the answers that have no square."""
        seat, leave = str(self.session.game.seat).capitalize(), partial(setattr, self, "_open", False)
        if self._leaving:
            stay = Button("Keep playing", partial(setattr, self, "_leaving", False))
            return "The game is not saved.", [
                Button("Save and quit", self._save),
                Button("Quit", leave),
                stay,
            ]
        if self._public["result"]:
            return self.painter.verdict(self._public), [Button("Quit", leave)]
        if self._watching:
            return f"{seat} is playing.", [Button("Skip ahead", partial(setattr, self, "_hurried", True))]
        if self.covered:
            return f"Pass the screen to {seat}.", [Button(f"Show {seat}'s hand", self._uncover, starred=True)]
        hint = " Click a marked square for its moves." * any(each.square for each in self.moves.values())
        return self.painter.prompt(self.session.game) + hint, self._move_buttons(None)

    def _paint(self) -> None:
        game, window = self.session.game, self.window.get_surface()
        window.fill(BACKGROUND)
        width, height = map(max, window.get_size(), SMALLEST)
        picture = Surface((width, height - BAR), depth=32)
        self.framing = paint(picture, game.scenario, game.snapshot(self.viewer), game.events)
        window.blit(picture)
        self.buttons = self._paint_bar(window, Rect(0, height - BAR, width, BAR).inflate(-24, -12))
        if not self._leaving:
            self._paint_marks(window)
            if self.selected:
                menu = in_menu(
                    self._move_buttons(self.selected),
                    self._rect(self.selected),
                    picture.get_rect(),
                    self._pages["menu"],
                    partial(self._turn_page, "menu"),
                )
                frame_menu(window, menu)
                self.buttons += menu
        for button in self.buttons:
            button.paint(window, button.area.collidepoint(self._mouse))
        self.window.flip()

    def _paint_bar(self, window: Surface, area: Rect) -> list[Button]:
        question, answers = self._bar()
        tools = (
            []
            if self._leaving
            else [Button("Save", self._save)] + [Button("Hint", self._hint)] * bool(self.moves)
        )
        edge = area.right
        for tool in tools:
            tool.area = Rect(edge - tool.width, area.top, tool.width, HEIGHT)
            edge = tool.area.left - GAP
        colour, middle = GOLD if self.message else WHITE, area.top + HEIGHT // 2
        write(window, self.message or question, 14, colour, edge - area.left, midleft=(area.left, middle))
        rows = area.move(0, HEIGHT + GAP).clip(area)
        return tools + in_rows(answers, rows, self._pages["bar"], partial(self._turn_page, "bar"))

    def _rect(self, square: str) -> Rect:
        return self.framing.rect(parse_square(square, self.framing.shape.height))

    def _paint_marks(self, window: Surface) -> None:
        """Every square with a move is framed, and bears a "!" if a move there risks a grab."""
        for square in dict.fromkeys(each.square for each in self.moves.values() if each.square):
            area, chosen = self._rect(square), square == self.selected
            pygame.draw.rect(window, INK if chosen else WHITE, area.inflate(-1, -1), 4 if chosen else 3, 5)
            pygame.draw.rect(window, GOLD if chosen else BLUE, area.inflate(-1, -1), 2, 5)
            if any(self.moves[move].odds.get("grabbed") for move in self._moves_at(square)):
                write(window, "!", area.height * 2 // 3, INK, center=area.center)


def play_in_window(session: Session, keep: Callable[[], None] = lambda: None) -> None:
    """Play until the user closes the window."""
    clock, now = pygame.time.Clock(), 0
    with closing(GameWindow(session, keep)) as window:
        while window.update(now):
            now += clock.tick(FRAMES_A_SECOND)
