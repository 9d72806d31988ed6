"""The hero move."""
