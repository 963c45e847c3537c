"""Scripts: reading them, playing them in virtual time, and filming them."""
