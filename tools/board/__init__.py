"""Talking to an attached board: flashing, checking, and its saves."""
