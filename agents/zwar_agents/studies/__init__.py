"""Jobs of many training runs, or of a run and its evaluation."""
