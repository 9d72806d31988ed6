"""The d12 squad game: up to four characters, one seat each, against automatic zombies. See docs/squad.md."""
