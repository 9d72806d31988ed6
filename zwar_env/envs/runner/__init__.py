"""The batch with all that it needs from Python. Every adapter is a view of it."""
