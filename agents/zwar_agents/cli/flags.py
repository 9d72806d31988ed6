"""Splitting a command line into its options. tyro does that and the help, and `spelling` reads the values."""

import io
import re
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import MISSING, fields
from typing import Any, Literal, get_args, get_origin, get_type_hints

import tyro
from tyro.constructors import ConstructorRegistry, PrimitiveConstructorSpec, PrimitiveTypeInfo

from ..options.spelling import read_options, snake_case, suggestion
from ..output import unguarded

FLAG = re.compile(r"--?(?P<name>[^\W\d][\w-]*)(?P<value>=.*)?", re.DOTALL)
_AS_TYPED = ConstructorRegistry()


@_AS_TYPED.primitive_rule
def _leave_as_typed(kind: PrimitiveTypeInfo) -> PrimitiveConstructorSpec[Any] | None:
    if get_origin(kind.type) is Literal:
        metavar = "{" + ",".join(get_args(kind.type)) + "}"
    elif kind.type in (int, float):
        metavar = kind.type.__name__.upper()
    else:
        return None
    return PrimitiveConstructorSpec(
        nargs=1,
        metavar=metavar,
        instance_from_str=lambda words: words[0],
        is_instance=lambda value: isinstance(value, int | float | str),
        str_from_instance=lambda value: [str(value)],
    )


def read_flags(command: type[Any], title: str, arguments: Sequence[str]) -> dict[str, Any]:
    """The options that the arguments give, and no others, as keywords for the command's dataclass."""
    options = {option.name: option for option in fields(command)}
    hints = get_type_hints(command, include_extras=True)
    given = [name for name, option in options.items() if option.default is MISSING]  # the positional ones
    flags = {
        name: f"--{name.replace('_', '-')}"
        for name in options
        if name not in given and tyro.conf.Suppress not in getattr(hints[name], "__metadata__", ())
    }
    flags |= {f"no_{name}": f"--no-{flag[2:]}" for name, flag in flags.items() if hints[name] is bool}
    words = list(arguments)
    end = words.index("--") if "--" in words else len(words)
    if asks_help := not {"-h", "--help"}.isdisjoint(words[:end]):
        words = ["--help"]
    for place, word in enumerate([] if asks_help else words[:end]):
        if found := FLAG.fullmatch(word):
            if (name := snake_case(found["name"])) not in flags:
                hint = suggestion(name, flags).replace("_", "-").replace(" '", " '--")
                raise ValueError(
                    f"there is no option {word.partition('=')[0]}{hint or f'; see {title} --help'}"
                )
            words[place] = flags[name] + (found["value"] or "")
            given.append(name if name in options else name.removeprefix("no_"))
    # tyro colours by the standard output. Its errors, which quote the arguments, are to stay plain text.
    with redirect_stdout(unguarded(sys.stdout) if asks_help else io.StringIO()):
        typed = tyro.cli(command, prog=title, args=words, registry=_AS_TYPED)
    return read_options(command, {name: getattr(typed, name) for name in given})
