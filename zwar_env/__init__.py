"""Z War One as a reinforcement-learning environment."""
