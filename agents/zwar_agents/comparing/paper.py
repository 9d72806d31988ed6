"""The files that a comparison of methods adds to its results."""

import warnings
from importlib.util import find_spec
from pathlib import Path

from zwar_env.core.files.documents import user_path, write_whole

from ..benchmark.outputs import csv_of
from ..benchmark.scores import SuiteResult
from .curves import CURVE_FILE, Curve, learning_curve
from .tables import as_latex, as_markdown


def write_paper(folder: Path, result: SuiteResult) -> None:
    write_whole(folder / "table.tex", as_latex(result).encode(errors="replace"))
    write_whole(folder / "table.md", as_markdown(result).encode(errors="replace"))
    curves = {name: curve for name in result.methods if (curve := _curve_of(result, name)).steps}
    rows = [
        {"policy": name, "steps": steps} | rate.fields("iqm")
        for name, curve in curves.items()
        for steps, rate in zip(*curve, strict=True)
    ]
    if rows:
        write_whole(folder / "curves.csv", csv_of(rows).encode())
    if find_spec("matplotlib"):  # or the results' own plot has warned
        from .figure import draw_comparison

        for kind, content in draw_comparison(result, curves).items():
            write_whole(folder / f"figure.{kind}", content)


def _curve_of(result: SuiteResult, name: str) -> Curve:
    """A method has one if each of its runs has a curve.csv in its folder, or beside its file."""
    paths = [user_path(run["source"].removeprefix("sb3:")) for run in result.plan["policies"][name]]
    folders = [path.parent if path.is_file() else path for path in paths]
    if len(set(folders)) == len(folders) and all((folder / CURVE_FILE).is_file() for folder in folders):
        try:
            return learning_curve(folders)
        except ValueError as error:
            warnings.warn(f"{name} gets no learning curve: {error}", stacklevel=2)
    return Curve([], [])
