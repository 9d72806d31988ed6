"""The catalogue of games with their built-in missions, and the loader that serves them all."""

import copyreg
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from .core.errors import ScenarioError, did_you_mean
from .core.files.toml import plain, read_toml
from .core.ruleset import Ruleset
from .core.values import Value, fold
from .game.options import option_names, set_options
from .game.spec import GameSpec, Generator

if TYPE_CHECKING:
    from .core.rules import Level

HEADLINE = "z-war-one"  # the game of a scenario that names none

# Filled by `zwar_env.register_game`.
SPECS: dict[str, GameSpec] = {}
PACKAGES: dict[str, str] = {}
FAMILIES: dict[str, str] = {}  # the game of each scenario that is no single mission


class Mission(NamedTuple):
    game: str
    file: Path


def add_game(name: str, package: str) -> GameSpec:
    """Enter a package's game in the catalogue. One that is refused leaves no trace."""
    if PACKAGES.get(name, package) != package:
        raise ValueError(f"the game {name!r} is {PACKAGES[name]} already")
    spec = getattr(find_spec(f"{package}.spec") and import_module(f"{package}.spec"), "SPEC", None)
    if not isinstance(spec, GameSpec) or spec.name != name:
        raise ValueError(f"{package}.spec.SPEC must be a GameSpec named {name!r}: see docs/new-game.md")
    for other in SPECS.values():
        if other.name != name and (taken := {*spec.ids, *spec.families} & {*other.ids, *other.families}):
            raise ValueError(f"{min(taken)!r} belongs to the game {other.name!r} already")
    SPECS[name], PACKAGES[name] = spec, package
    FAMILIES.update(dict.fromkeys(spec.families, name))
    missions.cache_clear()
    return spec


def spec_of(game: str) -> GameSpec:
    """The game of this name, such as a level's `ruleset.name`."""
    return SPECS[game if game in SPECS else _named_game({"game": game})]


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
        return FAMILIES.get(fold(scenario)) or missions()[fold(scenario)].game
    path = locate(scenario) if isinstance(scenario, str | os.PathLike) else None
    with _labelled(scenario):
        return _named_game(scenario if path is None else read_toml(path))


def generator_of(scenario: Any) -> Generator | None:
    """The generator that a scenario names, if it names one."""
    name = fold(scenario) if isinstance(scenario, str) else ""
    generator = SPECS[FAMILIES[name]].generator if name in FAMILIES else None
    return generator if generator and generator.family == name else None


def without_unset(options: Mapping[str, Any]) -> dict[str, Any]:
    """None leaves any game's option unset, so that one set of options can serve every game."""
    known = {name for spec in SPECS.values() for name in option_names(spec.options)} if options else set()
    return {name: value for name, value in options.items() if value is not None or name not in known}


def given_options(spec: GameSpec, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that are set. One that the game lacks is refused."""
    return set_options(spec.options, without_unset(options), spec.name) if options else {}


def load_level(scenario: Any, *, seed: int = 0, **options: Any) -> "Level":
    """Compile a built-in name, a TOML file or a mapping, of any game and with that game's options.

    Of generated levels, it is the one that an episode of `seed` plays.
    """
    spec = spec_of(game_of(scenario))
    options = given_options(spec, options)
    if hasattr(scenario, "ruleset"):
        if options:
            raise ScenarioError("a compiled level takes no options")
        return cast("Level", scenario)
    if (generator := generator_of(scenario)) and generator.takes(options):
        return generator.level_set()(**options).for_seed(seed)
    if isinstance(scenario, str) and not options and scenario in missions():
        return _built_in(spec, scenario)
    return spec.compiler().compile_level(scenario, options)


@lru_cache
def _built_in(spec: GameSpec, name: str) -> "Level":
    return spec.compiler().compile_level(name, {})


def ruleset_of(game: str) -> Ruleset:
    return load_level(scenarios(game)[0]).ruleset


# A ruleset is code, so its copies and pickles hold only its game's name.
copyreg.pickle(Ruleset, lambda ruleset: (ruleset_of, (ruleset.name,)))


def level_from(fields: Mapping[str, Any]) -> "Level":
    """The level whose `fields()` a file holds."""
    # Only a mapping: text would be taken for the path of a file to open.
    if not all(isinstance(chapter, dict) for chapter in fields["chapters"]):
        raise TypeError("each chapter must be a table of scenario keys")
    return spec_of(_named_game(fields)).compiler().level_from(fields)
