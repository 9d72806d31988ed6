"""A legal move's cost, square and exact odds."""

from collections import Counter
from fractions import Fraction

from zwar_env.core.squares import OFFSETS, STRIDE
from zwar_env.game.game import MoveDetails
from zwar_env.kit.game import Fields, KitGame, appraised

from .. import level
from .words import BY_COMPASS, BY_SIDE, BY_TARGET, GRENADE, NOWHERE, UNARMED, ZOMBIES

_D20 = Fraction(1, 20)


def inches_apart(square: int, other: int) -> int:
    return max(abs(square % STRIDE - other % STRIDE), abs(square // STRIDE - other // STRIDE))


def _at_least(dice: Fields, damage: int) -> Fraction:
    totals = Counter({dice["bonus"]: 1})
    for _ in range(dice["number"]):
        rolled: Counter[int] = Counter()
        for total, ways in totals.items():
            rolled.update({total + face: ways for face in range(1, dice["sides"] + 1)})
        totals = rolled
    return Fraction(sum(ways for total, ways in totals.items() if total >= damage), totals.total())


def _attack_odds(
    mission: Fields, attacker: Fields, target: Fields, verb: str, number: int
) -> dict[str, Fraction]:
    """A hit on a zombie is split into kill and knockdown, unless a template may divide the damage."""
    hit = max(1, min(number, 20)) * _D20
    if attacker["profile"] < len(ZOMBIES):
        return {"hit": hit, "miss": 1 - hit}
    held = attacker["hand"] if attacker["dropped_at"] == NOWHERE else UNARMED
    used = {"punch": UNARMED, "throw": GRENADE, "fire": attacker["missile"], "melee": held}
    weapon = mission["weapon"][used[verb]]
    mishap = _D20 if weapon["mishap"] else Fraction(0)
    hit = min(hit, 1 - mishap)
    odds = {"hit": hit}
    if target["profile"] < len(ZOMBIES) and not weapon["divided"]:
        far = verb == "fire" and inches_apart(attacker["at"], target["at"]) > weapon["close"]
        kill = _at_least(
            weapon["far_damage" if far else "damage"], mission["profile"][target["profile"]]["killed_by"]
        )
        odds = {"kill": hit * kill, "knockdown": hit * (1 - kill)}
    return odds | {"miss": 1 - hit - mishap, "mishap": mishap}


def details_of(game: KitGame, state: Fields, verb: str, index: int) -> MoveDetails:
    action = game.level.ruleset.layout.actions[verb][index]
    cost, number = level.cost(game, action), level.number_to_roll(game, action)
    actor, square = state["figure"][state["now"]["figure"]], None
    if verb in (*BY_COMPASS, *BY_SIDE):
        square = None if verb == "turn" else actor["at"] + OFFSETS[index]
    elif verb in (*BY_TARGET, "activate", "aid"):
        square = state["figure"][index]["at"]
    elif verb == "place":
        square = state["place"][index]
    odds: dict[str, Fraction] = {}
    words = [f"{cost} AP" if cost else ""]
    if number is not None:
        success = max(0, min(number, 20)) * _D20
        odds = {"success": success, "failure": 1 - success}
        if verb in BY_TARGET and verb != "spot":
            odds = _attack_odds(game.scenario.mission, actor, state["figure"][index], verb, number)
        words.append(f"needs {number}")
    shown = {name: chance for name, chance in odds.items() if chance}
    return appraised(cost, None if square is None else game.scenario.site.name(square), shown, *words)
