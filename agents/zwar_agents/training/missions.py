"""The missions of a run: one, or a weighted mix."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import tomli_w

from zwar_env.core.files.documents import slug, write_whole
from zwar_env.core.rules import Level
from zwar_env.envs.runner.level_pools import EndlessSource, LevelSource, generator_in, has_generated
from zwar_env.games import level_from, load_level

from .config import TrainConfig


@dataclass(frozen=True)
class Mission:
    weight: int
    level: Level  # of generated levels, one
    options: dict[str, Any]  # for an environment; they name no file

    @classmethod
    def of(cls, config: TrainConfig, weight: int, kept: Mapping[str, Any] | None) -> Self:
        options = {"scenario": level_from(kept)} if kept else config.level_options()
        level = load_level(**options)
        # Generated levels come from no file, so that their options are all there is to keep.
        is_generated = has_generated(options["scenario"]) and "chapters" not in options
        return cls(weight, level, options if is_generated else {"scenario": level})

    @property
    def is_generated(self) -> bool:
        return self.options["scenario"] is not self.level

    @property
    def name(self) -> str:
        return str(self.options["scenario"]).casefold() if self.is_generated else self.level.name

    def fields(self) -> dict[str, Any] | None:
        """What `of` takes as `kept`."""
        return None if self.is_generated else self.level.fields()

    def write_copy(self, folder: Path, stem: str) -> None:
        """As files for people, and for `--scenario`."""
        chapters = [] if self.is_generated else self.level.fields()["chapters"]
        for number, chapter in enumerate(chapters, 1):
            name = f"{stem}-{number}.toml" if len(chapters) > 1 else f"{stem}.toml"
            # A file's name, which is the mission's by default, need not be valid text.
            write_whole(
                folder / name, tomli_w.dumps(chapter, multiline_strings=True).encode(errors="replace")
            )


def read_missions(config: TrainConfig, kept: Sequence[Mapping[str, Any] | None]) -> list[Mission]:
    """Those in `kept` are taken from there, and not by their names."""
    members = config.members
    missions = [
        Mission.of(config.member(name), weight, fields)
        for (name, weight), fields in zip(members, kept or [None] * len(members), strict=True)
    ]
    names = [slug(mission.name) for mission in missions]
    if twice := [mission.name for mission in missions if names.count(slug(mission.name)) > 1]:
        raise ValueError(f"mix has two missions called {twice[0]!r}: give one a weight, or another `name`")
    return missions


def scenario_of(missions: Sequence[Mission]) -> dict[str, Any]:
    """The keywords with which each episode of an environment draws a mission by its weight."""
    if len(missions) == 1:
        return missions[0].options
    members: list[Any] = []
    for mission in missions:
        options = dict(mission.options)
        generator = generator_in(options.pop("scenario")) if mission.is_generated else None
        members += [generator.level_set()(**options) if generator else mission.level] * mission.weight
    return {
        "scenario": (EndlessSource if any(each.is_generated for each in missions) else LevelSource)(members)
    }
