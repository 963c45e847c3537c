"""Halves of tests that run on Unix MicroPython."""
