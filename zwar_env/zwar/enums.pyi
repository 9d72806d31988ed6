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
