"""The window and the terminal, and the pictures that they show."""
