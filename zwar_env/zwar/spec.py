"""Z War One, as the catalogue of games knows it."""

from ..game.spec import GameSpec, lazy

SPEC = GameSpec(
    name="z-war-one",
    ids={
        "ZWar/Heroes-v0": ("heroes", "supply-run"),
        "ZWar/Director-v0": ("director", "hold-out"),
        "ZWar/AgentZ-v0": ("agent", "deathmatch"),
        "ZWar/Campaign-v0": ("heroes", "campaign"),
    },
    game_type=lazy("zwar_env.zwar.game:ZWarGame"),
    loader=lazy("zwar_env.zwar.levels"),
)
