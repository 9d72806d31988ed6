"""Writes tutorial.ipynb from tutorial.md: `python docs/make_notebook.py`."""

import json
import re
from pathlib import Path
from typing import Any

DOCS = Path(__file__).parent


def notebook() -> str:
    text = (
        (DOCS / "tutorial.md")
        .read_text("utf-8")
        .replace(" This page is also [a notebook](tutorial.ipynb).", "")
    )
    cells: list[dict[str, Any]] = []
    for place, part in enumerate(re.split(r"(?s)```python\n(.*?)```", text)):
        kind: dict[str, Any] = (
            {"cell_type": "code", "execution_count": None, "outputs": []}
            if place % 2
            else {"cell_type": "markdown"}
        )
        cells.append(
            kind | {"id": f"cell-{place}", "metadata": {}, "source": part.strip().splitlines(keepends=True)}
        )
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return (
        json.dumps({"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 5}, indent=1) + "\n"
    )


if __name__ == "__main__":
    (DOCS / "tutorial.ipynb").write_text(notebook(), "utf-8")
