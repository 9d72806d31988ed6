"""The differences between two pieces of plain data, as pairs of a path and the new value."""

from collections.abc import Iterator, Sequence
from typing import Any

Path = list[str | int]


def differences(old: Any, new: Any) -> Iterator[tuple[Path, Any]]:
    """A table or list whose keys or length have changed is replaced whole."""
    if old == new:
        return
    keys: Sequence[Any]
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        keys = list(new)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        keys = range(len(new))
    else:
        yield [], new
        return
    for key in keys:
        yield from (([key, *path], value) for path, value in differences(old[key], new[key]))


def patched(data: Any, path: Path, value: Any) -> Any:
    """A copy with one value replaced, which shares all the rest."""
    if not path:
        return value
    copy = data.copy()
    copy[path[0]] = patched(data[path[0]], path[1:], value)
    return copy


def first_difference(recorded: Any, now: Any, path: str = "") -> str | None:
    """In words. Keys that only `now` has are no difference, since later releases may add some."""
    if recorded == now:
        return None
    if isinstance(recorded, dict) and isinstance(now, dict) and recorded.keys() <= now.keys():
        pairs = [(f"{path}.{key}".lstrip("."), recorded[key], now[key]) for key in recorded]
    elif isinstance(recorded, list) and isinstance(now, list) and len(recorded) == len(now):
        pairs = [(f"{path}[{index}]", *pair) for index, pair in enumerate(zip(recorded, now, strict=True))]
    elif isinstance(recorded, list) and isinstance(now, list):
        return f"{path} has {len(recorded)} entries in the replay, and {len(now)} now"
    else:
        return f"{path or 'the snapshot'} is {recorded!r:.80} in the replay, and {now!r:.80} now"
    return next(filter(None, (first_difference(old, new, name) for name, old, new in pairs)), None)
