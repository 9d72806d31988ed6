"""Options that are misspelt, or given where they would have no effect."""

import warnings
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

from zwar_env.core.errors import did_you_mean

RESET_OPTIONS = ("seeds", "game", "reset_mask")
WRAPPERS_OPTIONS = ("minari_autoseed",)  # which a wrapper reads, and then hands down to `reset`
PETTINGZOO_PROBE = {"options": 1}  # by which its API tests see that `reset` takes options at all
EVERY_INTERFACE = ("scenario", "render_mode", "info_counts")
# What only some interfaces take, and what the others say to it.
SOME_INTERFACES = {
    "side": "this environment plays every seat, or those in `seats`",
    "seed": "give it to reset()",
    "num_envs": "it is for batches, as of gym.make_vec",
    "autoreset_mode": "it is for the native batch; Gymnasium's sync and async ones take it in vector_kwargs",
    "vectorization_mode": "it is for gym.make_vec",
    "max_cycles": "outside PettingZoo, it is called max_episode_steps",
}
TYPO = 0.8  # how like an option a name must be, where other names are allowed too
SHORT = 4  # letters of an option that many innocent names resemble, as "model" does "mode"


def check_known(given: Collection[str], known: Collection[str]) -> None:
    """`given` is what remains of an environment's options once its interface has taken its own."""
    for name in given:
        if name in SOME_INTERFACES:
            raise TypeError(f"there is no option {name!r} here: {SOME_INTERFACES[name]}")
        if name not in known:
            hint = did_you_mean(name, (*known, *SOME_INTERFACES))
            hint = hint if hint.endswith("?") else f"; the options are {', '.join(known)}"
            raise TypeError(f"there is no option {name!r}{hint}")


def refusal(name: str, fixed: Collection[str], free: Collection[str] = ()) -> str | None:
    """Why an environment that has been made cannot take this, if it is an option's name or nearly one."""
    close = get_close_matches(name.casefold(), (*free, *fixed), n=1, cutoff=TYPO)
    if not close or (len(close[0]) <= SHORT and close[0] != name.casefold()):
        return None
    meant, typo = close[0], f"there is no option {name!r}; did you mean {close[0]!r}?"
    if meant in free:
        return typo
    if meant in ("opponent", "teammates", "opponent_weights", "teammate_weights"):
        reason = f"Change {meant!r} with set_players()"
    else:
        reason = f"The option {meant!r} is fixed when the environment is made: make another"
    return reason if name == meant else f"{typo} {reason}"


def check_reset_options(options: Mapping[str, Any], fixed: Collection[str]) -> None:
    """A name that is like none of ours only gets a warning, since it may be a wrapper's."""
    for name, value in options.items():
        probe = type(value) is int and PETTINGZOO_PROBE.get(name) == value
        if probe or name in RESET_OPTIONS or name in WRAPPERS_OPTIONS:
            continue
        if reason := refusal(str(name), fixed, RESET_OPTIONS):
            raise ValueError(f"reset: {reason}")
        warnings.warn(
            f"reset ignores the option {name!r}: its own are {', '.join(RESET_OPTIONS)}", stacklevel=4
        )
