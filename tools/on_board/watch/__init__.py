"""The board's half of `tetris watch`. tools/watch/bundle.py joins these files into one.

Three things shape this code:

- It has to fit beside Tetris on an STM32. So it has modules where others would have objects.
- It allocates nothing while a game plays, or a collection would stop the game. Its functions are
  small, since a large one borrows its frame from the heap.
- A linked build renames nearly everything. So the firmware's parts are known by their shape, or by
  the few names that all builds keep.
"""
