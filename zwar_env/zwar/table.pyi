from ..core.ruleset import Ruleset

RULESET: Ruleset
STATE_BYTES: int
