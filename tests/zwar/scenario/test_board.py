"""Squares, maps and boards, against slow and obvious readings of the drawing."""

import random
from itertools import product

import pytest

from zwar_env.core.errors import ScenarioError
from zwar_env.core.geometry.board import BoardData
from zwar_env.core.geometry.maps import parse_map
from zwar_env.core.squares import STRIDE, parse_square, square_name

MOVES = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)]


@pytest.mark.parametrize(
    ("name", "square"),
    [("a1", 0), ("z1", 25), ("aa1", 26), ("bl5", 4 * 64 + 63), ("c4@2", 8 * 64 + 2), ("a1@4", 15 * 64)],
)
def test_square_names(name, square):
    assert square_name(square, 5) == name
    assert parse_square(f" {name.upper()} ", 5) == square


@pytest.mark.parametrize("name", ["", "a", "4", "a0", "a6", "bm1", "a1@0", "a1@", "a-1", "a1 b2", "a\u0661"])
def test_no_such_square(name):
    with pytest.raises(ValueError, match=r"not a square|off the map"):
        parse_square(name, 5)


def draw(rng):
    width, height = rng.randint(1, 6), rng.randint(1, 5)
    grid = [["+"] * (2 * width + 1) for _ in range(2 * height + 1)]
    for y, x in product(range(1, 2 * height, 2), range(1, 2 * width, 2)):
        grid[y][x] = rng.choice("....rrr#")
    for y, x in product(range(2 * height + 1), range(2 * width + 1)):
        if (x + y) % 2:
            wall = "|" if y % 2 else "-"
            if x in (0, 2 * width) or y in (0, 2 * height):
                grid[y][x] = wall
                continue
            sides = {grid[y][x - 1], grid[y][x + 1]} if y % 2 else {grid[y - 1][x], grid[y + 1][x]}
            marks = " " if "#" in sides else "Dd" if len(sides) == 2 else "      D"
            grid[y][x] = rng.choice(marks + wall)
    return ["".join(line) for line in grid]


def cell(lines, x, y):
    inside = 0 <= y < len(lines) // 2 and 0 <= x < len(lines[0]) // 2
    return lines[2 * y + 1][2 * x + 1] if inside else "#"


def edge(lines, x, y, dx, dy):
    if "#" in (cell(lines, x, y), cell(lines, x + dx, y + dy)):
        return "wall"
    return {" ": "plain", "D": "door", "d": "door"}.get(lines[2 * y + 1 + dy][2 * x + 1 + dx], "wall")


def ways_round(lines, x, y, dx, dy):
    return (
        {edge(lines, x, y, dx, 0), edge(lines, x + dx, y, 0, dy)},
        {edge(lines, x, y, 0, dy), edge(lines, x, y + dy, dx, 0)},
    )


