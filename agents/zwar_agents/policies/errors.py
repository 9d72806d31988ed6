"""What a user's own policy raised, in one line."""

import traceback

from zwar_env.core.files.documents import printable

POLICY_METHODS = ("act", "assess")
OURS = ("zwar_agents", "zwar_env")


def described(error: BaseException) -> str:
    """Such as "raised KeyError: 'x' (in my_policy, line 12)"."""
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    said = printable(" ".join(str(error).split()))[:200]
    where = f"in {frame.f_globals.get('__name__')}, line {line}"  # pickled code has no file name
    return f"raised {type(error).__name__}: {said} ({where})"


def policy_at_fault(error: BaseException) -> str | None:
    """The method, such as "my_policy:Mine.act", of a user's policy that an error came through."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        module = str(frame.f_globals.get("__name__"))
        if frame.f_code.co_name in POLICY_METHODS and module.partition(".")[0] not in OURS:
            return f"{module}:{frame.f_code.co_qualname}"
    return None
