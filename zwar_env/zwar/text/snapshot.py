"""A position as plain data. It holds only what the whole table can see, unless a seat is named."""

from typing import Any

from zwar_env.core.ruleset import CHANCE_SEAT
from zwar_env.core.squares import DIRECTIONS
from zwar_env.core.values import members, repeated

from .. import enums
from ..engine.actions import DECISION_NAMES
from ..match import ZWarMatch
from ..scenario import Scenario

Fields = dict[str, Any]

OF_A_MOVER = ("chase", "step", "controlled")  # the decisions about one infected that is being moved


def seat_name(scenario: Scenario, seat: int) -> str | None:
    if seat < 0:
        return "chance" if seat == CHANCE_SEAT else None
    return "director" if seat == enums.DIRECTOR else scenario.hero_names[seat]


def result_name(scenario: Scenario, result: int) -> str | None:
    return (*enums.RESULT_NAMES, *scenario.hero_names)[result] if result else None


def decision_name(state: Fields) -> str | None:
    if state["seat"] == CHANCE_SEAT:
        return str(enums.CHANCE_NAMES[state["decision"]])
    return str(DECISION_NAMES[state["decision"]]) if state["seat"] >= 0 else None


def _hero(scenario: Scenario, state: Fields, number: int) -> Fields:
    hero, cards = state["hero"][number], state["card"][: state["cards"]]
    status = enums.STATUS_NAMES[hero["status"]]
    held = [card for card in cards if card["holder"] == number]
    ammo: dict[str, int] = {}
    for card in held:
        if card["rounds"]:
            name = scenario.card_names[card["kind"]]
            ammo[name] = ammo.get(name, 0) + card["rounds"]
    perks = [enums.PERK_NAMES[perk] for perk in members(hero["perks"])]
    return {
        "at": None if status in ("waiting", "left") else scenario.plan.name(hero["at"]),
        "status": status,
        "ap": hero["ap"],
        "allowance": hero["allowance"],
        "stage": hero["stage"],
        "bitten": bool(hero["bitten"]),
        "prone": bool(hero["prone"]),
        "dead": status in ("dead", "risen"),
        "death": enums.CAUSE_NAMES[hero["cause"]] if status in ("dead", "risen") else None,
        "grapplers": hero["grapplers"].bit_count(),
        "alert": DIRECTIONS[hero["alert"]] if hero["alert"] >= 0 else None,
        "acted": bool(hero["acted"]),
        "changes": hero["changes"],
        "gave": bool(hero["gave"]),
        "ammo": ammo,
        "kit": [scenario.card_names[card["kind"]] for card in held],
        "active": [
            scenario.card_names[cards[i]["kind"]] for i in (hero["weapon"], hero["offhand"]) if i >= 0
        ],
        "used": [scenario.card_names[card["kind"]] for card in held if card["used"]],
        "loot": repeated(scenario.find_names, hero["loot"]),
        "xp": hero["xp"],
        "perks": perks,
        "power_uses": {
            perk: enums.POWER_USES - used
            for perk, used in zip(enums.POWER_NAMES, hero["power_uses"], strict=True)
            if perk in perks
        },
        "powers": [enums.POWER_NAMES[power] for power in members(hero["powers"])],
        "role": scenario.role_names[hero["role"]] if hero["role"] >= 0 else None,
        "score": hero["score"],
        "hidden": hero["hidden"],
        "marked": hero["marked"],
        "shield": scenario.plan.name(state["unit"][hero["shield"]]["at"]) if hero["shield"] >= 0 else None,
        "charge": scenario.plan.name(hero["charge_at"]) if hero["charge_at"] >= 0 else None,
    }


def _activation(scenario: Scenario, state: Fields) -> Fields | None:
    acting = state["acting"]
    if acting["hero"] < 0:
        return None
    aim, units = acting["aim_target"], state["unit"]
    # Targets are numbered as in state.pxd: the infected, then two Agents, then their charges.
    agents = state["hero"][:2]
    squares = [figure["at"] for figure in (*units, *agents)] + [agent["charge_at"] for agent in agents]
    return {
        "hero": scenario.hero_names[acting["hero"]],
        "free_attack": bool(acting["combined"]),
        "sprint": acting["sprint_left"] if acting["sprinting"] else None,
        "aim": scenario.plan.name(squares[aim]) if aim >= 0 and squares[aim] >= 0 else None,
    }


