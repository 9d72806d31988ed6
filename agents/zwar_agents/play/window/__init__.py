"""The window of `zwar play`. Needs the `render` extra."""
