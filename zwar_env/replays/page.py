"""A replay as one HTML page that needs no network."""

import base64
import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from ..core.ruleset import AnyScenario
from ..core.squares import square_name
from ..game.game import Fields
from ..games import spec_of
from ..render.painter import Painter, painter_of
from .deltas import differences
from .replay import Advice, Replay

HIDDEN = "(a hidden card)"  # in place of the choices that would name one


def _shape(scenario: AnyScenario) -> dict[str, Any]:
    columns = [square_name(x, 1)[:-1] for x in range(scenario.width)]
    return {"size": [scenario.width, scenario.height, scenario.floors], "columns": columns}


def _digest(source: str) -> str:
    return "'sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode() + "'"


def _steps(replay: Replay, painter: Painter[Any], show_cards: bool) -> Iterator[Fields]:
    """Without the dice, which hold the cards dealt, and with each position's words."""
    before, last = replay.steps[0], None
    for step in replay.steps:
        scenario, state = replay.scenario(step), step.snapshot
        clock, stand = painter.header(scenario, state)
        stand = painter.outcome(scenario, state) if state["result"] else stand
        shown = state | {"shown": {"clock": clock, "stand": stand, "status": painter.status(scenario, state)}}
        row: dict[str, Any] = {
            "seat": step.seat,
            "move": step.move,
            "events": step.events,
            "changes": list(differences(last, shown)),
        }
        if step.advice:
            choices: dict[str, float] = defaultdict(float)
            for move, chance in step.advice.choices.items():
                secret = move != step.move and painter.tells_hand(
                    replay.scenario(before), before.snapshot, move
                )
                choices[HIDDEN if secret and not show_cards else move] += chance
            row["advice"] = Advice(choices, step.advice.value).fields()
        yield row
        before, last = step, shown


def replay_page(replay: Replay, *, step: int = 0, show_cards: bool = False) -> str:
    """The page opens at `step`.

    Only with `show_cards` may a policy's top choices name a card that it held back.
    """
    if not 0 <= step < len(replay.steps):
        raise ValueError(f"the page's step must be from 0 to {len(replay.steps) - 1}, not {step}")
    painter, states = painter_of(replay.level), [each.snapshot for each in replay.steps]
    data = {
        "boards": [_shape(chapter) | painter.page(chapter, states) for chapter in replay.level.chapters],
        "players": replay.players,
        "teams": {seat.name: seat.team for seat in replay.level.seats},
        "steps": list(_steps(replay, painter, show_cards)),
        "opening": step,
    }
    page, style, shared = (
        (files(__package__) / f"page.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    script = "\n".join(['"use strict";', painter.SCRIPT.read_text("utf-8"), shared])
    seed = "" if replay.seed is None else f"seed {replay.seed}, "
    return Template(page).substitute(
        title=escape(replay.level.name),
        game=escape(spec_of(replay.level.ruleset.name).game_type().TITLE),
        facts=escape(f"{seed}rules version {replay.rules_version}"),
        policy=f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}",
        style=style,
        script=script,
        # With no `<` in it, no name can end the element or open a comment.
        data=json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c"),
    )
