"""Playing games in chunks, on local processes or on Ray, with results that depend on the seeds alone."""
