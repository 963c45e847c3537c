"""The simulator: stand-ins for a board, models of its parts, and front ends."""
