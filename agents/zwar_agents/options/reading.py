"""Values as typed, in flags or a config, checked by pydantic against the fields of a dataclass."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from annotated_types import Interval

from zwar_env.core.values import fold

from .spelling import respell_names, snake_case, suggestion, whole_number

KINDS = {
    int: "a whole number, such as 500, 1e6 or 10M",
    float: "a number, such as 0.5 or 3e-4",
    bool: "true or false",
    str: "text in quotes",
    Path: "a path",
    dict: "a table, such as { turn_limit = 20 }",
}


def read_options(declared: type[Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """Keywords for a dataclass of options, from its names and their values as typed."""
    hints = get_type_hints(declared, include_extras=True)
    options: dict[str, Any] = {}
    for key, typed in given.items():
        if (name := snake_case(key)) not in hints:
            raise ValueError(f"there is no option {key!r}{suggestion(name, hints)}")
        if name in options:
            raise ValueError(f"{name} is set twice")
        options[name] = _checked(key, hints[name], typed)
    respell_names(options)
    return options


def checked_fields(options: object) -> dict[str, Any]:
    """The values of a dataclass that a program or a JSON file has filled, each as its field's type."""
    hints = get_type_hints(type(options), include_extras=True)
    return {name: _checked(name, hint, getattr(options, name)) for name, hint in hints.items()}


def _checked(name: str, hint: Any, value: Any) -> Any:
    try:
        value = _respelt(value, _parts(hint))
        return _adapter(hint).validate_python(value)
    except ValueError:
        raise ValueError(f"{name} must be {_wanted(value, _parts(hint))}, not {value!r:.200}") from None


@cache
def _adapter(hint: Any) -> Any:
    from pydantic import TypeAdapter  # slow to import, and `zwar --help` checks nothing

    return TypeAdapter(hint, config={"allow_inf_nan": False})


def _parts(hint: Any) -> list[Any]:
    """Every type, choice and range that a hint names."""
    return [get_origin(hint) or hint, *(part for member in get_args(hint) for part in _parts(member))]


def _respelt(value: Any, parts: list[Any]) -> Any:
    """The forms that pydantic does not know. Where the option takes text, "none" may be a name."""
    if NoneType in parts and value in (None, "None"):
        return None
    if dict in parts:
        return value
    if tuple in parts:
        entries = value if isinstance(value, list | tuple) else [value]
        return [whole_number(str(entry)) for entry in entries] if int in parts else entries
    if int in parts or float in parts:
        if NoneType in parts and fold(str(value)) == "none":
            return None
        try:
            return (whole_number if int in parts else float)(str(value))
        except ValueError:
            if str not in parts:
                raise
    return fold(value) if Literal in parts and isinstance(value, str) else value


def _wanted(value: Any, parts: list[Any]) -> str:
    for part in parts:
        if isinstance(part, Interval) and type(value) in parts and type(value) in (int, float):
            if part.gt is not None:
                return f"above {part.gt}"
            return f"at least {part.ge}" if part.le is None else f"from {part.ge} to {part.le}"
    if dict in parts:
        return KINDS[dict]
    if Literal in parts:
        return "one of " + ", ".join(repr(part) for part in parts if isinstance(part, str))
    if tuple in parts:
        return "whole numbers" if int in parts else "a name or a list of names"
    return " or ".join(KINDS[kind] for kind in KINDS if kind in parts)
