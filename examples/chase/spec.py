"""Chase, as the catalogue of games knows it."""

from zwar_env.game.spec import GameSpec, lazy

SPEC = GameSpec(
    name="chase",
    ids={},
    game_type=lazy("chase.levels:ChaseGame"),
    loader=lazy("chase.levels"),
)
