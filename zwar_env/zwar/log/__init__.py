"""The event log. The rules know nothing of it: it reads the state wherever the engine can stop."""
