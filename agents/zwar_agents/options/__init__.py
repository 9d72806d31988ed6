"""From what people type, as flags or in a config, to checked options."""
