"""Splitting a command line. tyro does that and the help, and `options` reads the values."""

import io
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from typing import (
    Annotated,
    Any,
    Literal,
    Required,
    TypedDict,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

import tyro
from tyro.conf import OmitArgPrefixes, Positional, Suppress, subcommand
from tyro.constructors import (
    ConstructorRegistry,
    PrimitiveConstructorSpec,
    PrimitiveTypeInfo,
    StructConstructorSpec,
    StructFieldSpec,
    StructTypeInfo,
)

from zwar_env.core.values import fold

from ..options.reading import read_options
from ..options.spelling import snake_case, suggestion
from ..output import unguarded

FLAG = re.compile(r"--?(?P<name>[^\W\d][\w-]*)(?P<value>=.*)?", re.DOTALL)
_AS_TYPED = ConstructorRegistry()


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


@_AS_TYPED.struct_rule
def _leave_defaults_out(kind: StructTypeInfo) -> StructConstructorSpec | None:
    """A command is parsed as a TypedDict, since only a flag that was typed may override a config."""
    if OmitArgPrefixes not in kind.markers or not issubclass(kind.type, Command):
        return None
    options = _fields(kind, kind.type)
    keys = _fields(kind, TypedDict("Typed", {one.name: _key(one) for one in options}, total=False))  # type: ignore[operator]
    return StructConstructorSpec(
        lambda **typed: (kind.type, typed),
        tuple(replace(key, helptext=option.helptext) for key, option in zip(keys, options, strict=True)),
    )


def _fields(kind: StructTypeInfo, declared: Any) -> tuple[StructFieldSpec, ...]:
    spec = ConstructorRegistry.get_struct_spec(replace(kind, type=declared, markers=()))
    assert isinstance(spec, StructConstructorSpec)
    return spec.fields


def _key(option: StructFieldSpec) -> Any:
    if option.default is tyro.MISSING_NONPROP:
        return Required[option.type]
    default = " ".join(option.default) if isinstance(option.default, tuple) else option.default
    return Annotated[option.type, tyro.conf.arg(help_behavior_hint=f"(default: {default})")]


def read_command(commands: Mapping[str, type[Command]], name: str, arguments: Sequence[str]) -> Command:
    """`name` is a key of `commands`, or --help."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    if asks_help := not {"-h", "--help"}.isdisjoint([name, *arguments[:end]]):
        words = ["--help"]
    else:
        words = [*_respelt(arguments[:end], commands[name], name), *arguments[end:]]
    choices = (Annotated[one, subcommand(key), OmitArgPrefixes] for key, one in commands.items())
    # tyro colours by the standard output. Its errors, which quote the arguments, are to stay plain text.
    with redirect_stdout(unguarded(sys.stdout) if asks_help else io.StringIO()):
        command, typed = tyro.cli(
            cast(Any, Union)[*choices],
            prog="zwar",
            description="Z War One and its companion games. `zwar --version` gives the release.",
            args=[name, *words],
            registry=_AS_TYPED,
        )
    return cast(Command, command.of(read_options(command, typed)))


def _respelt(words: Sequence[str], command: type[Command], name: str) -> Iterator[str]:
    """With each flag in the one spelling that tyro knows."""
    hints = get_type_hints(command, include_extras=True)
    flags = [key for key, hint in hints.items() if not {Positional, Suppress} & {*get_args(hint)}]
    flags += [f"no_{key}" for key in flags if hints[key] is bool]
    for word in words:
        if (flag := FLAG.fullmatch(word)) and (key := snake_case(flag["name"])) not in flags:
            hint = suggestion(key, flags).replace("_", "-").replace(" '", " '--")
            raise ValueError(
                f"there is no option {word.partition('=')[0]}{hint or f'; see zwar {name} --help'}"
            )
        yield f"--{fold(flag['name'])}{flag['value'] or ''}" if flag else word
