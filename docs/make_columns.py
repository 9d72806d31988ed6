"""Writes docs/columns.md from the games' own descriptions: `python docs/make_columns.py`."""

from collections.abc import Iterator
from pathlib import Path

import zwar_env
from zwar_env.core.entities import HUNDREDS, Column, EntityTable
from zwar_env.core.ruleset import Layout

PAGE = Path(__file__).with_name("columns.md")
GAMES = {
    "z-war-one": "Z War One",
    "plague": "Zombie Plague",
    "squad": "The squad game",
    "skirmish": "The skirmish",
}
LISTED = 14  # labels, beyond which only the ends are shown


def _values(column: Column, hundreds: Column | None) -> str:
    labels = [f"`{label}`" for label in column.labels]
    if column.kind == "count":
        return f"{column.low} to {column.high}" + (", and hundreds" if hundreds else "")
    shown = labels if len(labels) <= LISTED else [*labels[:2], "…", labels[-1]]
    return f"{'Flags' if column.kind == 'flags' else 'Id'}: {', '.join(shown)}"


def _table(layout: Layout, table: EntityTable) -> Iterator[str]:
    pointers, columns = layout.entities.pointers, {column.name: column for column in table.columns}
    verbs = [
        f"`{verb}`" for verb, ids in layout.actions.items() if (pointers[ids[0]] or [""])[0] == table.name
    ]
    rows = f" {table.rows} rows, `{table.order}`." * (table.rows > 1)
    yield f"### `{table.name}`\n\n{table.meaning}.{rows}" + f" Ids: {', '.join(verbs)}." * bool(verbs)
    yield "\n| Column | Values | Meaning |\n|---|---|---|"
    for name, column in columns.items():
        if not name.endswith(HUNDREDS):
            yield f"| `{name}` | {_values(column, columns.get(name + HUNDREDS))} | {column.meaning} |"
    yield ""


def page() -> str:
    lines = ["# Columns\n\nEvery column of the [entity view](entities.md), as `make_columns.py` lists it.\n"]
    for game, title in GAMES.items():
        layout = zwar_env.observation_layout(zwar_env.scenarios(game)[0])
        lines.append(f"## {title}\n\nThe view has {layout.entities.size:,} bytes.\n")
        for table in layout.entities.tables.values():
            lines += _table(layout, table)
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