@pytest.mark.parametrize("seed", range(60))
def test_a_board_matches_its_drawing(seed):
    rng = random.Random(seed)
    floors = [draw(rng) for _ in range(rng.randint(1, 2))]
    plan = parse_map(["\n".join(lines) for lines in floors])
    board = plan.board().describe()
    assert board["squares"] == len(floors) * max(len(lines) // 2 for lines in floors) * STRIDE
    for square in range(board["squares"]):
        floor, y = divmod(square // STRIDE, board["height"])
        lines, x = floors[floor], square % STRIDE
        edges = steps = nears = by_door = 0
        for direction, (dx, dy) in enumerate(MOVES):
            if direction < 4:
                kind = edge(lines, x, y, dx, dy)
                edges |= {"plain": 0, "wall": 1, "door": 16}[kind] << direction
                step = near = kind != "wall"
                if kind == "plain":
                    assert board["room"][square] == board["room"][square + dy * STRIDE + dx]
                elif kind == "door" and direction in (0, 3):
                    door = board["west_door" if direction else "north_door"][square]
                    assert board["door"][door] == {"square": square, "side": direction}
                    assert (door in plan.open_doors) == (lines[2 * y + 1 + dy][2 * x + 1 + dx] == "d")
            else:
                one, other = ways_round(lines, x, y, dx, dy)
                step, near = one | other == {"plain"}, "wall" not in one or "wall" not in other
                by_door |= "door" in one | other
            steps |= step << direction
            nears |= near << direction
        flags = (cell(lines, x, y) != "#") + 2 * (by_door and x < board["width"])
        assert [board[layer][square] for layer in ("flags", "edges", "steps", "nears")] == [
            flags,
            edges,
            steps,
            nears,
        ]
        assert bool(board["room"][square]) == (cell(lines, x, y) == "r")
    in_reading_order = [room for room in dict.fromkeys(board["room"]) if room]
    assert in_reading_order == list(range(1, len(board["extent"])))
    for room in in_reading_order:
        rows, columns = zip(*(divmod(square, STRIDE) for square in plan.room_squares(room)), strict=True)
        assert list(board["extent"][room].values()) == [min(columns), min(rows), max(columns), max(rows)]
        sides = [[plan.rooms[s] for s in plan.beside(door)] for door in range(len(plan.doors))]
        beyond = [sum(rooms) - room for rooms in sides if room in rooms]
        assert board["dead_ends"] >> room & 1 == (beyond in ([], [0]))
    assert not board["dead_ends"] & 1


def test_boards_have_identities_of_their_own():
    plan = parse_map(["+-+\n|.|\n+-+"])
    identities = {plan.board().describe()["identity"] for _ in range(5)}
    assert len(identities - {0}) == 5


@pytest.mark.parametrize(
    "change",
    [
        {"width": 65},
        {"height": 2},
        {"rooms": b"\x40" * 64},
        {"doors": [(0, 0)]},
        {"doors": [(0, 1), (1, 3)]},
        {"doors": [(-5, 1)]},
        {"doors": [(0, 9)]},
        {"stairs": [(0, 1)]},
        {"stairs": [(0, 9999)]},
    ],
)
def test_a_board_refuses_bad_data(change):
    sound = {
        "width": 2,
        "height": 1,
        "floors": 1,
        "ground": b"\1" * 64,
        "walls": bytes(64),
        "rooms": bytes(64),
    }
    assert BoardData(**sound).describe()["steps"][:3] == bytes([2, 8, 0])
    with pytest.raises(ValueError, match=r"board|bytes|door|staircase"):
        BoardData(**sound | change)


def cells(width, height, square=".", between=" "):
    wall = "+-" * width + "+"
    return "\n".join([wall, *[f"|{between.join(square * width)}|\n{wall}"] * height])


@pytest.mark.parametrize(
    ("floors", "message"),
    [
        ([""], "at least three lines"),
        (["|. .|\n+-+-+\n|. .|"], "line 1: a map begins with its top wall"),
        (["+-+-+\n|. . .|\n+-+-+"], "line 2: the map is ragged"),
        (["+-+-+\n|. .|\n+ + +\n|. .|"], "line 4: the bottom wall is missing"),
        (["+-+-+\n|. x|\n+-+-+"], "line 2: character 4 is 'x'"),
        (["+-+-+\n|.-.|\n+-+-+"], "line 2: character 3 is '-'"),
        (["+-+-+\n|. .|\n|. .|\n+-+-+"], "line 3: character 2 is '.'"),
        (["+-+-+\nD. .|\n+-+-+"], "line 2: the border"),
        (["+-+-+\n|. .|\n+-+ +"], "line 3: the border"),
        (["+-+-+\n|.D#|\n+-+-+"], "line 2: the door at b1 W leads into a solid square"),
        (["+-+-+\n|r .|\n+-+-+"], "line 2: a room is not enclosed.*a1 and b1"),
        ([cells(1, 1), "+-+\n|.|\n+ +\n|r|\n+-+"], "floor 2, line 3: a room is not enclosed.*a1@2 and a2@2"),
        ([cells(65, 1)], "65x1 squares is over the limit"),
        ([cells(1, 65)], "1x65 squares is over the limit"),
        ([cells(1, 1)] * 5, "1 to 4 floors"),
        ([cells(1, 43)] * 3, "129 rows"),
        ([cells(14, 5, ".", "D")], "65 doors"),
        ([cells(8, 8, "r", "|")], "64 rooms"),
    ],
)
def test_a_bad_map_names_the_line_and_cause(floors, message):
    with pytest.raises(ScenarioError, match=message):
        parse_map(floors)


def test_the_largest_maps():
    assert parse_map([cells(64, 64)] * 2).board().describe()["steps"][-1] == 8
    assert len(parse_map([cells(9, 7, "r", "|")]).board().describe()["extent"]) == 64
    assert len(parse_map([cells(9, 8, ".", "D")]).board().describe()["door"]) == 64
