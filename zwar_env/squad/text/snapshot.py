"""The position as a snapshot gives it. All of it is public."""

from collections.abc import Mapping
from typing import Any

from zwar_env.core.squares import DIRECTIONS
from zwar_env.kit.game import Fields, KitGame

from ..names import PACES, PHASES
from ..scenario.scenario import CLOSED_DOOR, FACE_DOWN, NOBODY, NOWHERE, STATUSES
from .words import named


def _character(game: KitGame, state: Fields, number: int) -> Fields:
    mission, c = game.scenario.mission, state["character"][number]
    tokens, status = mission["modifiers"]["covering"], STATUSES[c["status"]]
    return {
        "at": game.scenario.site.name(c["at"]) if status == "standing" else None,
        "status": status,
        "facing": DIRECTIONS[c["facing"]],
        "wounds": c["wounds"],
        "health": mission["health"][number],
        "ammo": c["ammo"],
        "readied": named(game.scenario, "weapon", c["readied"]),
        "kit": [
            named(game.scenario, "weapon", at)
            for at, copies in enumerate(c["carried"])
            if at
            for _ in range(copies)
        ],
        "locked": c["locker"] != NOBODY,
        "covering": None if c["covering"] == NOBODY else tokens[c["covering"]],
    }


def _zombies(game: KitGame, state: Fields) -> list[Fields]:
    return [
        {
            "at": game.scenario.site.name(zombie["at"]),
            "kind": "pog" if zombie["kind"] == FACE_DOWN else named(game.scenario, "kind", zombie["kind"]),
            "hits": zombie["hits"],
            "stunned": bool(zombie["stunned"]),
            "active": number == state["actor"],
        }
        for number, zombie in sorted(enumerate(state["zombie"]), key=lambda each: each[1]["at"])
        if zombie["at"] != NOWHERE
    ]


def _status(game: KitGame, state: Fields, initiative: int, queued: Mapping[str, int]) -> Fields:
    mission = game.scenario.mission
    status: dict[str, Any] = {
        "phase": PHASES[state["phase"]],
        "zombie initiative": initiative,
    }
    if state["active"] != NOBODY and game.decision != "declare":
        status |= {"activation": PACES[state["pace"]], "MP": state["points"]}
    if state["spread_dice"]:
        status["spread dice"] = state["spread_dice"]
    if state["actor"] != NOBODY and state["plan"] != NOWHERE:
        status["next step"] = game.scenario.site.name(state["plan"])
    if mission["points"]:
        rounds = range(game.turn, game.scenario.turn_limit + 1)
        status["next spawn"] = next((f"round {each}" for each in rounds if mission["spawns"][each]), "none")
    return status | {f"waiting for {square}": number for square, number in queued.items()}


def position(game: KitGame, state: Fields, initiative: int) -> Fields:
    mission, site = game.scenario.mission, game.scenario.site
    characters = {each.name: _character(game, state, each.number) for each in game.level.seats}
    zombies = _zombies(game, state)
    points = [site.name(square) for square in mission["point"][: mission["points"]]]
    queued = {square: number for square, number in zip(points, state["queued"], strict=False) if number}
    searches = enumerate(mission["search"][: mission["searches"]])
    doors = {gate: bool(state["shut"] >> door & 1) for door, gate in enumerate(site.gates)}
    return {
        "characters": characters,
        "zombies": zombies,
        "queued": queued,
        "figures": [
            *(_character_figure(name, each) for name, each in characters.items() if each["at"]),
            *map(_zombie_figure, zombies),
        ],
        "marks": dict.fromkeys(points, "spawn")
        | {site.name(square): "search" for index, square in searches if not state["searched"] >> index & 1},
        "edges": {
            site.edge_name(*gate): "door" if shut else "open door"
            for gate, shut in doors.items()
            if shut != (site.edge(*gate) == CLOSED_DOOR)
        },
        "status": _status(game, state, initiative, queued),
    }


def _character_figure(name: str, c: Fields) -> Fields:
    spare = list(c["kit"])
    if c["readied"] in spare:
        spare.remove(c["readied"])
    notes = [
        c["readied"],
        f"ammo {c['ammo']}",
        f"wounds {c['wounds']}/{c['health']}",
        *["locked"] * c["locked"],
    ]
    notes += [f"covering {c['covering']:+d}"] if c["covering"] is not None else []
    notes += [f"carries {' '.join(spare)}"] if spare else []
    return {
        "name": name,
        "kind": "character",
        "team": "heroes",
        "at": c["at"],
        "facing": c["facing"],
        "notes": notes,
    }


def _zombie_figure(z: Fields) -> Fields:
    notes = [*["stunned"] * z["stunned"], *[f"hits {z['hits']}"] * bool(z["hits"]), *["active"] * z["active"]]
    figure = {"name": z["kind"], "kind": z["kind"], "team": "director", "at": z["at"], "notes": notes}
    return figure | {"active": z["active"]}
