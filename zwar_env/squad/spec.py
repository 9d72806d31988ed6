"""The squad game, as the catalogue of games knows it, and the options of its scenarios."""

from dataclasses import dataclass

from ..game.options import ScenarioOptions
from ..game.spec import GameSpec, lazy


@dataclass(frozen=True, kw_only=True)
class SquadOptions(ScenarioOptions):
    turn_limit: int | None = None
    """The last round. Default: 12."""
    initiative: int | None = None
    """Added to the zombies' roll. Default: -4."""
    lasting_stuns: bool | None = None
    """The final phase removes no stun, so each one costs an activation. Default: false."""
    survivors: int | None = None
    """How many characters must reach the `goal`. Default: 1."""


SPEC = GameSpec(
    name="squad",
    ids={"ZWar/Squad-v0": ("heroes", "squad-breakout")},
    options=SquadOptions,
    compiler=lazy("zwar_env.squad.levels:COMPILER"),
    game_type=lazy("zwar_env.squad.game:SquadGame"),
    painter=lazy("zwar_env.kit.render.painter:PAINTER"),
)
