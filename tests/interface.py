"""The public interface as text. `python tests/interface.py` adds what is new to the record, at a release."""

import inspect
import re
from dataclasses import fields
from pathlib import Path
from pkgutil import resolve_name

import zwar_agents
import zwar_env
from zwar_agents.cli import COMMANDS
from zwar_env.envs.registry import ENVIRONMENTS
from zwar_env.envs.runner.runner import Runner
from zwar_env.game.options import option_names
from zwar_env.zwar.spec import ZWarOptions

ROOT = Path(__file__).parents[1]
RECORD = ROOT / "tests" / "fixtures" / "interface.txt"
CONSTRUCTED = ("Game", "Search", "Session", "SideEnv", "SideVectorEnv", "TextWrapper")
# Beside `__all__`: what the docs tell users to import, and the classes of what they are handed.
DOCUMENTED = """
    zwar_agents.checkpoint.NetworkPolicy zwar_agents.checkpoint.load_policy zwar_agents.cli.main
    zwar_agents.exporting.export_minari zwar_agents.search.Search zwar_agents.session.Session
    zwar_env.envs.single.SideEnv zwar_env.envs.sb3.SideVecEnv
    zwar_env.envs.vector.SideVectorEnv zwar_env.envs.vector.AllSeatsVectorEnv
    zwar_env.envs.zoo.TurnEnv zwar_env.envs.zoo.SimultaneousEnv
    zwar_env.render.pictures.draw zwar_env.render.pictures.write_gif zwar_env.replays.Replay
    zwar_env.zwar.game.ZWarGame.distance zwar_env.zwar.game.ZWarGame.in_sight
    zwar_env.zwar.generator.generate zwar_env.zwar.generator.to_toml
    zwar_env.zwar.scenario.load_scenario zwar_env.zwar.scenario.unreachable_goals
"""


def _call(name, function):
    """A line for the function and one for each parameter, so that adding an optional one only adds a line."""
    parameters = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    needed = [one.name for one in parameters if one.default is one.empty and "VAR" not in one.kind.name]
    yield f"{name}({', '.join(needed)})"
    for place, one in enumerate(parameters, 1):
        if one.default is not one.empty:
            yield f"{name} {one.name}={one.default!r}" + f" at {place}" * (one.kind != one.KEYWORD_ONLY)


def _member(name, found, wanted):
    if not inspect.isclass(found):
        yield from _call(name, found) if callable(found) else [name]
        return
    yield name
    ours = [base for base in found.__mro__ if base.__module__.startswith("zwar_")]
    for member in {member for base in ours for member in vars(base)}:
        if found.__name__ in CONSTRUCTED if member == "__init__" else member[0] != "_" and wanted(member):
            yield from _member(f"{name}.{member}", getattr(found, member), wanted)


def lines(wanted=bool):
    """`wanted` chooses among the members of a class."""
    names = [f"{package.__name__}.{name}" for package in (zwar_env, zwar_agents) for name in package.__all__]
    names += DOCUMENTED.split()
    found = {line for name in names for line in _member(name, resolve_name(name), wanted)}
    for name, command in COMMANDS.items():
        found |= {f"zwar {name} {option.name.replace('_', '-')}" for option in fields(command)}
    options = inspect.signature(Runner).parameters.values()
    found |= {f"option {one.name}={one.default!r}" for one in options if one.kind == one.KEYWORD_ONLY}
    found |= {f"option {name}" for name in option_names(ZWarOptions)}
    found |= {f"id {name}: {side} in {scenario}" for name, (side, scenario) in ENVIRONMENTS.items()}
    found |= {f"suite {name}" for name in zwar_agents.suite_names()}
    for game in ("z-war-one", "plague", "squad", "skirmish"):
        missions = zwar_env.scenarios(game)
        found |= {f"mission {name}" for name in missions}
        found |= {f"bot {game} {bot}" for bot in zwar_env.load_level(missions[0]).ruleset.bots}
    return found


def recorded():
    return set(RECORD.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    pages = "".join(
        page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    )
    public = recorded() | lines(set(re.findall(r"[`.](\w+)", pages)).__contains__)
    RECORD.write_text("".join(f"{line}\n" for line in sorted(public)), encoding="utf-8")
