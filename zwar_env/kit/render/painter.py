"""How the games of the kit are shown."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from zwar_env.core.squares import DIRECTIONS, EAST, SIDE_OFFSETS, STRIDE
from zwar_env.games import game_of, spec_of
from zwar_env.render.painter import Painter
from zwar_env.render.signs import Snapshot, tags, words

from ..scenario import Scenario
from . import signs
from .changes import describe_changes

OTHER_GATE = "#e8963c"  # the colour of an edge whose kind is not in the map's legend
REASONS = {"turn-limit": "the last turn is over", "forfeit": "the other side forfeited"}


def _words_of(scenario: Scenario) -> Any:
    """Its game's subclass of `KitGame`."""
    return spec_of(game_of(scenario)).game_type()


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

    def outcome(self, scenario: Scenario, state: Snapshot) -> str:
        result, cause = state["result"], state["cause"]
        reason = {**REASONS, **_words_of(scenario).REASONS}.get(
            cause, f"the game ended by {words(str(cause))}"
        )
        if result == "draw":
            return "It is a draw, because neither side has done better than the other."
        winner = {"heroes": "The living win", "infected": "The zombies win"}.get(
            result, f"{result.capitalize()} wins"
        )
        return f"{winner}, because {reason}."

    def tells_hand(self, scenario: Scenario, state: Snapshot, move: str) -> bool:
        verbs = _words_of(scenario).CARD_VERBS
        return bool(state["hand_sizes"].get(state["seat"])) and (
            verbs is None or move.partition(" ")[0] in verbs
        )

    def status(self, scenario: Scenario, state: Snapshot) -> list[str]:
        forms, lines = _words_of(scenario).STATUS, []
        for key, value in state["status"].items():
            known = next((start for start in forms if f"{key} ".startswith(f"{start} ")), None)
            shown = words(value) if key == "phase" else value
            if known is None:
                lines.append(f"{key[:1].upper()}{words(key[1:])}: {shown}")
            else:
                lines.append(forms[known].format(shown, rest=key.removeprefix(known).strip()))
        return lines

    def page(self, scenario: Scenario, states: Sequence[Snapshot]) -> dict[str, Any]:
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
            "goal": _words_of(scenario)(scenario.source, 0).briefing(),
        }


PAINTER = KitPainter()
