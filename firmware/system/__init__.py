"""Power-on, the loop, crashes, storage and the heap. Knows nothing of Tetris."""
