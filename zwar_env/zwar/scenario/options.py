"""The options of `load_scenario`, written into a scenario's mapping so that it loads again the same."""

from collections.abc import Mapping
from typing import Any

from zwar_env.core.files.toml import plain
from zwar_env.core.values import Value, unique_names
from zwar_env.game.options import option_names

from ..enums import MODES, PERK_NAMES
from ..spec import MissionOptions
from .figures import hero_entries, role_entries

DIRECTORS_CUT = {"mode": "director", "director_hand": 6, "fatal_deaths": 1}


def apply_options(source: dict[str, Any], options: Mapping[str, Any]) -> None:
    for name in filter(options.__contains__, option_names(MissionOptions)):
        value = plain(options[name], name)
        if name in EFFECTS:
            EFFECTS[name](Value(source), Value(value, name))
        else:
            source[name] = value
    if "xp" in options:
        for hero in hero_entries(Value(source)):
            hero.data.pop("xp", None)


def _add_director(scenario: Value, cut: Value) -> None:
    if cut.flag() and not DIRECTORS_CUT.items() <= scenario.data.items():
        if (mode := scenario["mode"].default("coop").choice(MODES, "mode")) != "coop":
            cut.fail(f"applies to a co-op scenario, and this one's mode is {mode!r}")
        scenario.data.update(DIRECTORS_CUT)


def _hero_names(scenario: Value) -> tuple[str, ...]:
    return unique_names(hero["name"] for hero in hero_entries(scenario))


def _fix_perks(scenario: Value, perks: Value) -> None:
    names = _hero_names(scenario)
    if isinstance(perks.data, dict):
        chosen = {name.choice(names, "hero"): own for name, own in perks.pairs()}
    else:
        chosen = dict.fromkeys(names, perks)
    for name, hero in zip(names, hero_entries(scenario), strict=True):
        own = chosen.get(name, hero["perks"]).entries()
        hero.data["perks"] = [perk.choice(PERK_NAMES, "perk") for perk in own]


def _fix_role(scenario: Value, role: Value) -> None:
    roles = unique_names(entry["name"] for entry in role_entries(scenario))
    if not roles:
        role.fail("the scenario has no roles")
    if not isinstance(role.data, dict):
        scenario.data["first_role"] = role.choice(roles, "role")
        return
    agents = _hero_names(scenario)
    # Each pair says which role the first Agent takes.
    first = {(agent.index(agents, "Agent") + own.index(roles, "role")) % 2 for agent, own in role.pairs()}
    if len(first) > 1:
        role.fail("the two Agents cannot take the same role")
    if first:
        scenario.data["first_role"] = roles[first.pop()]


EFFECTS = {"perks": _fix_perks, "role": _fix_role, "directors_cut": _add_director}
KEY_OPTIONS = tuple(name for name in option_names(MissionOptions) if name not in EFFECTS)
