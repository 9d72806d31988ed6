"""Policies, training and evaluation for zwar_env. Only training and checkpoints need torch."""

from zwar_env import register_policy_resolver

from .benchmark import (
    Standings,
    SuiteResult,
    load_results,
    load_suite,
    run_suite,
    run_tournament,
    spread_evaluation,
    suite_names,
)
from .evaluation.evaluation import Evaluation, evaluate, seed_list
from .evaluation.intervals import wilson_interval
from .policies import resolve

__all__ = [
    "Evaluation",
    "Standings",
    "SuiteResult",
    "evaluate",
    "load_results",
    "load_suite",
    "run_suite",
    "run_tournament",
    "seed_list",
    "spread_evaluation",
    "suite_names",
    "wilson_interval",
]

# The entry point does the same for programs that never import this package.
register_policy_resolver(resolve)
