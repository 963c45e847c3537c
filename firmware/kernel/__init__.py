"""Tasks, signal queues, timers and event sources. Knows nothing of Tetris or hardware."""
