"""Z War One: its state, rules, observation and bots."""
