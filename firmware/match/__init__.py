"""The computer players, and the link between two boards. No hardware, no drawing."""
