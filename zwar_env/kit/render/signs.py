"""How the figures and edges of a snapshot are described, in text, pictures and the replay page."""

from collections.abc import Iterable

from zwar_env.core.squares import DIRECTIONS
from zwar_env.render.signs import Snapshot, tags

from ..scenario import Scenario
from ..site import PLAIN_EDGE, Site

PLAIN_NAME, WALL_NAME = "plain", "wall"  # the kinds of edge that every game has
GAPS = frozenset({"open", "broken", "destroyed", "hole", "gap", "breach"})


def is_zombie(figure: Snapshot) -> bool:
    return bool(figure["team"] == "director")


def prominence(figure: Snapshot) -> tuple[bool, bool]:
    """On a shared square, one who stands is drawn over one who lies, and the living over a zombie."""
    return not figure.get("prone"), not is_zombie(figure)


def figure_tags(scenario: Scenario, states: Iterable[Snapshot]) -> dict[str, str]:
    """Of the living. Seats come first, so that a figure with a seat keeps its tag when another falls."""
    seats = [seat.name for seat in scenario.seats if seat.side == "heroes"]
    return tags(
        [*seats, *(one["name"] for state in states for one in state["figures"] if not is_zombie(one))]
    )


def teams(scenario: Scenario) -> list[str]:
    """Those of the living."""
    return list(dict.fromkeys(seat.team for seat in scenario.seats if seat.side != "director"))


def conditions(figure: Snapshot) -> list[str]:
    posture = [f"facing {figure.get('facing')}"] * bool(figure.get("facing"))
    return list(dict.fromkeys(posture + ["prone"] * bool(figure.get("prone")) + list(figure["notes"])))


def title(figure: Snapshot, state: Snapshot) -> str:
    """Its name, and its kind if that tells it from others of its team and the name does not say it."""
    kinds = {one["kind"] for one in state["figures"] if one["team"] == figure["team"]}
    return str(figure["name"]) + f" ({figure['kind']})" * (
        len(kinds) > 1 and figure["kind"] not in figure["name"]
    )


def edge_kinds(site: Site, state: Snapshot | None = None) -> dict[tuple[int, int], str]:
    """The kind of each edge that is not plain, by square and side, as it is from both of its squares."""
    names = [PLAIN_NAME, WALL_NAME, *(kind.name for kind in site.legend.edges.values())]
    kinds = {
        (square, side): names[code]
        for square in site.squares
        for side in range(4)
        if (code := site.edge(square, side)) != PLAIN_EDGE
    }
    for place, kind in state["edges"].items() if state else ():
        name, side = place.split()
        kinds |= dict.fromkeys(site.faces(name, DIRECTIONS.index(side)), kind)
    return {edge: kind for edge, kind in kinds.items() if kind != PLAIN_NAME}


def is_gap(kind: str) -> bool:
    """Whether an edge's name says that it stands open, such as "open door" or "broken-wall"."""
    return not GAPS.isdisjoint(kind.replace("-", " ").split())
