"""Tasks, signal queues and timers. Knows nothing of Tetris or hardware."""
