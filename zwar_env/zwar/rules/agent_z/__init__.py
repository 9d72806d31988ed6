"""What only Agent Z has."""
