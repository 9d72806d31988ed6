"""What differs between two snapshots of a game of the kit, in words."""

from zwar_env.render.signs import Snapshot, added

from .signs import is_zombie


def describe_changes(old: Snapshot, new: Snapshot) -> list[str]:
    """The zombies are only counted."""
    were, are = ({one["name"]: one for one in state["figures"] if not is_zombie(one)} for state in (old, new))
    events = [f"{name.capitalize()} is gone from the board" for name in were if name not in are]
    for name, figure in are.items():
        if name not in were or figure["at"] != were[name]["at"]:
            events.append(f"{name.capitalize()} {'moves to' if name in were else 'enters at'} {figure['at']}")
        elif notes := added(were[name]["notes"], figure["notes"]):
            events.append(f"{name.capitalize()}: {', '.join(notes)}")
    if arrivals := len(new["figures"]) - len(are) - len(old["figures"]) + len(were):
        events.append(f"{abs(arrivals)} {'more' if arrivals > 0 else 'fewer'} of the zombies on the board")
    events += [
        f"The edge at {at} is now: {now}" for at, now in new["edges"].items() if now != old["edges"].get(at)
    ]
    if new["turn"] != old["turn"]:
        events.append(f"Turn {new['turn']} begins")
    return events
