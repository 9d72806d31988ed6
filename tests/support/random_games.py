"""Scenarios with everything in them at once, and random play."""

from random import Random

from support.slow_board import SlowBoard, name
from zwar_env.core.errors import ScenarioError
from zwar_env.zwar.enums import PERK_NAMES
from zwar_env.zwar.scenario import load_scenario
from zwar_env.zwar.text.notation import BLOCKS

MODES = ("coop", "director", "agent-z")
GEAR = (
    *("pistol", "pistol", "magnum", "shotgun", "rifle", "grenade", "katana", "axe", "bat", "medpack"),
    *("armour", "crossbow", "knife", "c4", "pheromone", "stink-bomb", "spiked-ball"),
)
KINDS = ("zombie",) * 6 + ("newborn", "digger", "brute")
VERBS = [verb for verb, block in BLOCKS.items() for _ in block]


def _hero(rng, who, square):
    kit = rng.sample(GEAR, rng.randint(0, 8))
    hero = {"name": who, "at": name(square), "kit": kit, "stage": rng.choice([0, 0, 0, 1, 3])}
    hero["ammo"] = {
        gun: rng.randint(1, 6) for gun in ("pistol", "rifle") if gun in kit and rng.random() < 0.5
    }
    if rng.random() < 0.15:
        hero["xp"] = 150
    else:
        hero["perks"] = rng.sample(PERK_NAMES, rng.choice([4, 12, 24]))
    return hero | rng.choice([{}, {}, {}, {"prone": True}, {"grapplers": 1}])


def _goals(rng, board, mode):
    def place():
        return [name(square) for square in rng.sample(board.squares, 6)]

    if mode == "agent-z":
        return rng.choice(
            [{}, {"victory": "objectives", "goals": [{"kind": "task", "at": place()} for _ in range(3)]}]
        )
    rooms = [name(square) for square in board.squares if board.region[square]]
    goals = [
        {"kind": "task", "at": place(), "timer": rng.randint(0, 3)},
        {"kind": "task", "at": place(), "needs": "fuel"},
        {"kind": "reach", "at": place()},
        {"kind": "fetch", "needs": "key"},
        {"kind": "kill", "count": 2},
        {"kind": "survive", "turn": 2},
        *([{"kind": "search", "room": rng.choice(rooms)}] if rooms else []),
    ]
    chosen = [
        {**goal, "name": f"goal-{number}"} for number, goal in enumerate(rng.sample(goals, rng.randint(1, 2)))
    ]
    return {"goals": [*chosen, {"kind": "exit", "at": place()}]}


def _events(rng, board, mode):
    doors = [board.door_name(pair) for pair in board.doors()]
    effects = [{"spawn": "alarm"}, {"arrive": "3 zombies at B"}, {"spawn": "start"}]
    effects += [{verb: rng.sample(doors, min(3, len(doors)))} for verb in ("open", "seal", "unseal") if doors]
    triggers = [{"turn": turn} for turn in range(1, 6)] + [{"after": "goal-0"}] * 3 * (mode != "agent-z")
    return [effect | rng.choice(triggers) for effect in effects]


def _attempt(rng, mode, size):
    board = SlowBoard(
        rng, *(size or (rng.randint(4, 12), rng.randint(4, 8), rng.choice([1, 1, 2, 3]))), staircases=2
    )
    squares = rng.sample(board.squares, 11)
    names = (
        ["jack", "han"]
        if mode == "agent-z"
        else rng.sample(["cole", "kat", "sam", "victor", "han"], rng.randint(2, 4))
    )
    # Spawn points lie anywhere: under figures, in closed rooms, on stairs and side by side.
    awkward = [*squares, *board.stairs, *rng.sample(board.squares, 4)]
    points = rng.sample(sorted(set(awkward)), 4)

    def anywhere():
        return name(rng.choice(board.squares))

    return {
        **board.keys(),
        **_goals(rng, board, mode),
        **({} if mode == "coop" else {"director_hand": 8}),
        "mode": mode,
        "turn_limit": 8,
        "heroes": [_hero(rng, who, squares.pop()) for who in names],
        "infected": [
            {
                "at": name(at),
                "kind": rng.choice(KINDS),
                "facing": rng.choice("NESW"),
                "prone": rng.random() < 0.3,
            }
            for at in squares[: rng.randint(0, 7)]
        ],
        "items": [{"at": anywhere(), "card": card} for card in rng.sample(GEAR, 5)],
        "objects": [{"at": anywhere(), "name": thing} for thing in ("fuel", "fuel", "key")],
        "events": _events(rng, board, mode),
        "spawn_points": dict(zip("ABCD", map(name, points), strict=True)),
        "spawn": {
            "where": {"1": "A", "2": "C", "3": "roamer", "4-8": "nothing"},
            "what": {"1-8": "2 zombies"},
        },
        "spawn_tables": {
            "alarm": {
                "rolls": 2,
                "where": {"1-2": "1 brute at D", "3": "sinkhole", "4-5": "roamer", "6-8": "nothing"},
            }
        },
        "room_spawn": "standard",
        "infected_cards": {"zombie": {"miniatures": rng.choice([8, 18])}},
    }


def kitchen_sink(seed, mode, size=None):
    """A random scenario. `size` is its width, height and floors."""
    rng = Random(f"{seed} {mode}")
    while True:
        try:
            return load_scenario(_attempt(rng, mode, size))
        except ScenarioError as error:
            if "unreachable" not in str(error) and "miniatures" not in str(error):
                raise


def random_action(game, rng):
    """A legal id. Drawing the verb first keeps the many squares and directions from crowding out the rest."""
    verbs = {}
    for action in game.legal_actions():
        verbs.setdefault(VERBS[action], []).append(action)
    return rng.choice(rng.choice(list(verbs.values())))


def states(game, seed, limit=400):
    """Play at random, yielding the game at each decision."""
    rng = Random(seed)
    for _ in range(limit):
        if game.result is not None:
            return
        yield game
        game.step(random_action(game, rng))
