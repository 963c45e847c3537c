"""`tetris bench`. docs/performance.md has the methods and the figures."""
