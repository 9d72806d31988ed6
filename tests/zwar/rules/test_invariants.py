"""What holds in every game, on generated levels and random boards. Each seed is one example."""

from random import Random

import pytest

from support.random_games import MODES, kitchen_sink, random_action
from support.slow_board import SlowBoard, name
from zwar_env import Game
from zwar_env.zwar.enums import GOAL_KINDS
from zwar_env.zwar.generator import generate
from zwar_env.zwar.scenario import load_scenario

HEROES = ("cole", "kat", "sam", "victor")
KINDS = {code: kind for kind, code in GOAL_KINDS.items()}


def generated_board(rng, floors):
    mission = generate(rng.randrange(10**6), size=rng.choice(["small", "medium"]), floors=floors)
    plan = load_scenario(mission).plan
    rooms = [plan.name(plan.rooms.find(room)) for room in range(1, 1 + max(plan.rooms)) if rng.random() < 0.7]
    keys = {key: mission[key] for key in ("map", "stairs", "sealed") if key in mission}
    return keys | {"active": rooms}, [plan.name(square) for square, zone in enumerate(plan.zones) if zone]


def random_board(rng, floors):
    """A maze, whose stairs are not aligned."""
    board = SlowBoard(rng, rng.randint(8, 20), rng.randint(4, 10), floors, rng.randint(2, 5), clutter=3)
    return board.keys(), [name(square) for square in board.squares]


def fails_to_arrive(rng, keys, squares, heroes):
    """The squares that a lone infected goes round, if it has a route to heroes who stand still."""
    start, *places = rng.sample(squares, 1 + heroes)
    mission = keys | {
        "heroes": [{"name": who, "at": at, "prone": True} for who, at in zip(HEROES, places, strict=False)],
        "infected": [{"at": start, "kind": rng.choice(["zombie", "zombie", "newborn", "digger", "brute"])}],
        "turn_limit": 200,
    }
    game = Game(mission, rng.randrange(1000))
    if all(game.distance(start, at, "route") is None for at in places):
        return None
    trail = []
    while game.result is None:
        if not (units := game.snapshot()["infected"]):  # it has grappled a prone hero
            return None
        trail.append(units[0]["at"])
        turn = game.turn
        while game.turn == turn and game.result is None:
            game.step(game.bot_action("passive", 0))
    return sorted(set(trail[-20:]))


@pytest.mark.parametrize("floors", [1, 2, 3])
@pytest.mark.parametrize("board", [generated_board, random_board])
def test_every_infected_with_a_free_route_arrives(board, floors):
    for seed in range(12):
        rng = Random(seed)
        keys, squares = board(rng, floors)
        for heroes in 1, 1, 2, 4:
            assert fails_to_arrive(rng, keys, squares, heroes) is None, (seed, heroes)


def carrying_levels(floors):
    """Director levels whose exit needs an object, and some others."""
    missions = [generate(level, size="small", mode="director", floors=floors) for level in range(60)]
    return [mission for mission in missions if "with the" in mission["description"]][:4] + missions[:2]


def check_win(scenario, state):
    heroes = state["heroes"].values()
    left = [hero for hero in heroes if hero["status"] == "left"]
    assert set(state["goals"].values()) == {"done"}
    assert sum(hero["dead"] for hero in heroes) < scenario.tables.fatal_deaths
    carried = {card for hero in (left or heroes) for card in hero["kit"]}
    goals = [(KINDS[goal["kind"]], goal) for goal in scenario.tables.goal]
    given_up = {goal["needs"] for kind, goal in goals if kind == "task"}
    for kind, goal in goals:
        if kind == "exit":
            assert len(heroes) - len(left) < scenario.tables.fatal_deaths
        elif kind == "fetch" and left and goal["needs"] not in given_up:
            assert scenario.card_names[goal["needs"]] in carried
        elif kind == "kill":
            assert state["counts"]["kills"] >= goal["count"]
        elif kind == "survive":
            assert state["turn"] >= goal["count"]
        elif kind == "search":
            assert scenario.plan.name(scenario.plan.rooms.find(goal["room"])) in state["searched"]


@pytest.mark.parametrize("floors", [1, 2])
def test_a_win_has_what_the_mission_asks_for_and_no_death_completes_a_goal(floors):
    wins = deaths = 0
    for seed, mission in enumerate([*carrying_levels(floors), "break-and-enter", "inbound"]):
        # Each die and card is a stop of its own, so that a death is seen apart from what follows it.
        game, rng = Game(mission, seed, explicit_chance=True), Random(seed)
        while game.result is None:
            if game.seat != "chance":
                game.step(game.bot_action("scripted", 0))
                continue
            before, outcomes = game.snapshot(), game.chance_outcomes()
            game.resolve(*rng.choices(list(outcomes), outcomes.values()))
            after = game.snapshot()
            if after["counts"]["deaths"] > before["counts"]["deaths"]:
                deaths += 1
                timed = {*before["timers"], "hold-out"}  # the end phase may follow at once
                assert {
                    goal for goal, now in after["goals"].items() if now == "done" != before["goals"][goal]
                } <= timed
        if game.result == "heroes":
            wins += 1
            check_win(game.scenario, game.snapshot())
    assert min(wins, deaths) > 0


def strandings(game):
    """The legal moves after which, with no die rolled, the hero may end on a spawn point."""
    points = {game.scenario.plan.name(square) for square in game.scenario.tables.spawn_point}
    who, found = game.seat, []
    hero = game.snapshot()["heroes"][who]
    if hero["at"] in points and {"end", "stop"} & set(game.legal_moves()):
        return found  # the dice have stranded them already, or a sprint may stop with AP in hand
    for move in game.legal_moves():
        after = game.clone()
        after.play(move)
        if after.seat == who and "end" in after.legal_moves():
            found += [move] * (after.snapshot()["heroes"][who]["at"] in points)
    return found


@pytest.mark.parametrize("mode", MODES)
def test_no_legal_action_strands_a_hero_on_a_spawn_point(mode):
    tried = 0
    for seed in range(8):
        game, rng = (
            Game(kitchen_sink(seed, mode, (5, 4, 1 + seed % 2)), seed, explicit_chance=True),
            Random(seed),
        )
        for _ in range(120):
            if game.result is not None:
                break
            if game.seat == "chance":
                game.resolve(rng.choice(list(game.chance_outcomes())))
                continue
            if game.snapshot()["decision"] in ("action", "sprint"):
                tried += 1
                assert strandings(game) == [], game.render()
            game.step(random_action(game, rng))
    assert tried > 100
