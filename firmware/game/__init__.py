"""The rules of Tetris and the tasks that play them out. No hardware, no drawing."""