def _infected(scenario: Scenario, state: Fields, bits: int) -> list[Fields]:
    units = sorted(
        ((number, state["unit"][number]) for number in members(bits)), key=lambda entry: entry[1]["at"]
    )
    mover = state["mover"]["unit"] if decision_name(state) in OF_A_MOVER else None
    return [
        {
            "kind": scenario.breed_names[unit["breed"]],
            "at": scenario.plan.name(unit["at"]),
            "facing": DIRECTIONS[unit["facing"]],
            "prone": bool(unit["prone"]),
            "wounds": unit["wounds"],
            "controller": seat_name(scenario, unit["controller"]),
            "moving": number == mover,
        }
        for number, unit in units
    ]


def _board(scenario: Scenario, state: Fields) -> Fields:
    plan = scenario.plan

    def door(number: int) -> str:
        return next((key for key in ("sealed", "closed", "destroyed") if state[key] >> number & 1), "open")

    def rooms(bits: int) -> list[str]:
        return [plan.name(plan.rooms.find(room)) for room in members(bits) if room]

    return {
        "doors": {f"{plan.name(at)} {DIRECTIONS[side]}": door(n) for n, (at, side) in enumerate(plan.doors)},
        "active": rooms(state["active"]),
        "searched": rooms(state["searched"]),
        "items": [
            {"card": scenario.card_names[card["kind"]], "at": plan.name(card["at"])}
            for card in state["card"][: state["cards"]]
            if card["holder"] == enums.LYING
        ],
    }


def _goals(scenario: Scenario, state: Fields) -> Fields:
    rows = scenario.tables.goal

    def progress(goal: int) -> str:
        if state["goals_done"] >> goal & 1:
            return "done"
        if state["goals_started"] >> goal & 1:
            return "started"
        return "locked" if rows[goal]["after"] & ~state["goals_done"] else "open"

    return {
        "goals": {name: progress(goal) for goal, name in enumerate(scenario.goal_names)},
        "timers": {
            scenario.goal_names[goal]: state["timer"][goal] for goal in members(state["goals_started"])
        },
    }


def hand_holders(scenario: Scenario) -> tuple[str, ...]:
    """The seats that hold director cards, by hand."""
    return {"coop": (), "director": ("director",)}.get(scenario.mode, scenario.hero_names)


def _cards(scenario: Scenario, state: Fields, seat: str | None) -> Fields:
    holders = hand_holders(scenario)
    cards: Fields = {
        "hand_sizes": {name: state["hand_size"][hand] for hand, name in enumerate(holders)},
        "played": repeated(scenario.plot_names, state["played"]),
        "effects": {enums.EFFECT_NAMES[effect]: size for effect, size in enumerate(state["effect"]) if size},
    }
    if seat is not None:
        hand = state["hand"][holders.index(seat)] if seat in holders else ()
        cards["hand"] = repeated(scenario.plot_names, hand)
    return cards


def take_snapshot(match: ZWarMatch, seat: str | None) -> Fields:
    state = match._fields()
    scenario = match.level.chapters[state["chapter"]]
    return {
        "scenario": scenario.name,
        "chapter": state["chapter"] + 1,
        "try": state["tries"] + 1,
        "turn": state["turn"],
        "phase": enums.PHASE_NAMES[state["phase"]],
        "seat": seat_name(scenario, state["seat"]),
        "decision": decision_name(state),
        "result": result_name(scenario, state["result"]),
        "cause": enums.CAUSE_NAMES[state["cause"]] or None,
        "activation": _activation(scenario, state),
        "heroes": {name: _hero(scenario, state, number) for number, name in enumerate(scenario.hero_names)},
        "infected": _infected(scenario, state, state["on_board"]),
        "grapplers": _infected(scenario, state, state["present"] & ~state["on_board"]),
        **_board(scenario, state),
        **_goals(scenario, state),
        **_cards(scenario, state, seat),
        "counts": dict(zip(enums.TALLY_NAMES, state["tally"], strict=True)),
    }
