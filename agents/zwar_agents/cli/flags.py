"""Splitting a command line. tyro does that and the help, and `options` reads the values."""

import io
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal, Required, TypedDict, get_args, get_origin, get_type_hints

import tyro
from tyro import conf, constructors

from zwar_env.core.values import fold

from ..options.reading import read_options
from ..options.spelling import snake_case, suggestion
from ..output import unguarded

FLAG = re.compile(r"--?(?P<name>[^\W\d][\w-]*)(?P<value>=.*)?", re.DOTALL)
_AS_TYPED = constructors.ConstructorRegistry()


class Command(ABC):
    """A dataclass whose fields are the flags, and whose docstrings are the help."""

    @classmethod
    def of(cls, given: dict[str, Any]) -> "Command":
        """From the options that were typed, and no others."""
        return cls(**given)

    @abstractmethod
    def run(self) -> int:
        """The exit status."""


@_AS_TYPED.primitive_rule
def _leave_as_typed(
    kind: constructors.PrimitiveTypeInfo,
) -> constructors.PrimitiveConstructorSpec[Any] | None:
    if get_origin(kind.type) is Literal:
        metavar = "{" + ",".join(get_args(kind.type)) + "}"
    elif kind.type in (int, float):
        metavar = kind.type.__name__.upper()
    else:
        return None
    return constructors.PrimitiveConstructorSpec(
        nargs=1,
        metavar=metavar,
        instance_from_str=lambda words: words[0],
        is_instance=lambda value: isinstance(value, int | float | str),
        str_from_instance=lambda value: [str(value)],
    )


@_AS_TYPED.struct_rule
def _leave_defaults_out(kind: constructors.StructTypeInfo) -> constructors.StructConstructorSpec | None:
    """A command is parsed as a TypedDict, since only a flag that was typed may override a config."""
    if conf.OmitArgPrefixes not in kind.markers or not issubclass(kind.type, Command):
        return None
    options = _spec(kind, kind.type).fields
    keys = _spec(kind, TypedDict("Typed", {one.name: _key(one) for one in options}, total=False))  # type: ignore[operator]
    described = (replace(key, helptext=one.helptext) for key, one in zip(keys.fields, options, strict=True))
    return constructors.StructConstructorSpec(dict, tuple(described))


def _spec(kind: constructors.StructTypeInfo, declared: Any) -> Any:
    """As tyro's own rules read a type."""
    return constructors.ConstructorRegistry.get_struct_spec(replace(kind, type=declared, markers=()))


def _key(option: constructors.StructFieldSpec) -> Any:
    if option.default is tyro.MISSING_NONPROP:
        return Required[option.type]
    default = " ".join(option.default) if isinstance(option.default, tuple) else option.default
    return Annotated[option.type, conf.arg(help_behavior_hint=f"(default: {default})")]


def read_command(commands: Mapping[str, type[Command]], name: str, arguments: Sequence[str]) -> Command:
    """The command of this name, with its options read and checked."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    if asks_help := not {"-h", "--help"}.isdisjoint(arguments[:end]):
        words = ["--help"]
    else:
        words = [*_respelt(arguments[:end], commands[name], name), *arguments[end:]]
    choices = (Annotated[one, conf.subcommand(key), conf.OmitArgPrefixes] for key, one in commands.items())
    choice: Any = reduce(or_, choices)
    # tyro colours by the standard output. Its errors, which quote the arguments, are to stay plain text.
    with redirect_stdout(unguarded(sys.stdout) if asks_help else io.StringIO()):
        typed = tyro.cli(choice, prog="zwar", args=[name, *words], registry=_AS_TYPED)
    return commands[name].of(read_options(commands[name], typed))


def _respelt(words: Sequence[str], command: type[Command], name: str) -> Iterator[str]:
    """With each flag in the one spelling that tyro knows."""
    hints = get_type_hints(command, include_extras=True)
    flags = [key for key, hint in hints.items() if not {conf.Positional, conf.Suppress} & {*get_args(hint)}]
    flags += [f"no_{key}" for key in flags if hints[key] is bool]
    lists = {key for key, hint in hints.items() if "tuple[" in str(hint)}
    seen: set[str] = set()
    for place, word in enumerate(words):
        if (flag := FLAG.fullmatch(word)) and (key := snake_case(flag["name"])) not in flags:
            hint = suggestion(key, flags).replace("_", "-").replace(" '", " '--")
            raise ValueError(
                f"there is no option {word.partition('=')[0]}{hint or f'; see zwar {name} --help'}"
            )
        if flag and key in lists & seen:  # tyro would keep only the last
            raise ValueError(
                f"--{fold(key)} is given twice: put all its values after one, with spaces between"
            )
        if flag and f"{key}s" in lists and len(words) > place + 2 and words[place + 2].isdecimal():
            raise ValueError(f"--{fold(key)} takes one value; did you mean --{fold(key)}s?")
        seen |= {key} if flag else set()
        yield f"--{fold(flag['name'])}{flag['value'] or ''}" if flag else word
