from enum import IntEnum

LIMITS: dict[str, int]
MODES: dict[str, int]
VICTORIES: dict[str, int]
TRAITS: dict[str, int]
USES: dict[str, int]
FINDS: dict[str, int]
WINDOWS: dict[str, int]
EFFECTS: dict[str, int]
GOAL_KINDS: dict[str, int]
ARRIVALS: dict[str, int]
ZOMBIE: int
NEWBORN: int
DIGGER: int
LYING: int
NOWHERE: int
DIRECTOR: int
AGENT_TARGET: int
POWER_USES: int
PERK_NAMES: tuple[str, ...]
POWER_NAMES: tuple[str, ...]
EFFECT_NAMES: tuple[str, ...]
PHASE_NAMES: tuple[str, ...]
STATUS_NAMES: tuple[str, ...]
RESULT_NAMES: tuple[str, ...]
CAUSE_NAMES: tuple[str, ...]
CHANCE_NAMES: tuple[str, ...]
OUTCOME_NAMES: tuple[str, ...]
TALLY_NAMES: tuple[str, ...]
FRAME_NAMES: tuple[str, ...]

def codes(enum: type[IntEnum], affix: str = "", below: int | None = None) -> dict[str, int]: ...
