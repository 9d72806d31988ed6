"""Writes the docs' tables of scenario options from their dataclasses: `python docs/make_options.py`.

A page asks for one with a line such as `<!-- options: zwar_env.squad.spec:SquadOptions -->`. The table has
the options that each class named there declares itself.
"""

import ast
import inspect
import re
from itertools import pairwise
from pathlib import Path
from pkgutil import resolve_name

PAGES = sorted(Path(__file__).parent.glob("*.md"))
TABLE = re.compile(r"^(<!-- options: (.+) -->\n)(?:\|.*\n)*", re.MULTILINE)


def meanings(path: str) -> dict[str, str]:
    """The docstring under each field of a class."""
    (declared,) = ast.parse(inspect.getsource(resolve_name(path))).body
    return {
        ast.unparse(option.target): " ".join(ast.literal_eval(after.value).split())
        for option, after in pairwise(ast.iter_child_nodes(declared))
        if isinstance(option, ast.AnnAssign) and isinstance(after, ast.Expr)
    }


def _table(found: re.Match[str]) -> str:
    rows = [f"| `{name}` | {text} |\n" for path in found[2].split() for name, text in meanings(path).items()]
    return "".join([found[1], "| Option | Meaning |\n|---|---|\n", *rows])


def with_tables(page: str) -> str:
    return TABLE.sub(_table, page)


if __name__ == "__main__":
    for file in PAGES:
        file.write_text(with_tables(file.read_text("utf-8")), "utf-8")
