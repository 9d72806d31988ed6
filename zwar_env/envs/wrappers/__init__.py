"""What other libraries' stock wrappers need of an environment."""
