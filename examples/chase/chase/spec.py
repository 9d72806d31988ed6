"""Chase, as the catalogue of games knows it."""

from zwar_env.game.spec import GameSpec, lazy

SPEC = GameSpec(
    name="chase",
    ids={"Chase/Runner-v0": ("heroes", "chase-yard")},
    compiler=lazy("chase.levels:COMPILER"),
    game_type=lazy("chase.levels:ChaseGame"),
    painter=lazy("zwar_env.kit.render.painter:PAINTER"),
)
