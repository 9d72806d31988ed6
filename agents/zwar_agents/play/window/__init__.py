"""The window of `zwar play`. Needs the `render` extra."""

from .window import Table, play_in_window

__all__ = ["Table", "play_in_window"]
