"""A position of Z War One as text, drawn from its snapshot."""

from zwar_env.core.geometry.maps import ROOM, SOLID, Plan
from zwar_env.render.grid import WALLS, grid_lines, infected_mark, list_lines, standing
from zwar_env.render.signs import Snapshot, counted, tags

from ..enums import VICTORIES
from ..scenario import Scenario
from .walls import is_walled

LEGEND = (
    "Sa hero (sa prone, S* grappled)  Z> infected and its facing (z_ prone)  ? closed room  ! open goal\n"
    "@A spawn point  $ item or object  % stairs  D closed door  d open  X sealed  : destroyed"
)
_DOORS = {"closed": "D", "open": "d", "sealed": "X", "destroyed": ":"}


def _hero_mark(tag: str, hero: Snapshot) -> str:
    if hero["grapplers"]:
        return tag[0] + "*"
    return tag.lower() if hero["prone"] else tag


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
    marks |= {plan.square(unit["at"]): infected_mark(unit) for unit in state["infected"]}
    for name, tag in tags(scenario.hero_names).items():
        if (hero := state["heroes"][name])["status"] in ("in-play", "dead"):
            marks[plan.square(hero["at"])] = _hero_mark(tag, hero)
    return marks


def _floor(plan: Plan, floor: int, marks: dict[int, str], doors: dict[tuple[int, int], str]) -> list[str]:
    def between(square: int, side: int) -> str:
        return doors.get((square, side), WALLS[side] if is_walled(plan, square, side) else " ")

    ground = {square: "." for square, kind in enumerate(plan.ground) if kind != SOLID}
    return grid_lines(
        plan.width, range(floor * plan.height, (floor + 1) * plan.height), ground | marks, between
    )


def _hero_line(name: str, hero: Snapshot, scored: bool, shopping: bool) -> str:
    role = [f"role {hero['role']}"] * bool(hero["role"]) + [f"score {hero['score']}"] * scored
    if hero["status"] != "in-play":
        return f"{name}: {', '.join([hero['status'], *role])}"
    notes = {
        f"{hero['ap']} AP": True,
        f"{hero['xp']} XP": hero["xp"] and shopping,
        f"{'bitten' if hero['bitten'] else 'wounded'} at stage {hero['stage']}": hero["stage"],
        f"grappled by {hero['grapplers']}" if hero["grapplers"] else "prone": hero["prone"],
        f"alert {hero['alert']}": hero["alert"],
        "hidden": hero["hidden"],
        "marked": hero["marked"],
        f"meat shield at {hero['shield']}": hero["shield"],
        f"c4 planted at {hero['charge']}": hero["charge"],
        "wields " + (" and ".join(hero["active"]) or "nothing"): True,
    }
    kit = [counted(hero["kit"], hero["ammo"])] * bool(hero["kit"])
    said = ", ".join([*role, *(note for note, applies in notes.items() if applies)])
    lists = {"kit": kit + hero["loot"], "perks": hero["perks"]}
    return f"{name} at {hero['at']}: {said}" + "".join(
        f"; {title} {', '.join(members)}" for title, members in lists.items() if members
    )


def _lists(state: Snapshot) -> dict[str, list[str]]:
    """What the board cannot show."""
    return {
        "goals": [
            f"{name} ({state['timers'][name]} to go)" if progress == "started" else f"{name} ({progress})"
            for name, progress in state["goals"].items()
        ],
        "wounds": [f"{unit['wounds']} at {unit['at']}" for unit in state["infected"] if unit["wounds"]],
        "direct control": [
            f"{unit['at']} ({unit['controller']})" for unit in state["infected"] if unit["controller"]
        ],
        "cards held": [f"{seat} {size}" for seat, size in state["hand_sizes"].items()],
        "played": state["played"],
        "hand": state.get("hand", []),
    }


def draw_position(scenario: Scenario, state: Snapshot) -> str:
    plan = scenario.plan
    lines = [f"{scenario.name}, turn {state['turn']}, {state['phase']}: {standing(state)}"]
    marks = _marks(scenario, state)
    doors = {door: _DOORS[state] for door, state in zip(plan.doors, state["doors"].values(), strict=True)}
    for floor in range(plan.floors):
        lines += ([f"floor {floor + 1}"] if plan.floors > 1 else []) + _floor(plan, floor, marks, doors)
    scored, shopping = scenario.tables.victory == VICTORIES["objectives"], state["decision"] == "perk"
    lines += [_hero_line(name, hero, scored, shopping) for name, hero in state["heroes"].items()]
    lines += list_lines(_lists(state))
    return "\n".join([*lines, LEGEND, ""])
