"""Why a move is not legal."""

from zwar_env.core.squares import DIRECTIONS
from zwar_env.kit.game import Fields, KitGame

from ..names import PACES
from ..scenario.scenario import NOBODY
from ..scenario.tables import FIREARM, GRENADE
from .words import ATTACKS, MOVEMENTS, named


def why_not(game: KitGame, state: Fields, move: str) -> str | None:
    verb, me = move.partition(" ")[0], state["character"][state["head"]["seat"]]
    if game.decision == "declare" and move == "search":
        return f"{game.seat} is locked" if me["locker"] != NOBODY else "there is nothing in reach to search"
    if game.decision == "action" and verb in MOVEMENTS:
        return _why_no_movement(game, state, me, move)
    if game.decision == "action" and verb == "break":
        return f"{game.seat} " + ("is not locked" if me["locker"] == NOBODY else "has tried once already")
    if game.decision in ("action", "cover") and verb in (*ATTACKS, "throw"):
        return _why_no_attack(game, state, me, verb)
    return None


def _why_no_movement(game: KitGame, state: Fields, me: Fields, move: str) -> str | None:
    if me["locker"] != NOBODY:
        return f"{game.seat} is locked, and can take no movement action"
    if not state["points"]:
        return f"{game.seat} has no MP left"
    if move.upper().removeprefix("MOVE ") in DIRECTIONS:
        left = f"the {state['points']} MP left to {game.seat}, who is {PACES[state['pace']]}"
        return f"that way is blocked, or costs more than {left} and faces {DIRECTIONS[me['facing']]}"
    return None


def _why_no_attack(game: KitGame, state: Fields, me: Fields, verb: str) -> str | None:
    weapon, name = (
        game.scenario.mission["weapon"][me["readied"]],
        named(game.scenario, "weapon", me["readied"]),
    )
    offered = {move.partition(" ")[0] for move in game.legal_moves()}
    shoots, throws = verb in ("fire", "spread"), verb == "throw"
    causes = {
        f"{game.seat} has attacked already": game.decision == "action" and state["attacked"],
        "a covering attack cannot be a grenade": game.decision == "cover" and throws,
        f"{game.seat} has no grenade readied": throws and weapon["kind"] != GRENADE,
        f"{game.seat} has no firearm readied": shoots and weapon["kind"] != FIREARM,
        f"{game.seat} has no ammo": shoots and not me["ammo"],
        f"the {name} has a rate of fire of 1": verb == "spread" and weapon["rate_of_fire"] < 2,
        "a zombie is adjacent in the front arc, so the attack must be hand to hand": (
            verb != "melee" and "melee" in offered
        ),
        "a grenade goes to a square in the front or a side arc": throws,
        "the target must be the nearest zombie in the front arc and LOF": verb in offered,
        "no zombie in the front arc and LOF is in reach": True,
    }
    return next(cause for cause, holds in causes.items() if holds)
