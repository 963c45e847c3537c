"""The simulated parts and wires, and what the PC knows about each board."""
