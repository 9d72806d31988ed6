"""The map of a scenario, and the squares, rooms and doors that its other keys name."""

from dataclasses import replace

from zwar_env.core.geometry.board import BOARD_LIMITS
from zwar_env.core.geometry.maps import Plan, parse_map
from zwar_env.core.squares import STRIDE
from zwar_env.core.values import Value, bits


def read_plan(scenario: Value) -> Plan:
    floors = scenario["map"].entries() or [scenario["map"]]
    plan = parse_map([floor.text("a drawing in triple quotes, or a list of them") for floor in floors])
    stairs: list[tuple[int, int]] = []
    for staircase in scenario["stairs"].entries(BOARD_LIMITS["stairs"], "staircases"):
        ends = staircase.entries()
        if len(ends) != 2:
            staircase.fail('a staircase is a list of two squares, as in stairs = [["c4", "c4@2"]]')
        for end in ends:
            square = read_square(end, plan)
            if plan.rooms[square]:
                end.fail(f"{plan.name(square)} is in a room, and stairs join corridor squares")
            if any(square in other for other in stairs):
                end.fail(f"{plan.name(square)} already has a staircase")
        lower, upper = sorted(read_square(end, plan) for end in ends)
        if upper // STRIDE // plan.height != lower // STRIDE // plan.height + 1:
            staircase.fail(f"{plan.name(lower)} and {plan.name(upper)} are not on adjacent floors")
        stairs.append((lower, upper))
    return replace(plan, stairs=tuple(stairs))


def read_square(square: Value, plan: Plan) -> int:
    return square.parsed(plan.square, 'a square, such as "c4"')


def read_room(square: Value, plan: Plan) -> int:
    room = plan.rooms[read_square(square, plan)]
    if not room:
        square.fail(f"{square.data!r} is a corridor square, and a room is named by one of its own squares")
    return room


def read_door(door: Value, plan: Plan) -> int:
    return door.parsed(plan.door, 'a door, such as "d2 W"')


def read_doors(doors: Value, plan: Plan) -> int:
    return bits(read_door(door, plan) for door in doors.entries())


def read_sealed(scenario: Value, plan: Plan) -> int:
    for door in scenario["sealed"].entries():
        if read_door(door, plan) in plan.open_doors:
            door.fail(f"{door.data!r} is drawn open; draw a sealed door as 'D'")
    return read_doors(scenario["sealed"], plan)


def read_active(scenario: Value, plan: Plan, starts: list[int]) -> int:
    """The corridor and the rooms that are listed, hold a start or have an open door, as bits."""
    squares = starts + [square for door in plan.open_doors for square in plan.beside(door)]
    listed = [read_room(square, plan) for square in scenario["active"].entries()]
    return bits([0, *listed, *(plan.rooms[square] for square in squares)])
