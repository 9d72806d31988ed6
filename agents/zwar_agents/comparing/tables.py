"""A comparison as a table for a paper, in LaTeX and in Markdown."""

import math
import re
from itertools import combinations

from ..benchmark.catalogue import ALL
from ..benchmark.outputs import Estimate
from ..benchmark.scores import SuiteResult

LATEX_SIGNS = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
LATEX_SIGNS |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
LATEX_SIGNS |= {sign: f"\\{sign}" for sign in "&%$#_{}"} | {sign: f"{{{sign}}}" for sign in "[]*"}

Block = list[list[str | Estimate]]  # rows, of which the first has the headings


def _blocks(result: SuiteResult) -> list[Block]:
    names, tasks = list(result.runs), result.tasks if len(result.tasks) > 1 else []
    rates: Block = [["Win rate, %", *names], ["Runs", *(str(len(runs)) for runs in result.runs.values())]]
    rates += [[task, *(result.score(name, task) for name in names)] for task in tasks]
    rates += [["Mean", *(result.score(name, ALL) for name in names)], ["IQM", *map(result.iqm, names)]]
    pairs: Block = [["Comparison", "Difference, points", "Probability of improvement, %"]]
    for pair in combinations(names, 2):
        if methods := sum(name in result.methods for name in pair):
            pairs.append(
                [
                    " over ".join(pair),
                    result.mean_gain(*pair),
                    result.improvement(*pair) if methods == 2 else "",
                ]
            )
    return [block for block in (rates, pairs) if len(block) > 1]


def _caption(result: SuiteResult) -> str:
    rules = result.plan["versions"]["rules_version"]
    return f"{result.title}; rules version {rules}. In brackets, 95% intervals."


def _figure(estimate: Estimate) -> str:
    value, low, high = (f"{100 * number:z.1f}" for number in estimate)
    return value if math.isnan(estimate.low) else f"{value} ({low}, {high})"


def as_markdown(result: SuiteResult) -> str:
    def cell(content: str | Estimate) -> str:
        return (
            re.sub(r"[][\\`*_<>|&$~]", r"\\\g<0>", content) if isinstance(content, str) else _figure(content)
        )

    tables = []
    for heading, *rows in _blocks(result):
        lines = [
            list(map(cell, heading)),
            ["---", *["--:"] * (len(heading) - 1)],
            *(map(cell, row) for row in rows),
        ]
        tables.append("\n".join(f"| {' | '.join(line)} |" for line in lines))
    return "\n\n".join([cell(_caption(result)), *tables]) + "\n"


def as_latex(result: SuiteResult) -> str:
    """It needs the package booktabs."""

    def cell(content: str | Estimate) -> str:
        if isinstance(content, str):
            return content.translate(str.maketrans(LATEX_SIGNS))
        return _figure(content).replace("-", "$-$")

    tables = []
    for block in _blocks(result):
        heading, *rows = (" & ".join(map(cell, row)) + r" \\" for row in block)
        begin = rf"\begin{{tabular}}{{l{'r' * (len(block[0]) - 1)}}}"
        tables.append(
            "\n".join([begin, r"\toprule", heading, r"\midrule", *rows, r"\bottomrule", r"\end{tabular}"])
        )
    lines = [r"% Needs \usepackage{booktabs}.", r"\begin{table}", r"\centering\small"]
    lines += [rf"\caption{{{cell(_caption(result))}}}", "\n\\par\\bigskip\n".join(tables), r"\end{table}"]
    return "\n".join(lines) + "\n"
