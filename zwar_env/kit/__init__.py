"""What a companion game is built from. It writes its rules, and the kit does the rest: docs/new-game.md."""
