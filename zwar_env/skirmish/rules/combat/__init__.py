"""Missile and hand-to-hand combat."""
