"""The skirmish, as the catalogue of games knows it."""

from ..game.spec import GameSpec, lazy

SPEC = GameSpec(
    name="skirmish",
    ids={"ZWar/Skirmish-v0": ("heroes", "skirmish-street")},
    game_type=lazy("zwar_env.skirmish.game:SkirmishGame"),
    loader=lazy("zwar_env.skirmish.levels"),
)
