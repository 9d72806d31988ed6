"""The infected move."""
