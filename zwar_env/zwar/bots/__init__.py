"""The bots, which run inside the compiled step and use only what their seat may know."""
