"""The infected spawn."""
