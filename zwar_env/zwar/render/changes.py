"""What differs between two snapshots of Z War One, in words."""

from collections.abc import Iterator

from zwar_env.render.signs import Snapshot, added

_STATUSES = {"in-play": "enters", "left": "leaves the board", "dead": "dies", "risen": "rises as an infected"}


def _hero_changes(old: Snapshot, new: Snapshot) -> Iterator[str]:
    if new["status"] != old["status"]:
        yield _STATUSES.get(new["status"], "waits")
    elif new["at"] != old["at"]:
        yield f"moves to {new['at']}"
    if new["status"] != "in-play":
        return
    for card in new["active"][:1]:
        if (spent := old["ammo"].get(card, 0) - new["ammo"].get(card, 0)) > 0:
            yield f"spends {spent} of the {card}'s rounds"
    if new["grapplers"] > old["grapplers"]:
        yield "is grappled"
    elif old["grapplers"] and not new["grapplers"]:
        yield "breaks free"
    elif new["prone"] != old["prone"]:
        yield "goes prone" if new["prone"] else "stands up"
    if new["bitten"] and not old["bitten"]:
        yield "is bitten"
    elif new["stage"] != old["stage"]:
        yield f"is at stage {new['stage']}" if new["stage"] else "is cured"
    if new["alert"] and new["alert"] != old["alert"]:
        yield f"is on alert, facing {new['alert']}"
    for verb, key in (("gains", "kit"), ("finds", "loot"), ("wields", "active"), ("buys", "perks")):
        yield from (f"{verb} {name}" for name in added(old[key], new[key]))


def _head_count(state: Snapshot) -> int:
    return int(len(state["infected"]) + len(state["grapplers"]) + state["counts"]["kills"])


def describe_changes(old: Snapshot, new: Snapshot) -> list[str]:
    if (old["chapter"], old["try"]) != (new["chapter"], new["try"]):
        return [f"Chapter {new['chapter']} begins, try {new['try']}"]
    events = [f"The card {card} is played" for card in added(old["played"], new["played"])]
    for name, hero in new["heroes"].items():
        events += [f"{name.capitalize()} {change}" for change in _hero_changes(old["heroes"][name], hero)]
    if (kills := new["counts"]["kills"] - old["counts"]["kills"]) > 0:
        events.append(f"{kills} infected killed")
    events += [f"The door at {at} is {now}" for at, now in new["doors"].items() if now != old["doors"][at]]
    events += [f"The room at {room} is searched" for room in added(old["searched"], new["searched"])]
    events += [f"The goal {name} is {now}" for name, now in new["goals"].items() if now != old["goals"][name]]
    if (arrivals := _head_count(new) - _head_count(old)) > 0:
        events.append(f"{arrivals} more infected on the board")
    if new["turn"] != old["turn"]:
        events.append(f"Turn {new['turn']} begins")
    return events
