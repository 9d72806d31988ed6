"""A replay as one HTML page that needs no network."""

import base64
import hashlib
import json
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from ..core.ruleset import AnyScenario
from ..core.squares import square_name
from ..games import spec_of
from ..render.painter import painter_of
from .replay import Replay


def _shape(scenario: AnyScenario) -> dict[str, Any]:
    columns = [square_name(x, 1)[:-1] for x in range(scenario.width)]
    return {"size": [scenario.width, scenario.height, scenario.floors], "columns": columns}


def _digest(source: str) -> str:
    return "'sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode() + "'"


def replay_page(replay: Replay) -> str:
    """The page holds no dice but those in the log, so it shows no dealt card."""
    painter, states = painter_of(replay.level), [step.snapshot for step in replay.steps]
    drawn = [(_shape(chapter), *painter.page(chapter, states)) for chapter in replay.level.chapters]
    data = {
        "boards": [shape | board for shape, board, _ in drawn],
        "players": replay.players,
        "steps": [{key: row[key] for key in row if key != "chance"} for row in replay.step_fields()],
    }
    page, style, shared = (
        (files(__package__) / f"page.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    script = "\n".join(['"use strict";', painter.SCRIPT.read_text("utf-8"), shared])
    seed = "" if replay.seed is None else f"seed {replay.seed}, "
    return Template(page).substitute(
        title=escape(replay.level.name),
        game=escape(spec_of(replay.level.ruleset.name).game_type().TITLE),
        key=escape(drawn[0][-1]),
        facts=escape(f"{seed}rules version {replay.rules_version}"),
        policy=f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}",
        style=style,
        script=script,
        # With no `<` in it, no name can end the element or open a comment.
        data=json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c"),
    )
