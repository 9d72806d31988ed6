"""A comparison as a table for a paper, in LaTeX and in Markdown."""

import math
import re
from collections.abc import Iterable
from itertools import combinations

from ..benchmark.catalogue import ALL
from ..benchmark.outputs import Estimate
from ..benchmark.scores import SuiteResult
from ..evaluation.intervals import LEAST_RUNS

LATEX_SIGNS = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
LATEX_SIGNS |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
LATEX_SIGNS |= {sign: f"\\{sign}" for sign in "&%$#_{}"} | {sign: f"{{{sign}}}" for sign in "[]*"}

Block = list[list[str | Estimate]]  # rows, of which the first has the headings


def ranked_pairs(result: SuiteResult, names: Iterable[str]) -> list[tuple[str, str]]:
    """Each two, the better first."""
    return list(combinations(sorted(names, key=lambda name: -result.score(name).value), 2))


def _blocks(result: SuiteResult) -> list[Block]:
    names, tasks = list(result.runs), result.tasks if len(result.tasks) > 1 else []
    rates: Block = [["Win rate, %", *names]]
    rates += [[task, *(result.score(name, task) for name in names)] for task in tasks]
    rates += [["Mean", *(result.score(name, ALL) for name in names)]]
    if any(result.matrix(name).size >= 4 for name in names):  # of fewer, it is the mean
        rates += [["Interquartile mean", *map(result.iqm, names)]]
    pairs: Block = [["Comparison", "Difference, points", "Probability of improvement, %"]]
    for pair in ranked_pairs(result, names):
        if methods := sum(name in result.methods for name in pair):
            pairs.append(
                [
                    " over ".join(pair),
                    result.mean_gain(*pair),
                    result.improvement(*pair) if methods == 2 else "n/a",
                ]
            )
    return [block for block in (rates, pairs) if len(block) > 1]


def caption_of(result: SuiteResult) -> str:
    plan, runs = result.plan, [f"{len(result.runs[name])} of {name}" for name in result.methods]
    games = f"{plan['episodes']} {'tuning' if plan['tuning'] else 'unseen'} games of each task"
    seats = " in each seat" * any(len(task["seats"]) > 1 for task in plan["tasks"])
    few = any(len(result.runs[name]) < LEAST_RUNS for name in result.methods)
    return (
        f"Win rates on {plan['suite']} (rules version {plan['versions']['rules_version']}). "
        f"Training runs: {', '.join(runs)}. Each played the same {games}{seats}. Intervals are for 95%"
        + f", and need {LEAST_RUNS} runs" * few
        + "."
    )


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
    return "\n\n".join([cell(caption_of(result)), *tables]) + "\n"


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
    lines += [
        rf"\caption{{{cell(caption_of(result))}}}",
        r"\label{tab:comparison}",
        "\n\\par\\bigskip\n".join(tables),
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"
