"""Zombie Plague, as the catalogue of games knows it."""

from ..game.spec import GameSpec, lazy

SPEC = GameSpec(
    name="plague",
    ids={"ZWar/Plague-v0": ("heroes", "plague-house")},
    game_type=lazy("zwar_env.plague.game:PlagueGame"),
    loader=lazy("zwar_env.plague.levels"),
)
