from zwar_env.core.ruleset import Ruleset

from ..bots.roster import BOT_NAMES as BOT_NAMES

__pyx_capi__: dict[str, object]
RULESET: Ruleset
STATE_BYTES: int
