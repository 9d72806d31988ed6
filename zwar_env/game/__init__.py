"""One position played by named moves, for every game."""
