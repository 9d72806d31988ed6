"""Setting up, goals, victory and the campaign."""
