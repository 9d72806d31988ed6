"""The order of the target slots, which is sorted by one path for up to 16 figures and by another for more."""

from random import Random

import pytest

import zwar_env
from support.positions import position, square

LAYOUT = zwar_env.observation_layout()
WIDTH, HEIGHT, FLOORS = 14, 5, 3
VERBS = ("fire", "aim", "volley", "melee", "execute")
KINDS = ("zombie",) * 16 + ("newborn",) * 4 + ("digger",) * 3


def offsets_of_slots(view):
    start, rows, width = LAYOUT.blocks["slots"]
    slots = view["features"][start : start + rows * width].reshape(rows, width)
    columns = [
        LAYOUT.features.index(f"slots.0.{name}") - start for name in ("present", "dx", "dy", "floors_away")
    ]
    return [
        (round(4 * dx / (1 - abs(dx))), round(4 * dy / (1 - abs(dy))), round(4 * floors))
        for present, dx, dy, floors in slots[:, columns].tolist()
        if present
    ]


@pytest.mark.parametrize("crowd", [1, 9, 16, 17, 23])
@pytest.mark.parametrize("seed", range(4))
def test_offered_targets_come_first_and_then_the_nearest(crowd, seed):
    squares = [(x, y, floor) for floor in range(FLOORS) for y in range(HEIGHT) for x in range(WIDTH)]
    hero, *units = Random(seed).sample(squares, 1 + crowd)
    units.sort(key=lambda at: at[::-1])  # as a drawing numbers them
    marks = dict.fromkeys(units, "^") | {hero: "C"}
    drawings = [
        "\n".join(" ".join(marks.get((x, y, floor), ".") for x in range(WIDTH)) for y in range(HEIGHT))
        for floor in range(FLOORS)
    ]
    stairs = [[square(floor, 0, floor), square(floor, 0, floor + 1)] for floor in range(FLOORS - 1)]
    kinds = {square(*at): kind for at, kind in zip(units, KINDS, strict=False)}
    game = position(drawings, stairs=stairs, kinds=kinds)
    view = game.observe()
    offered = {
        game.action_name(action).split()[1]
        for verb in VERBS
        for action in LAYOUT.actions[verb]
        if view["action_mask"][action]
    }

    def rank(at):
        x, y, floor = at
        span = max(abs(x - hero[0]), abs(y + HEIGHT * floor - hero[1] - HEIGHT * hero[2]))
        return square(*at) not in offered, floor != hero[2], span

    expected = [tuple(a - b for a, b in zip(at, hero, strict=True)) for at in sorted(units, key=rank)]
    assert offsets_of_slots(view) == expected
    assert offered or crowd == 1
