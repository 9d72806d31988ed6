"""A replay as one HTML page that needs no network."""

import base64
import hashlib
import json
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from ..core.geometry.maps import SOLID
from ..core.squares import DIRECTIONS, EAST, SIDE_OFFSETS, STRIDE, square_name
from ..game.level_protocol import AnyScenario, KitScenario
from ..games import levels_of
from ..render import signs
from ..zwar.scenario import Scenario
from .replay import Replay

ZWAR_KEY = (
    "Dark disc: hero (thick ring: to act; arc: alert; \u00d7n: grapplers). Pointed: infected, and its "
    "facing. Flat: prone. Hatched: closed room. Door: filled closed, outlined open, \u00d7 sealed, dotted "
    "destroyed. \u25c7 goal, @ spawn point, $ item, \u2261 stairs."
)
KIT_KEY = (
    "Dark disc: one of the living (square: a rival; thick ring: to act). Pale: a zombie. A point shows the "
    "facing. Flat: prone. Point at any sign for its name."
)
OTHER_GATE = "#e8963c"  # the colour of an edge whose kind is not in the map's legend


def _board(scenario: Scenario) -> dict[str, Any]:
    """What never changes on a mission's board, by the names of squares."""
    plan = scenario.plan

    def is_walled(square: int, side: int) -> bool:
        other = square + SIDE_OFFSETS[side]
        beyond = not 0 <= other < len(plan.ground) or plan.ground[other] == SOLID
        apart = other // STRIDE // plan.height != square // STRIDE // plan.height or (
            side % 2 and other // STRIDE != square // STRIDE
        )
        return bool(beyond or apart or plan.walls[square] >> side & 1 or plan.walls[other] >> (side ^ 2) & 1)

    squares = {
        plan.name(square): {
            "room": plan.name(plan.rooms.find(plan.rooms[square])) if plan.rooms[square] else None,
            "walls": [side for side in range(4) if is_walled(square, side)],
        }
        for square, ground in enumerate(plan.ground)
        if ground != SOLID
    }
    places = zip(scenario.goal_names, scenario.tables.places, strict=True)
    points = zip(scenario.spawn_point_names, scenario.tables.spawn_point, strict=True)
    return {
        "squares": squares,
        "tags": signs.tags(scenario.hero_names),
        "stairs": [plan.name(end) for ends in plan.stairs for end in ends],
        "goals": [[name, list(map(plan.name, place))] for name, place in places],
        "spawns": [[name, plan.name(square)] for name, square in points],
    }


def _site(scenario: KitScenario, states: list[signs.Snapshot]) -> dict[str, Any]:
    """The same for a game of the kit, with the signs of all that its positions hold."""
    site, grounds = scenario.site, list(scenario.site.legend.terrain)

    def place(square: int, side: int) -> str:
        """As snapshots name an edge, unless that is from a square beyond the map."""
        outer = (side == EAST and square % STRIDE == site.width - 1) or square + SIDE_OFFSETS[side] >= len(
            site.terrain
        )
        return f"{site.name(square)} {DIRECTIONS[side]}" if outer else site.edge_name(square, side)

    edges = {place(*edge): kind for edge, kind in signs.edge_kinds(site).items()}
    colours = {kind.name: kind.colour for kind in site.legend.edges.values()}
    kinds = sorted({*colours, *(kind for state in states for kind in state["edges"].values())})
    words = sorted({word for state in states for word in state["marks"].values()})
    return {
        "squares": {site.name(square): grounds[site.terrain[square] - 1] for square in site.squares},
        "terrain": {
            mark: {"kind": kind.name, "colour": kind.colour} for mark, kind in site.legend.terrain.items()
        },
        "edges": edges,
        "gates": {
            kind: {"colour": colours.get(kind, OTHER_GATE), "gap": signs.is_gap(kind)} for kind in kinds
        },
        "marks": {word: tag.lower() for word, tag in signs.tags(words).items()},
        "tags": signs.figure_tags(scenario, states),
        "teams": signs.teams(scenario),
    }


def _shape(scenario: AnyScenario) -> dict[str, Any]:
    columns = [square_name(x, 1)[:-1] for x in range(scenario.width)]
    return {"size": [scenario.width, scenario.height, scenario.floors], "columns": columns}


def _digest(source: str) -> str:
    return "'sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode() + "'"


def replay_page(replay: Replay) -> str:
    """The page holds no dice but those in the log, so it shows no dealt card."""
    first = replay.level.chapters[0]
    if isinstance(first, KitScenario):
        board = _site(first, [step.snapshot for step in replay.steps])
        named = [(mark, kind["kind"]) for mark, kind in board["terrain"].items() if mark != "."]
        named += [(tag, word) for word, tag in board["marks"].items()]
        key = KIT_KEY + "".join(f" {sign}: {name}." for sign, name in named)
        boards, drawing = [_shape(first) | board], "kit.js"
    else:
        missions = [one for one in replay.level.chapters if isinstance(one, Scenario)]
        boards, key, drawing = [_shape(one) | _board(one) for one in missions], ZWAR_KEY, "zwar.js"
    data = {
        "boards": boards,
        "players": replay.players,
        "steps": [{key: row[key] for key in row if key != "chance"} for row in replay.step_fields()],
    }
    page, style, *scripts = (
        (files(__package__) / f"page.{kind}").read_text(encoding="utf-8")
        for kind in ("html", "css", drawing, "js")
    )
    script = "\n".join(['"use strict";', *scripts])
    seed = "" if replay.seed is None else f"seed {replay.seed}, "
    return Template(page).substitute(
        title=escape(replay.level.name),
        game=escape(levels_of(replay.level.ruleset.name).game_type().TITLE),
        key=escape(key),
        facts=escape(f"{seed}rules version {replay.rules_version}"),
        policy=f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}",
        style=style,
        script=script,
        # With no `<` in it, no name can end the element or open a comment.
        data=json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c"),
    )
