"""A position of a game of the kit as text, drawn from its snapshot."""

import string
import textwrap
from collections.abc import Iterable

from zwar_env.render.grid import WALLS, grid_lines, infected_mark, list_lines, standing
from zwar_env.render.signs import Snapshot

from ..scenario import Scenario
from .signs import WALL_NAME, conditions, edge_kinds, figure_tags, is_zombie, prominence, title

KEY_WIDTH = 100


def _letters(words: Iterable[str], given: dict[str, str]) -> dict[str, str]:
    """A letter for each word beside those given: its own, where one is free."""
    letters = dict(given)
    for word in sorted(set(words) - letters.keys()):
        own = filter(str.isalpha, word + string.ascii_letters)
        letters[word] = next((letter for letter in own if letter not in letters.values()), "?")
    return letters


def _sign(figure: Snapshot, tags: dict[str, str]) -> str:
    if is_zombie(figure):
        return infected_mark(figure)
    return tags[figure["name"]].lower() if figure.get("prone") else tags[figure["name"]]


def _figure_line(figure: Snapshot, state: Snapshot, sign: str, with_team: bool) -> str:
    notes = [f"team {figure['team']}"] * (with_team and not is_zombie(figure)) + conditions(figure)
    return f"{sign:2} {title(figure, state)} at {figure['at']}" + f": {', '.join(notes)}" * bool(notes)


def draw_position(scenario: Scenario, state: Snapshot) -> str:
    site, tags = scenario.site, figure_tags(scenario, [state])
    grounds, edges = list(site.legend.terrain), edge_kinds(site, state)
    gates = _letters({*edges.values()} - {WALL_NAME}, {kind.name: c for c, kind in site.legend.edges.items()})
    tokens = {word: f"*{letter}" for word, letter in _letters(state["marks"].values(), {}).items()}
    marks = {square: grounds[site.terrain[square] - 1] for square in site.squares}
    key = [f"{mark} {kind.name}" for mark, kind in site.legend.terrain.items() if mark in marks.values()]
    key += [f"{mark} {word}" for word, mark in tokens.items()]
    key += [f"{mark} {kind} (an edge)" for kind, mark in gates.items() if kind in edges.values()]
    marks |= {site.locate(name): tokens[word] for name, word in state["marks"].items()}
    figures = sorted(state["figures"], key=is_zombie)
    for figure in sorted(figures, key=prominence):
        marks[site.locate(figure["at"])] = _sign(figure, tags)

    def between(square: int, side: int) -> str:
        kind = edges.get((square, side))
        return " " if kind is None else WALLS[side] if kind == WALL_NAME else gates[kind]

    facts = {
        "status": [f"{name} {value}" for name, value in state["status"].items()],
        "cards held": [f"{seat} {size}" for seat, size in state["hand_sizes"].items()],
        "hand": state.get("hand", ()),
    }
    entries = "  ".join(entry.replace(" ", "\0") for entry in key)  # so that no entry is broken
    return "\n".join(
        [
            f"{scenario.name}, turn {state['turn']} of {scenario.turn_limit}: {standing(state)}",
            *grid_lines(site.width, range(site.height), marks, between),
            *(
                _figure_line(figure, state, _sign(figure, tags), scenario.mode == "versus")
                for figure in figures
            ),
            *list_lines(facts),
            textwrap.fill(entries, KEY_WIDTH, break_on_hyphens=False).replace("\0", " "),
            "",
        ]
    )


def list_marks(state: Snapshot) -> str:
    """The marked squares and the changed edges, by kind."""
    places: dict[str, list[str]] = {}
    for place, kind in [*state["marks"].items(), *state["edges"].items()]:
        places.setdefault(kind, []).append(place)
    return "\n".join(list_lines(places))
