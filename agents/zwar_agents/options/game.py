"""The options that say which game is played, shared by training and evaluation."""

import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, Self, cast

from zwar_env import load_level
from zwar_env.core.rules import Level
from zwar_env.envs.registry import usual_scenario
from zwar_env.envs.runner.level_pools import side_options
from zwar_env.game.options import ScenarioOptions, option_names
from zwar_env.games import HEADLINE, spec_of

from .spelling import snake_case, whole_number

Side = Literal["heroes", "director", "agent"]
SEATING = ("seats", "opponent", "teammates")

if TYPE_CHECKING:
    _Flags = ScenarioOptions
else:
    _Flags = spec_of(HEADLINE).options


@dataclass(frozen=True, kw_only=True)
class _Seating:
    scenario: str | None = None
    """A built-in mission, a TOML file, "campaign" or "generated". Default: the side's usual mission."""
    side: Side = "heroes"
    """The side that the policy plays. In a scenario with no heroes, the default is its first side."""
    opponent: tuple[str, ...] = ("scripted",)
    """Who plays the other side: a bot, search, pretrained, a checkpoint or module:name.
    Of several, each episode draws one."""
    seats: tuple[str, ...] | None = None
    """The policy's seats, if it is not to hold the whole side."""
    teammates: tuple[str, ...] = ("scripted",)
    """Who plays the rest of the side."""


@dataclass(frozen=True, kw_only=True)
class GameOptions(_Flags, _Seating):
    """Each option of Z War One is a flag. Those of every game go through `set`."""

    set: tuple[str, ...] = ()
    """The scenario's own options, each as KEY=VALUE. A value is a count, TOML, or else text."""

    @property
    def scenario_name(self) -> str:
        return usual_scenario(self.side) if self.scenario is None else self.scenario

    def env_options(self) -> dict[str, Any]:
        """The keywords for `evaluate` or an environment."""
        options = {name: getattr(self, name) for name in ("seats", *option_names(_Flags))}
        options["perks"] = _perks(options["perks"])
        if sides := re.fullmatch(r"([0-9]+)x([0-9]+)", options["size"] or ""):
            options["size"] = int(sides[1]), int(sides[2])
        given = {name: value for name, value in options.items() if value is not None and value is not False}
        if settings := dict(map(_setting, self.set)):
            if twice := [name for name in settings if name in given]:
                raise ValueError(f"set: {twice[0]} is given as an option of its own too")
            if flags := [name for name in settings if name in ("scenario", "seed", "delegate", *SEATING)]:
                raise ValueError(f"set: {flags[0]} is no option of a scenario; use --{flags[0]}")
            # So that none is taken for an option of the environment.
            load_level(**self._for_level(given | settings | {"scenario": self.scenario_name}))
        players = {"opponent": self.opponent, "teammates": self.teammates}
        return given | settings | {"scenario": self.scenario_name} | players

    def level_options(self) -> dict[str, Any]:
        """The keywords for `load_level` or `Game`."""
        return self._for_level(self.env_options())

    def _for_level(self, options: dict[str, Any]) -> dict[str, Any]:
        """Without the seating, and with the mode that an environment would choose for the side."""
        options = {name: value for name, value in options.items() if name not in SEATING}
        return side_options(self.scenario_name, self.side) | options

    def first_level(self) -> Level:
        return load_level(**self.level_options())

    @classmethod
    def with_side(cls, given: dict[str, Any]) -> Self:
        """If no side is given, it is the heroes or, in a scenario that has none, that of the first seat."""
        options = cls(**given)
        if "side" in given or options.scenario_name == usual_scenario(options.side):
            return options
        sides = [cast(Side, seat.side) for seat in options.first_level().seats]
        return options if "heroes" in sides else replace(options, side=sides[0])


def _perks(perks: tuple[str, ...] | None) -> tuple[str, ...] | dict[str, list[str]] | None:
    if not any("=" in entry for entry in perks or ()):
        return perks
    by_hero: dict[str, list[str]] = {}
    for entry in perks or ():
        hero, named, perk = entry.partition("=")
        if not named:
            raise ValueError(f"perks: {entry!r} names no hero; write all as HERO=PERK, or none")
        by_hero.setdefault(hero, []).append(perk)
    return by_hero


def _setting(entry: str) -> tuple[str, Any]:
    key, equals, text = entry.partition("=")
    if not (equals and key.strip()):
        raise ValueError(f"set: {entry!r} is not KEY=VALUE")
    return snake_case(key), _value(text)


def _value(text: str) -> Any:
    with suppress(ValueError):
        return whole_number(text)
    if (word := text.strip().lower()) in ("false", "true"):
        return word == "true"
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text
