"""Wiring: one small profile for each board."""
