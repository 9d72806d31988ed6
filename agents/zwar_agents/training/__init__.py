"""Training runs. Only `config` and `folder` can be imported without torch."""
