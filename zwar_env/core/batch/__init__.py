"""Many games stepped together, without the GIL."""
