"""The errors that a user's mistake raises."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

LISTED = 30  # the most choices that a message spells out


class ScenarioError(ValueError):
    """A scenario cannot be loaded. The message names the file, the key or map line, and the cause."""


class IllegalMove(ValueError):  # noqa: N818 - the name is part of the public interface
    """A move is not legal now. The message says why, and the game is unchanged."""


class NeverAskedError(ValueError):
    """Episode after episode ends before the learner's first decision."""


class MissingExtraError(ImportError):
    """Something needs one of the package's extras, which is not installed."""


class NoDisplayError(OSError):
    """A window cannot be opened."""


@contextmanager
def needing_extra(extra: str, purpose: str) -> Iterator[None]:
    """Put round the imports of an extra's packages, to say how to get one that is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        missing = (error.name or "").partition(".")[0]
        if missing in ("", "zwar_env", "zwar_agents"):  # no extra would help
            raise
        raise MissingExtraError(
            f'{purpose} needs {missing}, from the `{extra}` extra: in the clone, pip install ".[{extra}]"',
            name=error.name,
        ) from error


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown word: the closest choice, else all of them, else nothing."""
    known = {choice.casefold(): choice for choice in choices if choice}
    if close := get_close_matches(word[:100].casefold(), known, n=1):
        return f"; did you mean {known[close[0]]!r}?"
    if 0 < len(known) <= LISTED:
        return f"; the choices are {', '.join(known.values())}"
    return ""
