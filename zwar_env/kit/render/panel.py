"""The panel of a game of the kit: the living, the zombies, the status and the last events."""

from collections import Counter

from zwar_env.render.ink import DIM, PALE, WHITE, lettering, write
from zwar_env.render.parts import Panel
from zwar_env.render.signs import Snapshot, words

from ..scenario import Scenario
from .board import figure_sprite, is_acting
from .signs import conditions, figure_tags, is_zombie, title

LEFT_FOR_THE_REST = 230  # pixels of the panel that the living leave, if their notes can be cut


class KitPanel(Panel[Scenario]):
    def _position(self) -> None:
        state, tags = self.state, figure_tags(self.scenario, [self.state])
        living = [figure for figure in state["figures"] if not is_zombie(figure)]
        for figure in living:
            self._figure(figure, tags[figure["name"]], (self.area.height - LEFT_FOR_THE_REST) // len(living))
        self._heading("Status")
        kinds = Counter(figure["kind"] for figure in state["figures"] if is_zombie(figure))
        facts = [f"{words(name)}: {value}" for name, value in (*kinds.items(), *state["status"].items())]
        self._paragraph("  ·  ".join(facts + self._holders()))
        self._cards("Your hand", state.get("hand"), WHITE)

    def _figure(self, figure: Snapshot, tag: str, room: int) -> None:
        surface, line = self.surface, lettering("x", 11, PALE).get_height()
        notes = lettering(", ".join(conditions(figure)), 11, PALE, self.area.width - 42)
        shown = min(notes.get_height(), max(0, room - 25) // line * line)
        card = self._card(22 + shown, 3, is_acting(figure, self.state))
        size = min(28, card.height - 2)
        surface.blit(
            figure_sprite(size, self.scenario, figure, tag), (card.left + 4, card.centery - size // 2)
        )
        edge = write(surface, figure["at"], 11, DIM, midright=(card.right - 8, card.top + 11)).left
        name = words(title(figure, self.state)).capitalize()
        write(surface, name, 13, WHITE, edge - card.left - 42, midleft=(card.left + 36, card.top + 11))
        surface.blit(notes, (card.left + 36, card.top + 19), (0, 0, card.width, shown))
