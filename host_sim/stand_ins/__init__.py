"""What the firmware imports in place of a board's own modules."""
