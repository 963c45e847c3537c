"""The PC's half of `tetris watch`. The board's is in tools/on_board/watch."""
