"""Questions about the board: figures, sight, distances and threats."""
