"""People at the table: the terminal, the window and saved games."""
