"""How often a policy wins, and how sure that is."""
