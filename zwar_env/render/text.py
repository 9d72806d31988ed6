"""A position of Z War One as text, drawn from its snapshot."""

from typing import Any

from ..core.maps import ROOM, SOLID, Plan
from ..core.squares import SIDE_OFFSETS
from ..zwar.scenario import Scenario
from .grid import ARROWS, WALLS, grid_lines

LEGEND = (
    "Sa hero (sa prone, S* grappled)  Z> infected and its facing (z_ prone)  ? closed room  ! open goal\n"
    "@A spawn point  $ item  % stairs  D closed door  d open  X sealed  : destroyed"
)
_DOORS = {"closed": "D", "open": "d", "sealed": "X", "destroyed": ":"}

Snapshot = dict[str, Any]


def _hero_mark(name: str, hero: Snapshot) -> str:
    if hero["grapplers"]:
        return name[0].upper() + "*"
    return name[:2].lower() if hero["prone"] else name[:2].capitalize()


def _marks(scenario: Scenario, state: Snapshot) -> dict[int, str]:
    """What each square shows; later entries cover earlier ones."""
    plan = scenario.plan
    active = {plan.rooms[plan.square(name)] for name in state["active"]}
    marks = {at: "?" for at, room in enumerate(plan.rooms) if plan.ground[at] == ROOM and room not in active}
    for place, progress in zip(scenario.tables.places, state["goals"].values(), strict=True):
        marks |= dict.fromkeys(place if progress == "open" else (), "!")
    marks |= {end: "%" for ends in plan.stairs for end in ends}
    for name, square in zip(scenario.spawn_point_names, scenario.tables.spawn_point, strict=True):
        marks[square] = f"@{name[0]}"
    marks |= {plan.square(item["at"]): "$" for item in state["items"]}
    marks |= {plan.square(hero["charge"]): "c4" for hero in state["heroes"].values() if hero["charge"]}
    for unit in state["infected"]:
        letter = unit["kind"][0]
        marks[plan.square(unit["at"])] = (
            letter + "_" if unit["prone"] else letter.upper() + ARROWS[unit["facing"]]
        )
    for name, hero in state["heroes"].items():
        if hero["status"] in ("in-play", "dead"):
            marks[plan.square(hero["at"])] = _hero_mark(name, hero)
    return marks


def _floor(plan: Plan, floor: int, marks: dict[int, str], doors: dict[tuple[int, int], str]) -> list[str]:
    def between(square: int, side: int) -> str:
        drawn = plan.walls[square] >> side & 1 or plan.walls[square + SIDE_OFFSETS[side]] >> (side ^ 2) & 1
        return doors.get((square, side), WALLS[side] if drawn else " ")

    ground = {square: "." for square, kind in enumerate(plan.ground) if kind != SOLID}
    return grid_lines(
        plan.width, range(floor * plan.height, (floor + 1) * plan.height), ground | marks, between
    )


def _hero_line(name: str, hero: Snapshot) -> str:
    if hero["status"] != "in-play":
        return f"{name}: {hero['status']}"
    notes = [f"{hero['ap']} AP"]
    if hero["stage"]:
        notes.append(f"{'bitten' if hero['bitten'] else 'wounded'} at stage {hero['stage']}")
    if hero["prone"]:
        notes.append(f"grappled by {hero['grapplers']}" if hero["grapplers"] else "prone")
    if hero["alert"]:
        notes.append(f"alert {hero['alert']}")
    notes.append("wields " + (" and ".join(hero["active"]) or "nothing"))
    kit = [f"{card} ({hero['ammo'][card]})" if card in hero["ammo"] else card for card in hero["kit"]]
    lists = {"kit": kit + hero["loot"], "perks": hero["perks"]}
    return f"{name} at {hero['at']}: {', '.join(notes)}" + "".join(
        f"; {title} {', '.join(members)}" for title, members in lists.items() if members
    )


def draw_position(scenario: Scenario, state: Snapshot) -> str:
    plan = scenario.plan
    status = (
        f"result: {state['result']} ({state['cause']})"
        if state["result"]
        else f"{state['seat']} to act" + (f" ({state['decision']})" if state["decision"] else "")
    )
    lines = [f"{scenario.name}, turn {state['turn']}, {state['phase']}: {status}"]
    marks = _marks(scenario, state)
    doors = {door: _DOORS[state] for door, state in zip(plan.doors, state["doors"].values(), strict=True)}
    for floor in range(plan.floors):
        lines += ([f"floor {floor + 1}"] if plan.floors > 1 else []) + _floor(plan, floor, marks, doors)
    lines += [_hero_line(name, hero) for name, hero in state["heroes"].items()]
    if state["goals"]:
        lines.append(
            "goals: " + ", ".join(f"{name} ({progress})" for name, progress in state["goals"].items())
        )
    lines += [f"{title}: {', '.join(state[title])}" for title in ("played", "hand") if state.get(title)]
    return "\n".join([*lines, LEGEND, ""])
