"""The kinds of decision that a player leaves to the side's bot."""

from collections.abc import Iterable
from typing import TypeAlias

from ..core.errors import did_you_mean
from ..core.ruleset import Ruleset
from ..core.values import fold

DEPUTY = "scripted"  # the bot that takes them

Kinds: TypeAlias = str | Iterable[str] | None


def read_kinds(given: Kinds, ruleset: Ruleset, what: str = "delegate") -> tuple[str, ...]:
    """In the ruleset's order and spelling. One text may hold several, between commas or spaces."""
    if given is None:
        return ()
    texts = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(text, str) for text in texts):
        raise TypeError(f"{what} must be a kind of decision or a list of them, not {given!r}")
    known, names = ruleset.decisions, list[str]()
    for part in ",".join(texts).split(","):
        names += [fold(part)] if fold(part) in known else map(fold, part.split())
    for name in names:
        if name not in known:
            hint = did_you_mean(name, known)
            start = f"{hint} Its" if hint.endswith("?") else "; its"
            raise ValueError(
                f"{what}: {ruleset.name} has no decision {name!r}{start} kinds are {', '.join(known)}"
            )
    return tuple(kind for kind in known if kind in names)


def own_kinds(policy: object, ruleset: Ruleset) -> tuple[str, ...]:
    """Those in a policy's attribute `delegate`, if it holds text: a wrapper may call its model that."""
    given = getattr(policy, "delegate", ())
    texts = given if isinstance(given, list | tuple | set | frozenset) else [given]
    if not all(isinstance(text, str) for text in texts):
        return ()
    return read_kinds(texts, ruleset, "a policy's delegate")


def described(kinds: Iterable[str]) -> str:
    return f"leaving {', '.join(kinds)} to {DEPUTY}"
