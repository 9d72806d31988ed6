"""Text and pictures for the games of the kit."""
