"""Scenarios: from a name, a TOML file or a mapping to checked tables. docs/missions.md has the format."""

from .load import Scenario, load_scenario
from .perks import PERK_NAMES
from .reachability import cut_off_squares, unreachable_goals

__all__ = ["PERK_NAMES", "Scenario", "cut_off_squares", "load_scenario", "unreachable_goals"]
