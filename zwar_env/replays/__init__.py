"""Replays: a game as one file, which opens whatever the rules have since become."""

from .replay import Advice, Replay, Step

__all__ = ["Advice", "Replay", "Step"]
