"""What the player sees, hears and presses."""
