from ..core.ruleset import Layout

DECISION_NAMES: tuple[str, ...]
EFFECT_NAMES: tuple[str, ...]

def describe_layout() -> Layout: ...
