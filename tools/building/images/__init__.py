"""Writes a build on the PC: as a folder, a zip or a UF2 file."""
