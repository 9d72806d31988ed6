"""The games of the package, their built-in missions, and which game a scenario is of.

A game is a package with `data/missions/*.toml` and a module `levels`: see docs/new-game.md.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from .core.errors import ScenarioError, did_you_mean
from .core.files.toml import plain, read_toml
from .core.values import Value, fold
from .game.spec import GameSpec

HEADLINE = "z-war-one"  # the game of a scenario that names none
FAMILIES = ("campaign", "generated")  # names that its `load_level` knows beside those of missions

PACKAGES = {
    HEADLINE: "zwar_env.zwar",
    "plague": "zwar_env.plague",
    "squad": "zwar_env.squad",
    "skirmish": "zwar_env.skirmish",
}


class Mission(NamedTuple):
    game: str
    file: Path


def register_game(name: str, package: str) -> None:
    """Make a game known by the name that its scenarios give as `game`."""
    if PACKAGES.setdefault(name, package) != package:
        raise ValueError(f"the game {name!r} is {PACKAGES[name]} already")
    missions.cache_clear()


@cache
def missions() -> dict[str, Mission]:
    """The built-in missions by name. Finding them loads no engine."""
    found: dict[str, Mission] = {}
    for game, package in PACKAGES.items():
        spec = find_spec(package)
        for folder in (spec and spec.submodule_search_locations) or ():
            for file in sorted(Path(folder, "data", "missions").glob("*.toml")):
                found.setdefault(file.stem, Mission(game, file))
    return found


def scenarios(game: str | None = None) -> tuple[str, ...]:
    """The names of the built-in missions: of every game, or of one."""
    if game is not None and game not in PACKAGES:
        raise ValueError(f"there is no game {game!r}{did_you_mean(str(game), PACKAGES)}")
    return tuple(name for name, mission in missions().items() if game in (None, mission.game))


def locate(source: str | os.PathLike[str]) -> Path:
    """The file of a built-in name or a path. A built-in name wins; write `./name` for a file."""
    if isinstance(source, str) and fold(source) in missions():
        return missions()[fold(source)].file
    path = os.path.expanduser(source)
    if not os.path.exists(path):
        if fold(path) in FAMILIES:
            raise ScenarioError(f"{path!r} is not a single mission, which is needed here")
        hint = did_you_mean(Path(path).stem, (*scenarios(), *FAMILIES)) if Path(path).name == path else ""
        if os.path.isfile(f"{path}.toml"):
            hint = f"; did you mean {f'{path}.toml'!r}?"
        elif path.endswith(".toml") and not hint.endswith("?"):
            hint = ""
        raise ScenarioError(f"{path[:200]!r} is neither a built-in scenario nor a file{hint}")
    return Path(path)


@contextmanager
def opened(
    source: Any, game: str, newest_format: int, options: Mapping[str, Any] | None = None
) -> Iterator[dict[str, Any]]:
    """A scenario's keys, with any options in their place. A ScenarioError within gains the file's name."""
    path = locate(source) if isinstance(source, str | os.PathLike) else None
    with _labelled(source):
        mapping = plain(source if path is None else read_toml(path)) | plain(options or {})
        mapping.setdefault("name", "custom" if path is None else path.stem)
        if (named := _named_game(mapping)) != game:
            raise ScenarioError(f"it is a scenario of {named}, and one of {game} is needed here")
        # The format comes before the other keys, since a newer one may have some that are unknown here.
        version = Value(mapping)["format"].default(newest_format)
        if type(version.data) is int and version.data > newest_format:
            version.fail(
                f"{version.data} is newer than this release reads, which is {newest_format}; upgrade zwar-env"
            )
        version.integer(1, newest_format)
        yield mapping


@contextmanager
def _labelled(source: Any) -> Iterator[None]:
    if isinstance(source, Mapping):
        label = f"scenario {name[:80]!r}" if isinstance(name := source.get("name"), str) else "scenario"
    elif isinstance(source, str | os.PathLike):
        label = os.fspath(source)
    else:
        raise ScenarioError(f"a scenario is a name, a path or a mapping, not {type(source).__name__}")
    try:
        yield
    except ScenarioError as error:
        raise ScenarioError(f"{label}: {error}") from None


def _named_game(mapping: Mapping[str, Any]) -> str:
    return Value(mapping.get("game"), "game").default(HEADLINE).choice(PACKAGES, "game")


def game_of(scenario: Any) -> str:
    """The game of a built-in name, a file, a mapping, a loaded scenario or a level."""
    if ruleset := getattr(scenario, "ruleset", None):
        return str(ruleset.name)
    scenario = getattr(scenario, "source", scenario)
    if isinstance(scenario, str) and fold(scenario) in (*missions(), *FAMILIES):
        return HEADLINE if fold(scenario) in FAMILIES else missions()[fold(scenario)].game
    path = locate(scenario) if isinstance(scenario, str | os.PathLike) else None
    with _labelled(scenario):
        return _named_game(scenario if path is None else read_toml(path))


def spec_of(game: str) -> GameSpec:
    """The game of this name, such as a level's `ruleset.name`."""
    spec: GameSpec = import_module(f"{PACKAGES[_named_game({'game': game})]}.spec").SPEC
    return spec


def levels_of(game: str) -> Any:
    """A game's module `levels`, which has `load_level`, `level_from` and `game_type`."""
    return spec_of(game).loader()


def load_level(scenario: Any, **options: Any) -> Any:
    """Compile a built-in name, a TOML file or a mapping, of any game and with that game's options."""
    return levels_of(game_of(scenario)).load_level(scenario, **options)


def level_from(fields: Mapping[str, Any]) -> Any:
    """The level whose `fields()` a file holds."""
    # Only a mapping: text would be taken for the path of a file to open.
    if not all(isinstance(chapter, dict) for chapter in fields["chapters"]):
        raise TypeError("each chapter must be a table of scenario keys")
    return levels_of(fields.get("game", HEADLINE)).level_from(fields)
