"""Chooses how this board keeps the game's saves."""

from firmware.drivers.save_store import SaveStore


def open_store() -> SaveStore:
    """Call its `load` before anything else."""
    return SaveStore()
