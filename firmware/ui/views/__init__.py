"""The parts that the screens of Tetris are drawn from."""
