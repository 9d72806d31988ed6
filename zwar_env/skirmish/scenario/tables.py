"""Profiles, weapons, armour and the designed numbers: data/*.toml, with a scenario's changes."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Any

from zwar_env.core.values import Value
from zwar_env.game.cards import all_cards, read_data

from ..level import LIMITS
from ..text.words import MISHAPS, SKILLS, VOLUMES, ZOMBIES

KEYS = ("profiles", "weapons", "armour", "rules")
MOST_POINTS = 200  # of one entry, so that a survivor's cost fits 16 bits
COVER_SAVES = ("soft_cover_save", "medium_cover_save", "hard_cover_save")
_DICE = re.compile(r"([1-9])d([2-9]|1[0-9]|20)(?:\+([0-9]|1[0-9]|20))?")
_MISSILE_KEYS = ("far_damage", "close", "range", "template", "divided", "suppresses")
_RULE_LIMITS = {
    "loud_heard_within": (0, 64),
    "very_loud_heard_within": (0, 64),
    "loud_draws_on": (0, 20),
    "very_loud_draws_on": (0, 20),
    "danger_zone": (0, 12),
    "scatter": (2, 20),
    "mounted_move": (1, 24),
    **dict.fromkeys(COVER_SAVES, (0, 20)),
}

Entries = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Tables:
    """Entries by name, with the members of the engine's structs and their `points`."""

    profiles: Entries
    weapons: Entries
    armour: Entries
    rules: dict[str, int]


_built_in = partial(read_data, "zwar_env.skirmish")


def _merged(keys: Value, name: str, most: int | None = None) -> dict[str, Value]:
    return all_cards(_built_in(name), keys[name], most)


def _points(entry: Value) -> int:
    return entry["points"].default(0).integer(0, MOST_POINTS)


def _dice(text: str) -> dict[str, int]:
    if not (match := _DICE.fullmatch(text.replace(" ", "").lower())):
        raise ValueError(
            f"{text[:40]!r} is not dice such as '1d10+4': up to 9 of 2 to 20 sides, and up to +20"
        )
    return {"number": int(match[1]), "sides": int(match[2]), "bonus": int(match[3] or 0)}


def _profile(name: str, entry: Value, names: list[str]) -> dict[str, Any]:
    zombie = name in ZOMBIES
    skills = ("spot",) if zombie else SKILLS
    entry.table(("source", "points", "move", "ap", "hand_to_hand", *skills, *["killed_by"] * zombie))
    against = entry["hand_to_hand"].table((*names, "other"))
    numbers = [(against[each] if against[each].given else against["other"]).integer(0, 20) for each in names]
    return {
        "skill": [entry[skill].integer(0, 20) if skill in skills else 0 for skill in SKILLS],
        "hand_to_hand": numbers + [0] * (LIMITS["profiles"] - len(names)),
        "ap": entry["ap"].integer(1, LIMITS["ap"]),
        "move": entry["move"].integer(1, 12),
        "killed_by": entry["killed_by"].integer(1, 200) if zombie else 0,
        "points": _points(entry),
    }


def _weapon(name: str, entry: Value) -> dict[str, Any]:
    entry.table(
        ("source", "points", "skill", "damage", "pierce", "volume", "mishap", "parry", *_MISSILE_KEYS)
    )
    missile = entry["skill"].given
    if name == "unarmed":
        entry["skill"].refuse("bare hands are no missile weapon")
    for key in ("parry",) if missile else _MISSILE_KEYS:
        entry[key].refuse(
            f"it is for {'hand-to-hand weapons' if missile else 'missile weapons, which have a skill'}"
        )
    mishaps = list(MISHAPS)
    if name == "grenade":
        suited = ["dud"]
        for key in ("template", "divided", "suppresses"):
            entry[key].refuse("a grenade has a kill zone and a danger zone instead")
    else:
        suited = ["bone-breaks"] if name == "unarmed" else mishaps[1:3] if missile else mishaps[4:]
    damage = entry["damage"].parsed(_dice, "dice, such as '1d10+4'")
    far = entry["far_damage"]
    return {
        "missile": missile,
        "skill": entry["skill"].index(SKILLS[:3], "skill") if missile else 0,
        "damage": damage,
        "far_damage": far.parsed(_dice, "dice, such as '1d20'") if far.given else damage,
        "close": entry["close"].default(LIMITS["inches"]).integer(0, LIMITS["inches"]),
        "range": entry["range"].default(LIMITS["inches"]).integer(1, LIMITS["inches"]),
        "template": entry["template"].default(1).integer(1, LIMITS["template"]),
        "divided": entry["divided"].flag(),
        "suppresses": entry["suppresses"].flag(),
        "pierce": entry["pierce"].default(0).integer(0, 20),
        "parry": entry["parry"].default(0).integer(0, 20),
        "volume": entry["volume"].default("silent").index(VOLUMES, "volume"),
        "mishap": mishaps.index(entry["mishap"].default("none").choice(["none", *suited], "mishap")),
        "points": _points(entry),
    }


def _armour(entry: Value) -> dict[str, Any]:
    entry.table(("source", "points", "save"))
    return {"save": entry["save"].integer(1, 20), "points": _points(entry)}


def read_tables(keys: Value) -> Tables:
    profiles = _merged(keys, "profiles", LIMITS["profiles"])
    rules = keys["rules"].default({}).table(_RULE_LIMITS)
    return Tables(
        {name: _profile(name, entry, list(profiles)) for name, entry in profiles.items()},
        {name: _weapon(name, entry) for name, entry in _merged(keys, "weapons", LIMITS["weapons"]).items()},
        {name: _armour(entry) for name, entry in _merged(keys, "armour").items()},
        {
            key: rules[key].default(_built_in("rules")[key]).integer(*span)
            for key, span in _RULE_LIMITS.items()
        },
    )
