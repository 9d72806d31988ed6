"""Scenarios: from a name, a TOML file or a mapping to checked tables. docs/missions.md has the format."""

from .load import Scenario, load_scenario
from .reachability import cut_off_squares, unreachable_goals

__all__ = ["Scenario", "cut_off_squares", "load_scenario", "unreachable_goals"]
