from ..core.ruleset import Ruleset

RULESET: Ruleset
