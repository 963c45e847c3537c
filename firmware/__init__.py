"""Everything that runs on the board. The simulator runs the same modules."""
