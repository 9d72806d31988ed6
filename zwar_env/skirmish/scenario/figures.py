"""Reading a scenario's survivors and zombies."""

from zwar_env.core.squares import DIRECTIONS
from zwar_env.core.values import Value
from zwar_env.kit.site import Site

from ..level import BLANK_FIGURE
from ..text.words import MOUNTS, NERVES, NOBODY, NOWHERE, PACES, PRESENT, ZOMBIES
from .tables import Tables

Figure = dict[str, int]

_ANY = ("at", "facing", "prone", "pace")
_KIT = ("level", "missile", "loaded", "hand", "grenades", "armour", "mount")
_CONDITION = ("damage", "infection", "nerve", "failed", "owes_test")


def absent_figure(site: Site) -> Figure:
    return BLANK_FIGURE | {"at": site.squares[0], "dropped_at": NOWHERE, "threat": NOBODY}


def _placed(entry: Value, site: Site, seat: int) -> Figure:
    return absent_figure(site) | {
        "status": PRESENT,
        "seat": seat,
        "at": site.read_square(entry["at"]),
        "facing": entry["facing"].default("E").index(DIRECTIONS, "direction"),
        "prone": entry["prone"].flag(),
        "pace": entry["pace"].default("stationary").index(PACES, "pace"),
    }


def read_zombie(entry: Value, site: Site) -> Figure:
    entry.table(("kind", *_ANY))
    return _placed(entry, site, 1) | {
        "profile": entry["kind"].default("zed").index(ZOMBIES, "kind of zombie")
    }


def read_survivor(entry: Value, site: Site, tables: Tables, seat: int) -> Figure:
    entry.table(("name", *_ANY, *_KIT, *_CONDITION))
    weapons = tables.weapons
    level = (
        entry["level"].default("regular").choice(list(tables.profiles)[len(ZOMBIES) :], "experience level")
    )
    missiles = [name for name, weapon in weapons.items() if weapon["missile"] and name != "grenade"]
    missile = entry["missile"].choice(missiles, "missile weapon") if entry["missile"].given else "unarmed"
    hands = [name for name, weapon in weapons.items() if not weapon["missile"]]
    hand = entry["hand"].default("unarmed").choice(hands, "hand-to-hand weapon")
    grenades = entry["grenades"].default(0).integer(0, 9)
    armour = {"save": 0, "points": 0}
    if entry["armour"].given:
        armour = tables.armour[entry["armour"].choice(tables.armour, "armour")]
    bought = [tables.profiles[level], armour, weapons[hand], *[weapons["grenade"]] * grenades]
    bought += [weapons[missile]] * entry["missile"].given
    nerve = entry["nerve"].default("steady").index(NERVES, "nerve")
    figure = _placed(entry, site, seat) | {
        "profile": list(tables.profiles).index(level),
        "missile": list(weapons).index(missile),
        "loaded": entry["loaded"].flag(True),
        "hand": list(weapons).index(hand),
        "grenades": grenades,
        "armour": armour["save"],
        "points": sum(item["points"] for item in bought),
        "mount": entry["mount"].default("none").index(MOUNTS, "mount"),
        "damage": entry["damage"].default(0).integer(0, 12),
        "infection": entry["infection"].default(0).integer(0, 2),
        "nerve": nerve,
        "failed": entry["failed"].flag(nerve > 0),
        "owes": entry["owes_test"].flag(),
    }
    if figure["mount"] and figure["prone"]:
        entry["prone"].fail("a mounted survivor cannot be prone")
    return figure
