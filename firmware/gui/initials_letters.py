"""What initials are made of. Checking stored ones need not load their screen."""

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-"
