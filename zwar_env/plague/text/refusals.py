"""Why a human's move is not legal. The engine has refused it already; this only finds the words."""

from zwar_env.kit.game import Fields
from zwar_env.kit.scenario import Scenario

# What a verb needs, for when no more exact cause is found.
_NEEDS = {
    "move": "a step needs its AP, no wall, barricade or car in the way, and the AP to get past anyone there",
    "attack": "it needs a zombie there, next to the human or in sight and range of a weapon",
    "aim": "it needs a ranged weapon, no aim yet, and the AP to shoot afterwards",
    "search": "it needs a marked square that this human has not searched, and 3 AP (2 for a scavenger)",
    "barricade": "it needs a door or window with room for one, a marker left, and under 4 zombies behind it",
    "unbarricade": "there is no barricade on that side",
    "breach": "it needs a wall with a square behind it, and a tool with the AP to use it",
    "help": "it needs a human at the next square who has worked on a barricade there",
    "lift": "it needs a wounded human at the next square, and free arms",
    "give": "it needs an item, and a human at the next square",
    "heal": "it needs medicine, and a wounded human here or at the next square",
    "throw": "it needs an explosive, and the AP to use it",
    "discard": "only an overloaded human discards",
    "board": "it needs a door of the car, 2 AP, the marked squares searched, and nobody carried who stays",
    "leave": "it needs a human in the car, 2 AP, and a vacant door",
    "start": "it needs the searches made, all aboard, under 4 zombies at the car, and no roll yet this turn",
    "sacrifice": "it needs a car, and is made once, outside it, and not by the last human",
    "activate": "it needs another human with something left to do, free arms, and an action since the last",
}
_FREE = ("discard", "start", "sacrifice", "activate")
_ON_FOOT = ("move", "barricade", "unbarricade", "breach", "help", "lift", "board", "search")


def why_not(scenario: Scenario, state: Fields, move: str) -> str | None:
    verb = move.partition(" ")[0]
    name, human = scenario.names["human"][state["active"]], state["human"][state["active"]]
    if state["foothold"] >= 0 and verb != "move":
        return f"{name} shares a square, and must move on"
    if verb not in _NEEDS:
        return None
    if not human["lives"] and verb not in ("sacrifice", "activate"):
        return f"{name} is unconscious"
    if not human["ap"] and verb not in _FREE:
        return f"{name} has no AP left"
    if human["aboard"] and verb in _ON_FOOT:
        return f"{name} is in the car"
    if human["stopped"] and verb in ("move", "board"):
        return f"{name} was stopped by a zombie, and moves no more this turn"
    if human["sacrificed"] and verb == "board":
        return f"{name} has chosen to stay behind"
    return _NEEDS[verb]
