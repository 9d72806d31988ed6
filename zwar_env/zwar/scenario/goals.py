"""Goals, and the events that turns and goals set off."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from zwar_env.core.geometry.maps import Plan
from zwar_env.core.values import Value, bits, unique_names

from ..enums import GOAL_KINDS, LIMITS
from .places import read_doors, read_room, read_square
from .spawns import NO_ARRIVAL, SpawnReader, read_breed
from .tables import Event, Goal

MAX_TIMER = 20
MAX_KILLS = 255
_TAKES = {  # the keys of each kind of goal, beside its name and kind
    "task": ("at", "room", "after", "needs", "timer"),
    "search": ("at", "room", "after"),
    "reach": ("at", "room", "after"),
    "fetch": ("after", "needs"),
    "kill": ("after", "count", "infected"),
    "survive": ("after", "turn"),
    "exit": ("at", "room", "after", "needs"),
}
_GOAL_KEYS = ("name", "kind", "at", "room", "after", "needs", "timer", "count", "infected", "turn")
_EFFECTS = ("open", "seal", "unseal", "spawn", "arrive")


def read_goals(
    scenario: Value, plan: Plan, card_names: tuple[str, ...], breeds: tuple[str, ...]
) -> tuple[dict[str, Goal], tuple[tuple[int, ...], ...]]:
    """The goals by name, and the squares of each."""
    entries = [goal.table(_GOAL_KEYS) for goal in scenario["goals"].entries(LIMITS["goals"], "goals")]
    kinds = [goal["kind"].choice(GOAL_KINDS, "kind of goal") for goal in entries]
    scenario["goals"].limit(kinds.count("exit"), 1, "exits")
    names = unique_names(
        goal["name"].default(kind if kinds.count(kind) == 1 else f"{kind}-{kinds[:number].count(kind) + 1}")
        for number, (goal, kind) in enumerate(zip(entries, kinds, strict=True))
    )
    objects = card_names[LIMITS["gear"] :]
    goals: dict[str, Goal] = {}
    places = []
    for number, (goal, kind) in enumerate(zip(entries, kinds, strict=True)):
        for key in goal.data:
            if key not in ("name", "kind", *_TAKES[kind]):
                goal[key].fail(f"does not apply to a goal of kind {kind!r}")
        room, place = _read_place(goal, kind, plan)
        after = _read_after(goal["after"], names)
        if kind == "exit":
            after |= bits(range(len(names))) & ~(1 << number)
        count = 0
        if kind == "kill":
            count = goal["count"].default(1).integer(1, MAX_KILLS)
        elif kind == "survive":
            count = goal["turn"].integer(1, LIMITS["turns"])
        needs_object = kind == "fetch" or goal["needs"].given
        goals[names[number]] = {
            "kind": GOAL_KINDS[kind],
            "after": after,
            "room": room,
            "timer": goal["timer"].default(0).integer(0, MAX_TIMER),
            "needs": LIMITS["gear"] + goal["needs"].index(objects, "object") if needs_object else -1,
            "breed": read_breed(goal["infected"], breeds) if goal["infected"].given else -1,
            "count": count,
        }
        places.append(place)
    _check_order(scenario["goals"], goals)
    return goals, tuple(places)


def _read_place(goal: Value, kind: str, plan: Plan) -> tuple[int, tuple[int, ...]]:
    """The goal's room, or 0, and its squares."""
    if "at" not in _TAKES[kind]:
        return 0, ()
    squares = goal["at"].entries()
    if bool(squares) == goal["room"].given:
        goal.fail(f"a goal of kind {kind!r} needs either `at` or `room`")
    if squares and kind != "search":
        return 0, tuple(sorted({read_square(square, plan) for square in squares}))
    room, *others = {read_room(square, plan) for square in squares or [goal["room"]]}
    if others:
        goal["at"].fail("a search goal is one room")
    return room, plan.room_squares(room)


def _read_after(after: Value, goals: Sequence[str]) -> int:
    return bits(goal.index(goals, "goal") for goal in after.entries())


def _check_order(key: Value, goals: dict[str, Goal]) -> None:
    earlier = {
        name: [other for number, other in enumerate(goals) if goal["after"] >> number & 1]
        for name, goal in goals.items()
    }
    try:
        TopologicalSorter(earlier).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
    else:
        return
    has_exit = any(goals[name]["kind"] == GOAL_KINDS["exit"] for name in cycle)
    note = " (an exit comes after every other goal)" if has_exit else ""
    key.fail(f"`after` goes round in a circle: {' after '.join(cycle)}{note}")


def read_event(
    event: Value, plan: Plan, goals: Sequence[str], tables: Sequence[str], spawns: SpawnReader
) -> Event:
    event.table(("turn", "after", *_EFFECTS))
    after = _read_after(event["after"], goals)
    if bool(after) == event["turn"].given:
        event.fail("an event needs either `turn` or `after`")
    if not any(event[key].given for key in _EFFECTS):
        event.fail(f"an event needs at least one of {', '.join(_EFFECTS)}")
    opens, seals, unseals = (read_doors(event[key], plan) for key in ("open", "seal", "unseal"))
    if seals & (opens | unseals):
        event["seal"].fail("the same event opens or unseals that door")
    arrival = NO_ARRIVAL
    if event["arrive"].given:
        arrival = spawns.arrival(event["arrive"])
        if arrival["point"] < 0 or not arrival["group"]["count"]:
            event["arrive"].fail('must be a group and a spawn point, such as "3 zombies at A"')
    return {
        "turn": 0 if after else event["turn"].integer(1, LIMITS["turns"]),
        "after": after,
        "spawn_table": event["spawn"].index(tables, "spawn table") if event["spawn"].given else -1,
        "opens": opens,
        "seals": seals,
        "unseals": unseals,
        "arrival": arrival,
    }
