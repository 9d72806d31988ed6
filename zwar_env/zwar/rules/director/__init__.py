"""How to play as the director."""
