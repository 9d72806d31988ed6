"""Zombie Plague: humans search a house and flee by car, or barricade it, against a zombie player."""
