"""The scripted directors."""
