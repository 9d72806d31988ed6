"""A replay as one HTML page that needs no network."""

import base64
import hashlib
import json
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from ..core.maps import SOLID
from ..core.squares import SIDE_OFFSETS, STRIDE
from ..zwar.scenario import Scenario
from .replay import Replay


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
        "size": [plan.width, plan.height, plan.floors],
        "columns": [plan.name(x)[:-1] for x in range(plan.width)],
        "squares": squares,
        "stairs": [plan.name(end) for ends in plan.stairs for end in ends],
        "goals": [[name, list(map(plan.name, place))] for name, place in places],
        "spawns": [[name, plan.name(square)] for name, square in points],
    }


def _digest(source: str) -> str:
    return "'sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode() + "'"


def replay_page(replay: Replay) -> str:
    """The page holds no dice but those in the log, so it shows no dealt card."""
    data = {
        "boards": [_board(chapter) for chapter in replay.level.chapters],
        "players": replay.players,
        "steps": [{key: row[key] for key in row if key != "chance"} for row in replay.step_fields()],
    }
    page, style, script = (
        (files(__package__) / f"page.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
    )
    seed = "" if replay.seed is None else f"seed {replay.seed}, "
    return Template(page).substitute(
        title=escape(replay.level.name),
        facts=escape(f"{seed}rules version {replay.rules_version}"),
        policy=f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}",
        style=style,
        script=script,
        # With no `<` in it, no name can end the element or open a comment.
        data=json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c"),
    )
