"""The scripted Agents."""
