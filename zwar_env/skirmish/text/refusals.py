"""Why a move is not legal. The mask decides that it is not; this only looks for the cause."""

from collections.abc import Iterator

from zwar_env.core.squares import DIRECTIONS, OFFSETS
from zwar_env.kit.game import Fields, KitGame

from .. import level
from .move_details import inches_apart
from .words import BY_SIDE, BY_TARGET, GRENADE, NERVES, PRESENT, UNSEEN, ZOMBIES

Causes = Iterator[tuple[object, str]]  # whether each holds, and its words

_MOVES = ("walk", "run", "crawl", "dive", "climb")
_EXPLAINED = (*_MOVES, *BY_SIDE, *BY_TARGET, "aim", "reload", "retrieve", "stand")
_FOR_ZOMBIES = ("walk", "crawl", "climb", "open", "melee", "spot", "stand", "aim")


def _of_movement(game: KitGame, state: Fields, actor: Fields, verb: str, way: int) -> Causes:
    beyond = actor["at"] + OFFSETS[way]
    if actor["profile"] >= len(ZOMBIES):
        yield level.engaged(game) and not actor["may_leave"], "is in hand-to-hand combat, and has not dodged"
        nerve = NERVES[actor["nerve"]]
        yield nerve not in ("steady", "retreated"), f"failed a Morale Break test ({nerve}), and cannot move"
        yield actor["mount"] and verb != "walk", "is mounted, and can only walk"
        yield verb == "run" and actor["damage"] >= 7, "is seriously wounded, and may not run"
    yield actor["prone"] and verb != "crawl", "is prone, and can only crawl"
    yield not actor["prone"] and verb == "crawl", "is not prone"
    taken = any(each["status"] == PRESENT and each["at"] == beyond for each in state["figure"])
    yield taken, "is blocked by another figure"
    yield (
        way < 4 and verb != "climb" and _obstructed(game, state, actor["at"], way),
        "cannot step across that edge",
    )
    yield (
        state["now"]["lure"] >= 0 and not state["now"]["hunting"],
        "has spotted nobody, and must near the noise",
    )


def _obstructed(game: KitGame, state: Fields, square: int, side: int) -> bool:
    site = game.scenario.site
    opened = {site.edge_name(*gate) for bit, gate in enumerate(site.gates) if state["open_doors"] >> bit & 1}
    return bool(site.edge(square, side)) and site.edge_name(square, side) not in opened


def _of_attack(game: KitGame, state: Fields, actor: Fields, verb: str, square: str) -> Causes:
    site, now = game.scenario.site, state["now"]
    there = [
        each for each in state["figure"] if each["status"] == PRESENT and site.name(each["at"]) == square
    ]
    yield not there or there[0]["seat"] == actor["seat"], f"has no enemy at {square[:20]}"
    target = there[0]
    distance, cover = inches_apart(actor["at"], target["at"]), level.cover(game, actor["at"], target["at"])
    yield verb != "spot" and actor["dodged"], "has dodged, and cannot attack in this activation"
    if verb in ("melee", "punch"):
        yield distance > 1, "is not in base contact with it"
        yield now["evaded"] >> state["figure"].index(target) & 1, "was dodged, and cannot attack it again"
        yield actor["profile"] >= len(ZOMBIES) and now["blows"] >= 2, "has struck twice in this phase"
        return
    yield cover == UNSEEN, "has no line of sight to it"
    spotted = not cover or target["spotted_by"] >> now["figure"] & 1
    yield verb == "spot" and spotted, "has spotted it already"
    yield actor["profile"] >= len(ZOMBIES) and level.engaged(game), "is in hand-to-hand combat"
    if verb != "spot":
        weapon = game.scenario.mission["weapon"][actor["missile"] if verb == "fire" else GRENADE]
        nerve = NERVES[actor["nerve"]]
        yield verb == "throw" and not actor["grenades"], "has no grenade"
        yield verb == "fire" and not actor["missile"], "has no missile weapon"
        yield verb == "fire" and not actor["loaded"], "must reload first"
        yield nerve in ("pinned", "retired", "broken"), f"is {nerve}, and cannot fire"
        yield now["shots"] >= 2, "has fired twice in this phase"
        yield distance > weapon["range"], f"is {distance} inches away, and the range is {weapon['range']}"
        yield not spotted and nerve != "gone-firm", "must spot it first, since it is in cover"


def _causes(game: KitGame, state: Fields, verb: str, rest: str) -> Causes:
    actor, ids = state["figure"][state["now"]["figure"]], game.level.ruleset.layout.actions[verb]
    yield actor["profile"] < len(ZOMBIES) and verb not in _FOR_ZOMBIES, "is a zombie, and has no such action"
    yield actor["profile"] == 0 and verb == "open", "is a Zed, and only Ragers open doors"
    if verb in _MOVES and rest.upper() in DIRECTIONS[: 4 if verb in BY_SIDE else 8]:
        yield from _of_movement(game, state, actor, verb, DIRECTIONS.index(rest.upper()))
    elif verb in BY_TARGET and rest:
        yield from _of_attack(game, state, actor, verb, rest)
    yield verb == "aim" and state["now"]["aim"] >= 2, "has aimed for +4 already"
    most = game.scenario.mission["profile"][actor["profile"]]["ap"]
    budget = max(0, min(state["pool"], most - state["now"]["spent"]))
    if verb == "climb" and not state["now"]["spent"]:
        budget = state["pool"]
    for action in ids:
        if game.action_name(action).casefold() == f"{verb} {rest}".strip():
            cost = level.cost(game, action)
            yield cost > budget, f"needs {cost} AP for that, and can spend {budget}"


def why_not(game: KitGame, state: Fields, move: str) -> str | None:
    verb, _, rest = move.partition(" ")
    names = game.scenario.names["figure"]
    if game.decision == "activate" and verb == "activate" and rest in names:
        slot = names.index(rest)
        if not state["side"][state["phase"]] >> slot & 1:
            return f"{game.seat} has no {rest} on the board"
        return f"{rest} has acted in this phase" if state["acted"] >> slot & 1 else "the pool is empty"
    if game.decision != "action" or verb not in _EXPLAINED:
        return None
    cause = next((cause for holds, cause in _causes(game, state, verb, rest) if holds), None)
    return cause and f"{names[state['now']['figure']]} {cause}"
