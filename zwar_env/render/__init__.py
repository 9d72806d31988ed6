"""Text and pictures of snapshots. A game gives all that is its own through its `Painter`."""
