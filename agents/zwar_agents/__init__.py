"""Policies, training, evaluation and the `zwar` command."""
