"""A small network that the engine evaluates itself. docs/networks.md describes it."""
