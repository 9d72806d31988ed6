"""Words for moves, refusals and positions."""
