"""Z War One, as the catalogue of games knows it, and the options of its scenarios."""

from dataclasses import dataclass

from ..game.options import ScenarioOptions
from ..game.spec import Family, GameSpec, Generator, lazy


@dataclass(frozen=True, kw_only=True)
class MissionOptions(ScenarioOptions):
    """Each replaces the scenario's key of its name, unless scenario/options.py gives it another effect."""

    xp: int | None = None
    """Each hero's experience points to spend on perks, in place of the mission's and the hero's own."""
    perks: tuple[str, ...] | None = None
    """Fixed perks: a list for every hero, or lists by hero's name (as a flag, `HERO=PERK`).
    No hero then shops, except in a campaign."""
    role: str | None = None
    """The first-listed Agent's role. Python also takes roles by Agent's name."""
    directors_cut: bool = False
    """Turns a co-op mission into a director game with 6 cards, lost at the first death."""


@dataclass(frozen=True, kw_only=True)
class GeneratorOptions(MissionOptions):
    size: str | None = None
    """Of generated maps: `small` (16x16), `medium` (24x24, the default), `large` (36x36),
    or `(width, height)` from 12 to 64 each (as a flag, `20x30`)."""
    difficulty: float | str | None = None
    """Of generated levels: `easy` (0.2), `normal` (0.5, the default), `hard` (0.8),
    or a number from 0 to 1, rounded to hundredths."""
    split: str | None = None
    """Of generated levels: `train` (the default) or `test`."""
    mode: str | None = None
    """Of generated levels: `coop`, `director` or `agent-z`. Default: what the side needs, or `coop`."""
    victory: str | None = None
    """Of generated Agent Z levels: `deathmatch`, `objectives` or `escape`. `role` needs it.
    Default: each level draws one."""
    floors: int | None = None
    """Of generated maps: 1 to 3, and 2 at most above 42 rows.
    By default half of the levels have 2 from 900 squares or difficulty 0.7, and all others have 1."""
    level: int | None = None
    """Every episode plays this generated level, from 0 to 2**64 - 1."""
    num_levels: int | None = None
    """Each episode's seed draws one of the generated levels 0 to `num_levels` - 1."""


@dataclass(frozen=True, kw_only=True)
class ZWarOptions(GeneratorOptions):
    chapters: tuple[str, ...] | None = None
    """The scenarios of a campaign, in order. Default: the six built-in chapters."""
    tries: int | None = None
    """A campaign's tries at each chapter. Default: 3."""


SPEC = GameSpec(
    name="z-war-one",
    ids={
        "ZWar/Heroes-v0": ("heroes", "supply-run"),
        "ZWar/Director-v0": ("director", "hold-out"),
        "ZWar/AgentZ-v0": ("agent", "deathmatch"),
        "ZWar/Campaign-v0": ("heroes", "campaign"),
    },
    options=ZWarOptions,
    families={
        "campaign": Family("coop", "The chapters in order, with one party."),
        "generated": Family("any", "Missions made from each episode's seed."),
    },
    generator=Generator(
        "generated",
        GeneratorOptions,
        {"director": {"mode": "director"}, "agent": {"mode": "agent-z"}},
        lazy("zwar_env.zwar.levels:GeneratedLevels"),
    ),
    compiler=lazy("zwar_env.zwar.levels"),
    game_type=lazy("zwar_env.zwar.game:ZWarGame"),
    painter=lazy("zwar_env.zwar.render.painter:PAINTER"),
)
