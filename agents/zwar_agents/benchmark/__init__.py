"""Suites and tournaments: fixed games, shared out over processes or a Ray cluster."""

from .catalogue import load_suite, suite_names
from .scores import SuiteResult
from .standings import Standings
from .stored import load_results
from .suite import run_suite
from .tournament import run_tournament
from .workers.spreading import spread_evaluation

__all__ = [
    "Standings",
    "SuiteResult",
    "load_results",
    "load_suite",
    "run_suite",
    "run_tournament",
    "spread_evaluation",
    "suite_names",
]
