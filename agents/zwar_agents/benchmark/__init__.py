"""Suites and tournaments: fixed games, shared out over processes or a Ray cluster."""
