"""Makes compiled units smaller, and compresses them into one archive."""
