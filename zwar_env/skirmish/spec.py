"""The skirmish, as the catalogue of games knows it, and the options of its scenarios."""

from dataclasses import dataclass

from ..game.options import ScenarioOptions
from ..game.spec import GameSpec, lazy


@dataclass(frozen=True, kw_only=True)
class SkirmishOptions(ScenarioOptions):
    turn_limit: int | None = None
    """The last turn. Default: 12."""
    pools: tuple[int, int] | None = None
    """Fixed AP for the two players, up to 18; 0 rolls. Default: `[0, 0]`."""
    points: int | None = None
    """The most that a band may cost. Default: no limit."""
    reinforcements: int | None = None
    """New zombies each turn, beside those that noise draws. Default: 0."""
    ragers_on: int | None = None
    """The highest d20 on which a new zombie is a Rager. Default: 0."""
    senses: bool | None = None
    """Whether zombies must spot or hear survivors to move at full speed. Default: true."""
    needed: int | None = None
    """Survivors who must escape; without exits, who must last to the turn limit. Default: 1."""
    initiative: bool | None = None
    """Between rivals: whether a d20 decides who goes first each turn. Default: true."""
    hold_points: int | None = None
    """Between rivals: points for each turn that ends with one band alone on the objective. Default: 0."""


SPEC = GameSpec(
    name="skirmish",
    ids={"ZWar/Skirmish-v0": ("heroes", "skirmish-street")},
    options=SkirmishOptions,
    compiler=lazy("zwar_env.skirmish.levels:COMPILER"),
    game_type=lazy("zwar_env.skirmish.game:SkirmishGame"),
    painter=lazy("zwar_env.kit.render.painter:PAINTER"),
)
