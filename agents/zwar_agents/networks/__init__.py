"""The policy and value networks, and their files of weights."""
