"""Bitmaps and tunes. `tetris assets` generates them from assets/."""
