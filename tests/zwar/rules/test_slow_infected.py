"""The whole infected move, against a slow version on random boards."""

from dataclasses import dataclass
from random import Random

import pytest

from support.positions import HEROES, facings, hero, play
from support.slow_board import SlowBoard, name
from zwar_env.zwar.game import Game

MOVE, CHARGE, SMELL, FAILS = 2, 4, 4, 4
FAR = 999


@dataclass
class Figure:
    at: tuple
    prone: bool = False
    facing: str = "S"
    grapplers: int = 0
    stage: int = 0


class SlowInfectedMove:
    def __init__(self, board, heroes, zombies, rng):
        self.board, self.heroes, self.zombies, self.rng, self.dice = board, heroes, zombies, rng, []
        self.nearness = [board.distances(figure.at, "nearness") for figure in heroes]
        self.routes = [board.distances(figure.at, "route") for figure in heroes]

    def roll(self):
        self.dice.append(self.rng.randint(1, 8))
        return self.dice[-1]

    def run(self):
        def order(zombie):
            return min(field.get(zombie.at, FAR) for field in self.nearness), zombie.at

        for zombie in sorted(self.zombies, key=order):
            if not zombie.prone:
                self.act(zombie)

    def best_targets(self, square, kept):
        scores = {}
        for number, figure in enumerate(self.heroes):
            if square in self.routes[number]:
                smelt = self.board.distances(figure.at, "smell").get(square, FAR) <= SMELL
                scores[number] = (
                    not (number == kept or smelt or self.board.in_sight(square, figure.at)),
                    self.nearness[number][square],
                )
        best = min(scores.values(), default=(True,))
        return [number for number, score in scores.items() if score == best], not best[0]

    def choose(self, tied, target):
        while target not in tied and len(tied) > 1:
            rolls = [self.roll() for _ in tied]
            tied = [number for number, die in zip(tied, rolls, strict=True) if die == min(rolls)]
        return target if target in tied else tied[0]

    def is_free(self, square, mover):
        return all(figure.at != square for figure in self.heroes + self.zombies if figure is not mover)

    def shorter(self, square, target, by):
        route = self.routes[target]
        return [
            other
            for other in self.board.neighbours(square, by)
            if route.get(other, FAR) < route.get(square, 0)
        ]

    def straightest(self, squares, target):
        _, y, x = self.heroes[target].at
        return min(squares, key=lambda square: (square[1] - y) ** 2 + (square[2] - x) ** 2)

    def ways_through(self, zombie, square, target, left):
        """Every way through other infected that lands on a free square."""
        goal = self.heroes[target].at
        onward = self.shorter(square, target, "steps") if left else []
        if goal in onward:  # from another's grab position to a free one
            beside = self.board.neighbours(goal, "steps")
            around = self.board.neighbours(square, "steps")
            return [[other] for other in around if other in beside and self.is_free(other, zombie)]
        ways = []
        for other in onward:
            if self.is_free(other, zombie):
                ways.append([other])
            elif all(figure.at != other for figure in self.heroes):
                ways += [[other, *way] for way in self.ways_through(zombie, other, target, left - 1)]
        return ways

    def face(self, zombie, square, target):
        floor, y, x = zombie.at
        _, goal_y, goal_x = self.heroes[target].at
        if square[0] == floor:
            sideways = square[1] == y or (square[2] != x and abs(goal_x - x) >= abs(goal_y - y))
            zombie.facing = "WE"[square[2] > x] if sideways else "NS"[square[1] > y]

    def act(self, zombie):
        target, spent, charging = None, 0, False
        while True:
            reach = self.board.neighbours(zombie.at, "steps")
            if grabbed := [number for number, figure in enumerate(self.heroes) if figure.at in reach]:
                return self.grab(zombie, self.choose(grabbed, target))
            tied, sensed = self.best_targets(zombie.at, target if charging else None)
            if not tied:
                return None
            charging |= sensed
            left = (CHARGE if charging else MOVE) - spent
            target = self.choose(tied if left or target in tied else tied[:1], target)
            steps = self.shorter(zombie.at, target, "route")
            usable = [other for other in steps if self.is_free(other, zombie)] or [
                other for other in steps if other not in reach
            ]
            if steps:
                self.face(zombie, self.straightest(usable or steps, target), target)
            if usable and left:
                self.step(zombie, self.straightest(usable, target), reach)
                spent += 1
            elif charging and (ways := self.ways_through(zombie, zombie.at, target, left)):
                spent += self.pass_through(zombie, ways, target)
            else:
                return None

    def step(self, zombie, square, reach):
        if square in reach:
            zombie.at = square
        else:
            self.board.edges[min(zombie.at, square), max(zombie.at, square)] = "open"

    def pass_through(self, zombie, ways, target):
        length = min(map(len, ways))
        ways = [way for way in ways if len(way) == length]
        for index in range(length):
            square = self.straightest([way[index] for way in ways], target)
            ways = [way for way in ways if way[index] == square]
            self.face(zombie, square, target)
            zombie.at = square
        return length

    def grab(self, zombie, target):
        victim = self.heroes[target]
        self.face(zombie, victim.at, target)
        if victim.prone or self.roll() <= FAILS:
            victim.prone, victim.grapplers = True, victim.grapplers + 1
            self.zombies.remove(zombie)
            victim.stage += self.roll() <= FAILS


def compare(seed):
    rng = Random(seed)
    board = SlowBoard(rng, rng.randint(5, 12), rng.randint(4, 7), floors=rng.choice([1, 1, 2]))
    squares = rng.sample(board.squares, min(len(board.squares), rng.randint(6, 14)))
    heroes = [Figure(squares.pop(), rng.random() < 0.2) for _ in range(rng.randint(1, 4))]
    zombies = [Figure(square, rng.random() < 0.25, rng.choice("NESW")) for square in squares]
    for figure in heroes:
        board.activate(figure.at)
    names = list(HEROES.values())[: len(heroes)]
    scenario = {
        **board.keys(),
        "heroes": [
            {"name": who, "at": name(one.at), "prone": one.prone, "kit": []}
            for who, one in zip(names, heroes, strict=True)
        ],
        "infected": [{"at": name(one.at), "prone": one.prone, "facing": one.facing} for one in zombies],
        # The spawn die stops the game after the infected move, before anybody stands up.
        "spawn": {"where": {"1-8": "nothing"}},
    }
    slow = SlowInfectedMove(board, heroes, zombies, rng)
    slow.run()
    if any(figure.stage > 5 for figure in heroes):
        return
    game = Game(scenario, explicit_chance=True, validate=True)
    for who in names[:-1]:
        play(game, f"activate {who}", "end")
    game.play("end")
    for die in slow.dice:
        assert game.snapshot()["phase"] == "infected-move"
        game.resolve(die)
    assert game.snapshot()["phase"] == "infected-spawn"
    assert facings(game) == {name(zombie.at): zombie.facing for zombie in zombies}
    assert [hero(game, who, "grapplers", "stage") for who in names] == [
        (one.grapplers, one.stage) for one in heroes
    ]
    assert game.snapshot()["doors"] == {board.door_name(pair): board.edges[pair] for pair in board.doors()}


@pytest.mark.parametrize("seed", range(50))
def test_the_infected_move_agrees_with_the_slow_version(seed):
    compare(seed)
