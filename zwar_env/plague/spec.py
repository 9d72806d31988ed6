"""Zombie Plague, as the catalogue of games knows it, and the options of its scenarios."""

from dataclasses import dataclass

from ..game.options import ScenarioOptions
from ..game.spec import GameSpec, lazy


@dataclass(frozen=True, kw_only=True)
class PlagueOptions(ScenarioOptions):
    turn_limit: int | None = None
    """The zombies win when this turn ends. Default: 30."""
    humans: tuple[str, ...] | None = None
    """Characters: a name, or a table of `name`, `at`, `lives`, `items`, `searched`, `aboard`."""
    first: str | None = None
    """`"humans"` leaves out the zombie player's part of turn 1. Default: `"zombies"`."""
    zombie_limit: int | None = None
    """The most zombies. Default: 4 a human."""
    opening: int | None = None
    """The zombies placed first. Default: 2 a human."""
    spawns: int | None = None
    """The zombies placed in each later turn. Default: 1."""
    hand_size: int | None = None
    """The cards drawn. Default: 3 a human, or none after a `hand`."""
    zombie_hit: int | None = None
    """The lowest face that wounds. Default: 5."""
    everyone_searches: bool | None = None
    """The optional rule that every human searches every square. Default: false."""
    reroll_gun_oops: bool | None = None
    """False is the optional rule. Default: true."""
    place_at_borders: bool | None = None
    """The optional rule that zombies enter on a sheet's border. Default: false."""


SPEC = GameSpec(
    name="plague",
    ids={"ZWar/Plague-v0": ("heroes", "plague-house")},
    options=PlagueOptions,
    compiler=lazy("zwar_env.plague.levels:COMPILER"),
    game_type=lazy("zwar_env.plague.game:PlagueGame"),
    painter=lazy("zwar_env.kit.render.painter:PAINTER"),
)
