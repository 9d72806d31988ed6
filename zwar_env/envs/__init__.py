"""Gymnasium, PettingZoo and Stable-Baselines3 adapters, all on one batch runner."""
