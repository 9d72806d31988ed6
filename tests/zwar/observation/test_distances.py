"""The entity view's places and distances, which vector code finds, against their plain definitions."""

from random import Random

import pytest

import zwar_env
from support.positions import position, square

ENTITIES = zwar_env.observation_layout().entities
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
KINDS = ("zombie",) * 16 + ("newborn",) * 4 + ("digger",) * 3
ACROSS = 64


def nearest(start, others):
    spans = [max(abs(x - start[0]), abs(y - start[1])) for x, y, floor in others if floor == start[2]]
    return min(spans, default=ACROSS)


def crowd(seed):
    """A game on open floors, its squares, its heroes' in the order of their seats, and its infected's."""
    rng = Random(seed)
    width, height, floors = rng.choice([(5, 4, 2), (9, 6, 4), (40, 3, 3), (64, 5, 2), (6, 64, 2), (7, 32, 4)])
    squares = [(x, y, floor) for floor in range(floors) for y in range(height) for x in range(width)]
    heroes = rng.randint(1, 4)
    taken = rng.sample(squares, heroes + rng.randint(17, len(KINDS)))
    heroes, infected = taken[:heroes], taken[heroes:]
    marks = dict.fromkeys(infected, "^") | dict(zip(heroes, "CKSV", strict=False))
    drawings = [
        "\n".join(" ".join(marks.get((x, y, floor), ".") for x in range(width)) for y in range(height))
        for floor in range(floors)
    ]
    stairs = [[square(floor, 0, floor), square(floor, 0, floor + 1)] for floor in range(floors - 1)]
    kinds = {square(*at): kind for at, kind in zip(infected, KINDS, strict=False)}
    return position(drawings, stairs=stairs, kinds=kinds), set(squares), heroes, infected


def views(seed):
    """The tables of the seat that is asked, whose slots and focus are one, and what `crowd` drew."""
    game, squares, heroes, infected = crowd(seed)
    tables = ENTITIES.read(game.observe(view="entities")["observation"])
    focus = tuple(tables["game"][0][name] for name in ("x", "y", "floor"))
    assert focus == heroes[0]
    return tables, squares, heroes, infected


@pytest.mark.parametrize("seed", range(24))
def test_slots_give_each_figures_place_and_distances(seed):
    tables, _, heroes, infected = views(seed)
    columns = ("dx", "dy", "floors_away", "distance", "hero_distance")
    found = [tuple(row[name] for name in columns) for row in tables["slots"] if row["figure"] != "none"]
    expected = [
        (*(a - b for a, b in zip(at, heroes[0], strict=True)), nearest(at, heroes[:1]), nearest(at, heroes))
        for at in infected
    ]
    assert sorted(found) == sorted(expected)


@pytest.mark.parametrize("seed", range(24))
def test_directions_give_the_distances_from_each_step(seed):
    tables, squares, heroes, infected = views(seed)
    x, y, floor = heroes[0]
    expected = [
        (nearest(end, infected) % ACROSS, nearest(end, heroes[1:]) % ACROSS) if end in squares else (0, 0)
        for end in ((x + dx, y + dy, floor) for dx, dy in STEPS)
    ]
    assert [(row["infected_distance"], row["hero_distance"]) for row in tables["directions"][:8]] == expected
