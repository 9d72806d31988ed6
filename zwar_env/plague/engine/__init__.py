"""The state, the mission and what the rules run on."""
