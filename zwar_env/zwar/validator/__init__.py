"""The checks that make any saved state safe to play."""
