"""Finds the files that all programs on a board share."""

import os


def at_top(name: str) -> str:
    """The launcher runs each program in a folder of its own."""
    top: str = os.getcwd().split("/programs/")[0]
    return top + "/" + name
