"""The scripted hero."""
