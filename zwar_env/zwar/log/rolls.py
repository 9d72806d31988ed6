"""Words for dice and card draws, by the frame that waits for them."""

from collections.abc import Callable, Iterator

from ..engine.actions import VERB_NAMES
from ..enums import ARRIVALS, EFFECTS
from ..scenario.tables import Arrival, Group
from ..text.queries import QUANTITY_STEP, pending_shot
from ..text.snapshot import Fields, decision_name, hand_holders
from ..text.verbs import VERBS
from .scene import Scene, counted, total


def tell_chance(old: Scene, outcome: int, new: Scene) -> Iterator[str]:
    if decision_name(old.state) == "director-card":
        # The outcome is the one secret of the game: only the sizes of the hands are told.
        if decision_name(new.state) != "director-card" or new.state["seat"] >= 0:
            sizes = zip(hand_holders(new.scenario), new.state["hand_size"], strict=False)
            numbers = {seat.name: seat.number for seat in new.match.level.seats}
            yield from (f"{new.seat(numbers[name])} is dealt {counted(n, 'card')}" for name, n in sizes if n)
        return
    kind, frame = old.frame()
    if sentence := _TELLERS[kind](old, frame, outcome):
        yield sentence


def _shot(scene: Scene, frame: Fields, die: int) -> str | None:
    """The dice of one attack are told together, with the last."""
    shot, index = pending_shot(scene.match), frame["count"]
    assert shot is not None
    rolled, hero, target = (
        scene.state["shot"]["rolled"],
        scene.seat(frame["hero"]),
        scene.target(frame["target"]),
    )

    def told(index: int, face: int) -> str:
        return f"{total(face, shot['bonuses'][index])}, {shot['faces'][index][face - 1]}"

    if rolled[index]:
        return f"{hero} rerolls the {rolled[index]}: {told(index, die)}"
    if index + 1 < len(shot["faces"]):
        return None
    dice = "; ".join(told(*one) for one in enumerate([*rolled[:index], die]))
    verb = "dual" if len(shot["faces"]) == 2 else VERB_NAMES[frame["verb"]].replace("volley", "burst")
    return (
        f"the blast reaches {target}: {dice}"
        if verb == "throw"
        else f"{hero} {VERBS[verb].told.format(target)}: {dice}"
    )


def _test(scene: Scene, frame: Fields, die: int) -> str:
    """The engine keeps only the highest face that fails; its distance from the card's is the modifier."""
    kind, caller = scene.frame(below=1)
    if kind == "infection":
        title, modifier = "infection test", -scene.state["effect"][EFFECTS["fever"]]
    else:
        unit = scene.state["unit"][caller["target"]]
        breed = scene.scenario.tables.breed[unit["breed"]]
        if unit["victim"] >= 0:
            title, modifier = f"bite test against the {scene.breed(caller['target'])}", breed["bite"]
        else:
            title, modifier = f"grab test against {scene.unit(caller['target'])}", breed["grab"]
        modifier -= frame["count"]
    verdict = "passed" if die > frame["count"] else "failed"
    needs = frame["count"] + 1 + modifier
    return f"{scene.seat(frame['hero'])}'s {title}: {total(die, modifier)}, needs {needs}, {verdict}"


def _group(scene: Scene, group: Group) -> str:
    return (
        counted(group["count"], scene.scenario.breed_names[group["breed"]]) if group["count"] else "nothing"
    )


def arrival_words(scene: Scene, arrival: Arrival) -> str:
    if arrival["point"] < 0:
        name = next(name for name, code in ARRIVALS.items() if code == arrival["point"])
        return name if name == "nothing" else f"a {name}"
    point = f"spawn point {scene.scenario.spawn_point_names[arrival['point']]}"
    return f"{_group(scene, arrival['group'])} at {point}" if arrival["group"]["count"] else point


def _spawn(scene: Scene, frame: Fields, die: int) -> str:
    table = scene.scenario.tables.spawn_table[scene.state["spawn_table"]]
    if frame["step"] == QUANTITY_STEP:
        return f"spawn quantity: {die}, {_group(scene, table['what'][die - 1])}"
    return f"spawn roll: {die}, {arrival_words(scene, table['where'][die - 1])}"


def _room(scene: Scene, frame: Fields, die: int) -> str:
    table = scene.scenario.tables.room_table
    if frame["count"]:
        return f"room spawn distance: {die}, {counted(table['distance'][die - 1], 'square')}"
    return f"room spawn: {die}, {_group(scene, table['what'][die - 1])}"


def _search(scene: Scene, frame: Fields, card: int) -> str:
    return f"{scene.seat(frame['hero'])} finds: {scene.scenario.find_names[card]}"


def _tie(scene: Scene, frame: Fields, die: int) -> str:
    hero = (frame["set"] & -frame["set"]).bit_length() - 1
    return f"tie between targets (lowest loses): {scene.seat(hero)} rolls {die}"


def _roll_off(prize: str) -> Callable[[Scene, Fields, int], str]:
    return lambda scene, frame, die: f"{scene.seat(frame['count'] - 1)} rolls {die} for {prize}"


_TELLERS: dict[str, Callable[[Scene, Fields, int], str | None]] = {
    "shot": _shot,
    "test": _test,
    "spawn": _spawn,
    "rooms": _room,
    "search": _search,
    "tie": _tie,
    "turn": _roll_off("the initiative"),
    "set-up": _roll_off("the choice of role"),
}
