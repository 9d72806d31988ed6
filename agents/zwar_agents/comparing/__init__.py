"""Method against method, over several training runs each."""
