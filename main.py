# AK Tetris. Ctrl-C stops the game and leaves you in the REPL.
from firmware.start import start

start()
