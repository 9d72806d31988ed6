"""What every game shares: the grid, sight, paths, randomness and the batch runner."""
