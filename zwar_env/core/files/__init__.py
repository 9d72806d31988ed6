"""Reading and writing the files of any game."""
