"""Boards, sight and distances."""
