"""The squad game, as the catalogue of games knows it."""

from ..game.spec import GameSpec, lazy

SPEC = GameSpec(
    name="squad",
    ids={"ZWar/Squad-v0": ("heroes", "squad-breakout")},
    game_type=lazy("zwar_env.squad.game:SquadGame"),
    loader=lazy("zwar_env.squad.levels"),
)
