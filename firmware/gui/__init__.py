"""Screens, drawing and sound for any program. Knows nothing of Tetris."""
