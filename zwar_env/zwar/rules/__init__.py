"""The rulebook, with a folder for each of its long chapters."""
