"""What a seat observes."""
