"""MicroPython's `asyncio`, in the board's virtual time. The real one would wait for the PC's."""
