from zwar_env.core.ruleset import Layout

from ..scenario import PERK_NAMES as PERK_NAMES

DECISION_NAMES: tuple[str, ...]
EFFECT_NAMES: tuple[str, ...]

def describe_layout() -> Layout: ...
