"""How the games of the kit are shown."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from zwar_env.core.squares import DIRECTIONS, EAST, SIDE_OFFSETS, STRIDE
from zwar_env.render.painter import Painter
from zwar_env.render.signs import Snapshot, tags, words

from ..scenario import Scenario
from . import signs
from .changes import describe_changes

PAGE_KEY = (
    "Dark disc: one of the living (square: a rival; thick ring: to act). Pale: a zombie. A point shows the "
    "facing. Flat: prone. Point at any sign for its name."
)
OTHER_GATE = "#e8963c"  # the colour of an edge whose kind is not in the map's legend


class KitPainter(Painter[Scenario]):
    SCRIPT = files(__package__) / "page.js"
    changes = staticmethod(describe_changes)

    def parts(self) -> tuple[Any, Any]:
        from . import board, panel

        return board.KitBoard, panel.KitPanel

    def header(self, scenario: Scenario, state: Snapshot) -> tuple[str, str]:
        asked = f"{words(str(state['seat'])).capitalize()} to act ({words(str(state['decision']))})"
        clock = f"Turn {state['turn']} of {scenario.turn_limit}"
        return clock, self.verdict(state) if state["result"] else asked

    def page(self, scenario: Scenario, states: Sequence[Snapshot]) -> tuple[dict[str, Any], str]:
        site, grounds = scenario.site, list(scenario.site.legend.terrain)

        def place(square: int, side: int) -> str:
            """As snapshots name an edge, unless that is from a square beyond the map."""
            last_column = side == EAST and square % STRIDE == site.width - 1
            outer = last_column or square + SIDE_OFFSETS[side] >= len(site.terrain)
            return f"{site.name(square)} {DIRECTIONS[side]}" if outer else site.edge_name(square, side)

        edges = {place(*edge): kind for edge, kind in signs.edge_kinds(site).items()}
        colours = {kind.name: kind.colour for kind in site.legend.edges.values()}
        kinds = sorted({*colours, *(kind for state in states for kind in state["edges"].values())})
        marked = sorted({word for state in states for word in state["marks"].values()})
        marks = {word: tag.lower() for word, tag in tags(marked).items()}
        key = [f" {mark}: {kind.name}." for mark, kind in site.legend.terrain.items() if mark != "."]
        key += [f" {tag}: {word}." for word, tag in marks.items()]
        return {
            "squares": {site.name(square): grounds[site.terrain[square] - 1] for square in site.squares},
            "terrain": {
                mark: {"kind": kind.name, "colour": kind.colour} for mark, kind in site.legend.terrain.items()
            },
            "edges": edges,
            "gates": {
                kind: {"colour": colours.get(kind, OTHER_GATE), "gap": signs.is_gap(kind)} for kind in kinds
            },
            "marks": marks,
            "tags": signs.figure_tags(scenario, states),
            "teams": signs.teams(scenario),
        }, PAGE_KEY + "".join(key)


PAINTER = KitPainter()
