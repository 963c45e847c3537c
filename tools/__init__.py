"""The `tetris` command: build, flash, check, scores, bench and assets."""
